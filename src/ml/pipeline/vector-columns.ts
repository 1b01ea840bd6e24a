// Between columns of vectors and columns of arrays.
import { SparkError } from '../../engine/spark-error.ts';
import { Column, syntaxOf, type ColumnLike } from '../../sql/api/column.ts';
import { call } from '../../sql/expressions/syntax.ts';
import { defineFunction } from '../../sql/functions/registry.ts';
import { arrayOf, DOUBLE, FLOAT } from '../../sql/types/data-type.ts';
import { toVector, type Vector } from '../linalg/vector.ts';
import { VECTOR } from './vector-types.ts';

function toArray(vector: Vector | null): number[] {
  if (vector) return vector.toArray();
  throw new SparkError('vector_to_array needs a vector, but was given NULL.');
}

const FROM_VECTOR = { signature: 'col', takes: [VECTOR], acceptsNull: true, nullable: false };

defineFunction('vector_to_array', {
  ...FROM_VECTOR,
  help: "A vector's entries.",
  returns: arrayOf(DOUBLE, false),
  run: toArray,
});

defineFunction('vector_to_floats', {
  ...FROM_VECTOR,
  help: "A vector's entries, in 32 bits.",
  returns: arrayOf(FLOAT, false),
  run: (vector: Vector | null) => toArray(vector).map(Math.fround),
});

defineFunction('array_to_vector', {
  help: 'A dense vector of these numbers.',
  signature: 'col',
  takes: [arrayOf(DOUBLE)],
  returns: VECTOR,
  run: (numbers: unknown) => toVector(numbers, 'the argument of array_to_vector'),
});

export const vectorToArray = (column: ColumnLike, dtype: 'float64' | 'float32' = 'float64'): Column =>
  new Column(call(dtype === 'float32' ? 'vector_to_floats' : 'vector_to_array', syntaxOf(column)));
export const arrayToVector = (column: ColumnLike): Column => new Column(call('array_to_vector', syntaxOf(column)));
