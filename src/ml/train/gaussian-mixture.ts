// Expectation maximisation: each round shares every row among the Gaussians, and refits each to its share.
import { message } from '../../engine/events/message.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { denseRow, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { sampleWithReplacement } from '../data/spark-sample.ts';
import { pass } from '../data/tasks.ts';
import { addTo, sum, tabulate, type Numbers } from '../linalg/arrays.ts';
import { OuterProducts, triangleAt } from '../linalg/cholesky.ts';
import { checkColumns } from '../stat/products.ts';

export interface Gaussian {
  weight: number;
  mean: number[];
  cov: number[][];
  /** The directions in which it spreads, each divided by its deviation. */
  axes: number[][];
  /** The logarithm of its density at the mean. */
  peak: number;
}

export interface Mixture {
  gaussians: Gaussian[];
  logLikelihood: number;
  iterations: number;
}

/** The rows from which each Gaussian starts. */
const STARTING_ROWS = 5;

/** Directions with no spread are left out, as in a pseudo-inverse. */
export async function gaussianOf(weight: number, mean: number[], cov: number[][]): Promise<Gaussian> {
  const { EigenvalueDecomposition } = await import('ml-matrix');
  const { realEigenvalues: variances, eigenvectorMatrix } = new EigenvalueDecomposition(cov, { assumeSymmetric: true });
  const least = Number.EPSILON * Math.max(...variances) * variances.length;
  const spread = [...variances.entries()].filter(([, variance]) => variance > least);
  const axes = spread.map(([at, variance]) =>
    eigenvectorMatrix.getColumn(at).map((entry) => entry / Math.sqrt(variance)),
  );
  const peak = -(mean.length * Math.log(2 * Math.PI) + sum(spread.map(([, variance]) => Math.log(variance)))) / 2;
  return { weight, mean, cov, axes, peak };
}

/** Each Gaussian's weighted density at a point. None is quite zero, so that a far point is shared evenly. */
export function densities(gaussians: readonly Gaussian[], point: Numbers): number[] {
  return gaussians.map(({ weight, mean, axes, peak }) => {
    let distance = 0;
    for (const axis of axes) {
      let along = 0;
      for (let j = 0; j < axis.length; j++) along += axis[j] * (point[j] - mean[j]);
      distance += along * along;
    }
    return Number.EPSILON + weight * Math.exp(peak - distance / 2);
  });
}

/** For each Gaussian, the sums of products of its share of the rows, each row with a 1 after its features. */
const shareRows = pass(
  'shareRows',
  (block: Block, gaussians: Gaussian[]) => {
    const [point, lastFour] = [new Float64Array(block.size + 1), new Float64Array(4 * (block.size + 1))];
    const sums = gaussians.map(() => new OuterProducts(lastFour, point.length));
    let logLikelihood = 0;
    for (let row = 0; row < block.rows; row++) {
      const offset = (row % 4) * point.length;
      denseRow(block, row, point)[block.size] = 1;
      lastFour.set(point, offset);
      const own = densities(gaussians, point);
      const total = sum(own);
      logLikelihood += block.weights[row] * Math.log(total);
      for (let k = 0; k < own.length; k++) sums[k].add(offset, (block.weights[row] * own[k]) / total);
    }
    return { logLikelihood, sums: sums.map((each) => each.finish()) };
  },
  (a, b) => ({ logLikelihood: a.logLikelihood + b.logLikelihood, sums: a.sums.map((own, k) => addTo(own, b.sums[k])) }),
);

function refit(sums: Float64Array, { size, weight }: Instances): Promise<Gaussian> {
  const share = sums[triangleAt(size, size)];
  const mean = tabulate(size, (j) => sums[triangleAt(size, j)] / share);
  const cov = tabulate(size, (i) =>
    tabulate(size, (j) => (sums[triangleAt(i, j)] - share * (mean[i] * mean[j])) / share),
  );
  return gaussianOf(share / weight, mean, cov);
}

async function drawGaussians(data: Instances, k: number, seed: number | bigint): Promise<Gaussian[]> {
  const drawn = await sampleWithReplacement(data, k * STARTING_ROWS, seed);
  const from = (rows: Float64Array[]): Promise<Gaussian> => {
    const mean = tabulate(data.size, (j) => sum(rows.map((row) => row[j])) / rows.length);
    const variance = (j: number): number => sum(rows.map((row) => (row[j] - mean[j]) ** 2)) / rows.length;
    return gaussianOf(
      1 / k,
      mean,
      mean.map((_, i) => mean.map((__, j) => (i === j ? variance(j) : 0))),
    );
  };
  return Promise.all(tabulate(k, (at) => from(drawn.slice(at * STARTING_ROWS, (at + 1) * STARTING_ROWS))));
}

export async function trainMixture(
  data: Instances,
  options: { k: number; maxIter: number; tol: number; seed: number | bigint; initialGaussians?: Gaussian[] },
): Promise<Mixture> {
  checkColumns(data);
  let gaussians = options.initialGaussians ?? (await drawGaussians(data, options.k, options.seed));
  if (gaussians.length !== options.k || gaussians[0].mean.length !== data.size)
    throw new SparkError(`The initial model must have ${options.k} Gaussians of size ${data.size}.`);
  const endRound = data.call.iterate(message('iterations.gaussianMixture'), message('iterations.logLikelihood'));
  let [logLikelihood, gain, iterations] = [-Number.MAX_VALUE, Infinity, 0];
  for (; iterations < options.maxIter && Math.abs(gain) > options.tol; iterations++) {
    const found = await data.run(shareRows, gaussians);
    gaussians = await Promise.all(found.sums.map((sums) => refit(sums, data)));
    [gain, logLikelihood] = [found.logLikelihood - logLikelihood, found.logLikelihood];
    endRound(logLikelihood);
  }
  return { gaussians, logLikelihood, iterations };
}
