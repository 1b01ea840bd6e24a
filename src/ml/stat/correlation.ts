import { requireTask } from '../../engine/executor/running-task.ts';
import { registerNames } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { preview } from '../../rdd/records/preview.ts';
import { denseRow, packBlock, type Block } from '../data/block.ts';
import { Instances } from '../data/instances.ts';
import { lowerBound, tabulate } from '../linalg/arrays.ts';
import { DenseMatrix } from '../linalg/matrix.ts';
import { covariance } from './products.ts';

/** Part of a column, keyed by the column and tagged with its block, or the other way round. */
type Strip = [key: number, [tag: number, values: Float64Array]];

const tasks = {
  cutStrips(block: Block): Strip[] {
    const strips = tabulate(block.size, () => new Float64Array(block.rows));
    const whole = new Float64Array(block.size);
    for (let row = 0; row < block.rows; row++)
      denseRow(block, row, whole).forEach((value, j) => (strips[j][row] = value));
    return strips.map((values, column) => [column, [requireTask('A rank').partition, values]]);
  },
  /** Equal values share the mean of their ranks. */
  rankColumn([column, strips]: [number, Strip[1][]]): Strip[] {
    const sorted = new Float64Array(strips.flatMap(([, values]) => Array.from(values))).sort();
    const ranks = new Float64Array(sorted.length);
    for (let first = 0, end = 1; first < sorted.length; first = end++) {
      while (sorted[end] === sorted[first]) end++;
      ranks[first] = (first + end - 1) / 2;
    }
    return strips.map(([block, values]) => [block, [column, values.map((value) => ranks[lowerBound(sorted, value)])]]);
  },
  joinStrips([, strips]: [number, Strip[1][]]): number[][] {
    const columns = strips.toSorted((a, b) => a[0] - b[0]).map(([, ranks]) => ranks);
    return tabulate(columns[0].length, (row) => columns.map((ranks) => ranks[row]));
  },
};
registerNames('ml.correlation', tasks);

async function pearson(data: Instances): Promise<DenseMatrix> {
  const matrix = await covariance(data);
  const deviations = tabulate(data.size, (j) => Math.sqrt(matrix.apply(j, j)));
  return DenseMatrix.of(data.size, data.size, (i, j) =>
    i === j ? 1 : matrix.apply(i, j) / (deviations[i] * deviations[j]),
  );
}

/** A column without variance has NaN correlations. */
export function correlation(data: Instances, method: string): Promise<DenseMatrix> {
  if (method === 'pearson') return pearson(data);
  if (method !== 'spearman') {
    throw new SparkError(`Unrecognized method name: ${preview(method)}. Supported correlations: pearson, spearman.`);
  }
  const { call, blocks, parts } = data;
  const columns = call.step(blocks, 'columns').flatMap(tasks.cutStrips).groupByKey();
  const ranks = call.step(columns, 'ranks').flatMap(tasks.rankColumn).groupByKey().flatMap(tasks.joinStrips);
  return Instances.during(call, call.step(ranks).mapPartitions(packBlock(parts)), parts, pearson);
}
