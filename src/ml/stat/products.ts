// Sums of products of columns, from which covariance, correlation, PCA and least squares follow.
import { SparkError } from '../../engine/spark-error.ts';
import { denseRow, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { pass } from '../data/tasks.ts';
import { addTo, tabulate } from '../linalg/arrays.ts';
import { OuterProducts, triangleAt } from '../linalg/cholesky.ts';
import { DenseMatrix } from '../linalg/matrix.ts';
import { moments } from './moments.ts';

export const MOST_COLUMNS = 4096;

interface Columns {
  /** The column after the last feature is the label. */
  columns: number[];
  /** Subtracted from each before multiplying. Products about the mean lose no digits. */
  centre: number[];
}

/** A lower triangle. */
export const products = pass(
  'productsOfColumns',
  (block: Block, wanted: Columns) => {
    const { rows, size, labels, weights, indices } = block;
    const [columns, centre] = [Int32Array.from(wanted.columns), Float64Array.from(wanted.centre)];
    const [{ length }, source] = [columns, indices ? new Float64Array(size) : block.values];
    const lastFour = new Float64Array(4 * length);
    const sums = new OuterProducts(lastFour, length);
    for (let row = 0; row < rows; row++) {
      const offset = (row & 3) * length;
      const start = indices ? 0 : row * size;
      if (indices) denseRow(block, row, source);
      for (let at = 0; at < length; at++) {
        const j = columns[at];
        lastFour[offset + at] = (j < size ? source[start + j] : labels[row]) - centre[at];
      }
      sums.add(offset, weights[row]);
    }
    return sums.finish();
  },
  addTo,
);

/** Refuses data whose square matrix would be too large. */
export function checkColumns({ size, call, parts }: Instances): void {
  if (size > MOST_COLUMNS)
    throw new SparkError(`${call.operation} takes at most ${MOST_COLUMNS} columns, but ${parts.features} has ${size}.`);
}

async function productMatrix(data: Instances, isCentred: boolean, divisor: number): Promise<DenseMatrix> {
  const { size } = data;
  checkColumns(data);
  const mean = isCentred ? (await data.run(moments, null)).mean : null;
  const columns = tabulate(size, (column) => column);
  const triangle = await data.run(products, { columns, centre: columns.map((column) => mean?.[column] ?? 0) });
  return DenseMatrix.of(size, size, (row, column) => triangle[triangleAt(row, column)] / divisor);
}

export const gramian = (data: Instances): Promise<DenseMatrix> => productMatrix(data, false, 1);

export function covariance(data: Instances): Promise<DenseMatrix> {
  if (data.rows < 2) throw new SparkError(`A covariance needs two rows, but ${data.parts.features} has one.`);
  return productMatrix(data, true, data.weight - 1);
}
