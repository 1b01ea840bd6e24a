// Between columns of vectors and columns of arrays.
import { Column, syntaxOf, type ColumnLike } from '../../sql/api/column.ts';
import { call } from '../../sql/expressions/syntax.ts';
import { defineFunction } from '../../sql/functions/registry.ts';
import { arrayOf, DOUBLE } from '../../sql/types/data-type.ts';
import { toVector, type Vector } from '../linalg/vector.ts';
import { VECTOR } from './vector-types.ts';

defineFunction('vector_to_array', {
  help: "A vector's entries.",
  signature: 'col',
  takes: [VECTOR],
  returns: arrayOf(DOUBLE, false),
  run: (vector: Vector) => vector.toArray(),
});

defineFunction('array_to_vector', {
  help: 'A dense vector of these numbers.',
  signature: 'col',
  takes: [arrayOf(DOUBLE)],
  returns: VECTOR,
  run: (numbers: unknown) => toVector(numbers, 'the argument of array_to_vector'),
});

export const vectorToArray = (column: ColumnLike): Column => new Column(call('vector_to_array', syntaxOf(column)));
export const arrayToVector = (column: ColumnLike): Column => new Column(call('array_to_vector', syntaxOf(column)));
