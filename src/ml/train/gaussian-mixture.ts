// Expectation maximisation: each round shares every row among the Gaussians, and refits each to its share.
import { message } from '../../engine/events/message.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { denseRow, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { sampleWithReplacement } from '../data/spark-sample.ts';
import { pass } from '../data/tasks.ts';
import { addTo, normalised, sum, tabulate } from '../linalg/arrays.ts';
import { OuterProducts, triangleAt } from '../linalg/cholesky.ts';
import type { Vector } from '../linalg/vector.ts';
import { checkColumns } from '../stat/products.ts';

export interface Gaussian {
  weight: number;
  mean: number[];
  cov: number[][];
  /** The squares of a point's distances from the mean along these sum to its Mahalanobis distance, squared. */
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
  const { EigenvalueDecomposition, QrDecomposition } = await import('ml-matrix');
  const { realEigenvalues: variances, eigenvectorMatrix } = new EigenvalueDecomposition(cov, { assumeSymmetric: true });
  const least = Number.EPSILON * Math.max(...variances) * variances.length;
  const spread = [...variances.entries()].filter(([, variance]) => variance > least);
  const scaled = spread.map(([at, variance]) =>
    eigenvectorMatrix.getColumn(at).map((entry) => entry / Math.sqrt(variance)),
  );
  // A rotation keeps the distances, and this one makes half of the entries 0.
  const axes = scaled.length < mean.length ? scaled : new QrDecomposition(scaled).upperTriangularMatrix.to2DArray();
  const peak = -(mean.length * Math.log(2 * Math.PI) + sum(spread.map(([, variance]) => Math.log(variance)))) / 2;
  return { weight, mean, cov, axes, peak };
}

/** A Gaussian laid out for many points. Its axes come in fours, which are read together. */
class Density {
  private readonly mean: Float64Array;
  private readonly gap: Float64Array;
  /** The first column in which each four are not all 0. */
  private readonly starts: Int32Array;
  /** Each four's entries from there on, column by column. */
  private readonly entries: Float64Array;

  constructor(private readonly gaussian: Gaussian) {
    const { mean, axes } = gaussian;
    const fours = tabulate(Math.ceil(axes.length / 4), (at) => axes.slice(4 * at, 4 * at + 4));
    this.mean = Float64Array.from(mean);
    this.gap = new Float64Array(mean.length);
    this.starts = Int32Array.from(fours, (four) => mean.findIndex((_, j) => four.some((axis) => axis[j] !== 0)));
    this.entries = Float64Array.from(
      fours.flatMap((four, at) =>
        mean.flatMap((_, j) => (j < this.starts[at] ? [] : tabulate(4, (i) => four[i]?.[j] ?? 0))),
      ),
    );
  }

  /** The weighted density. It is never quite zero, so that a far point is shared evenly. */
  at(point: Float64Array): number {
    const { mean, gap, starts, entries, gaussian } = this;
    const { length } = mean;
    for (let j = 0; j < length; j++) gap[j] = point[j] - mean[j];
    let distance = 0;
    for (let four = 0, at = 0; four < starts.length; four++) {
      // oxfmt-ignore
      let a = 0, b = 0, c = 0, d = 0;
      for (let j = starts[four]; j < length; j++, at = (at + 4) | 0) {
        const along = gap[j];
        a += along * entries[at];
        b += along * entries[(at + 1) | 0];
        c += along * entries[(at + 2) | 0];
        d += along * entries[(at + 3) | 0];
      }
      distance += a * a + b * b + c * c + d * d;
    }
    return Number.EPSILON + gaussian.weight * Math.exp(gaussian.peak - distance / 2);
  }
}

/** Gives a function from a vector to each Gaussian's share of it. */
export function sharesAmong(gaussians: readonly Gaussian[]): (features: Vector) => number[] {
  const [densities, point] = [gaussians.map((each) => new Density(each)), new Float64Array(gaussians[0].mean.length)];
  return (features) => {
    features.copyTo(point);
    return normalised(densities.map((density) => density.at(point)));
  };
}

/** For each Gaussian, the sums of products of its share of the rows, each row with a 1 after its features. */
const shareRows = pass(
  'shareRows',
  (block: Block, gaussians: Gaussian[]) => {
    const [point, lastFour] = [new Float64Array(block.size + 1), new Float64Array(4 * (block.size + 1))];
    const sums = gaussians.map(() => new OuterProducts(lastFour, point.length));
    const [densities, own] = [gaussians.map((each) => new Density(each)), new Float64Array(gaussians.length)];
    let logLikelihood = 0;
    for (let row = 0; row < block.rows; row++) {
      const offset = (row % 4) * point.length;
      denseRow(block, row, point)[block.size] = 1;
      lastFour.set(point, offset);
      let total = 0;
      for (let k = 0; k < own.length; k++) total += own[k] = densities[k].at(point);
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
