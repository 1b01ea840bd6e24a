// Vectors and matrices as column types, stored as Spark stores them.
import { arrayOf, BOOLEAN, BYTE, DOUBLE, field, INT, structOf } from '../../sql/types/data-type.ts';
import { defineUserType } from '../../sql/types/user-types.ts';
import { DenseMatrix } from '../linalg/matrix.ts';
import { DenseVector, SparseVector, Vector } from '../linalg/vector.ts';

const [SPARSE, DENSE] = [0, 1];
const [INTEGERS, DOUBLES] = [arrayOf(INT, false), arrayOf(DOUBLE, false)];

export const VECTOR = defineUserType<Vector>({
  name: 'vector',
  jvmClass: 'org.apache.spark.ml.linalg.VectorUDT',
  pyClass: 'pyspark.ml.linalg.VectorUDT',
  sqlType: structOf([
    field('type', BYTE, false),
    field('size', INT),
    field('indices', INTEGERS),
    field('values', DOUBLES),
  ]),
  isInstance: (value) => value instanceof Vector,
  toSql: (vector) =>
    vector instanceof SparseVector
      ? [SPARSE, vector.size, vector.indices, vector.values]
      : [DENSE, null, null, vector.values],
  fromSql: ([type, size, indices, values]: [number, number, number[], number[]]) =>
    type === SPARSE ? new SparseVector(size, indices, values) : new DenseVector(values),
  format: String,
});

type StoredMatrix = [
  type: number,
  rows: number,
  columns: number,
  starts: number[],
  places: number[],
  values: number[],
  isTransposed: boolean,
];

/** Spark's files may hold a matrix sparse, or row by row. */
function matrixOf([type, numRows, numCols, starts, places, values, isTransposed]: StoredMatrix): DenseMatrix {
  return DenseMatrix.of(numRows, numCols, (row, column) => {
    const [line, place] = isTransposed ? [row, column] : [column, row];
    if (type === DENSE) return values[line * (isTransposed ? numCols : numRows) + place];
    const at = places.slice(starts[line], starts[line + 1]).indexOf(place);
    return at < 0 ? 0 : values[starts[line] + at];
  });
}

export const MATRIX = defineUserType<DenseMatrix>({
  name: 'matrix',
  jvmClass: 'org.apache.spark.ml.linalg.MatrixUDT',
  pyClass: 'pyspark.ml.linalg.MatrixUDT',
  sqlType: structOf([
    field('type', BYTE, false),
    field('numRows', INT, false),
    field('numCols', INT, false),
    field('colPtrs', INTEGERS),
    field('rowIndices', INTEGERS),
    field('values', DOUBLES),
    field('isTransposed', BOOLEAN, false),
  ]),
  isInstance: (value) => value instanceof DenseMatrix,
  toSql: ({ numRows, numCols, values }) => [DENSE, numRows, numCols, null, null, values, false],
  fromSql: matrixOf,
  format: String,
});
