// Principal components and singular values: the executors sum a small square matrix, and the driver decomposes it.
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { Instances } from '../data/instances.ts';
import { largest, sum } from '../linalg/arrays.ts';
import { DenseMatrix } from '../linalg/matrix.ts';
import { DenseVector } from '../linalg/vector.ts';
import { covariance, gramian } from './products.ts';

/** The `k` largest eigenvalues, and their vectors as columns. Each starts with a negative entry, as Spark's mostly do. */
async function leading(matrix: DenseMatrix, k: number): Promise<{ values: number[]; vectors: DenseMatrix }> {
  const { EigenvalueDecomposition } = await import('ml-matrix');
  const found = new EigenvalueDecomposition(matrix.toRows(), { assumeSymmetric: true });
  const order = largest(found.realEigenvalues, k);
  const columns = order.map((at) => found.eigenvectorMatrix.getColumn(at));
  const signs = columns.map((column) => -Math.sign(column.find((entry) => Math.abs(entry) > 1e-12) ?? -1));
  return {
    values: order.map((at) => Math.max(0, found.realEigenvalues[at])),
    vectors: DenseMatrix.of(matrix.numRows, k, (row, column) => signs[column] * columns[column][row] + 0),
  };
}

function checkRank({ size, parts }: Instances, k: number): void {
  if (Number.isInteger(k) && k > 0 && k <= size) return;
  throw new SparkError(errors.badK(size, parts.features, k));
}

export async function principalComponents(
  data: Instances,
  k: number,
): Promise<{ pc: DenseMatrix; explainedVariance: DenseVector }> {
  checkRank(data, k);
  const matrix = await covariance(data);
  const total = sum(matrix.toRows().map((row, at) => row[at]));
  const { values, vectors } = await leading(matrix, k);
  return { pc: vectors, explainedVariance: new DenseVector(values.map((value) => value / total)) };
}

/** Leaves out singular values below `rCond` times the largest. */
export async function singularValues(
  data: Instances,
  k: number,
  rCond: number,
): Promise<{ s: DenseVector; V: DenseMatrix }> {
  checkRank(data, k);
  const { values, vectors } = await leading(await gramian(data), k);
  const kept = values.map(Math.sqrt).filter((value, _, [first]) => value > 0 && value >= rCond * first);
  return { s: new DenseVector(kept), V: DenseMatrix.of(data.size, kept.length, (i, j) => vectors.apply(i, j)) };
}
