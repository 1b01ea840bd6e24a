// Trees never look at feature values, only at which of a few bins each falls in.
import { registerNames, shippable } from '../../../engine/serialization/index.ts';
import { SparkError } from '../../../engine/spark-error.ts';
import { poisson } from '../../../engine/random/samplers.ts';
import { errors } from '../../../messages/en/errors/ml.ts';
import { columnOf, denseRow, type Block } from '../../data/block.ts';
import type { Instances } from '../../data/instances.ts';
import { partitionRandom } from '../../data/random.ts';
import { concatenate } from '../../data/tasks.ts';
import { tabulate } from '../../linalg/arrays.ts';

/** A feature that can be split. A categorical one has no thresholds, and a bin for each category. */
export interface Column {
  feature: number;
  bins: number;
  thresholds?: number[];
}

export interface BinnedBlock {
  rows: number;
  /** What the trees are to predict. Boosting replaces them by residuals. */
  targets: Float64Array;
  weights: Float64Array;
  /** Row by row, the bin of each column. */
  bins: Uint16Array;
  /** For each tree, how many times its sample has each row. */
  copies: Uint8Array[];
}

export const MOST_BINS = 2 ** 16;
const LEAST_SAMPLE = 10_000;

const sampleColumns = shippable('ml.sampleColumns', (fraction: number, seed: number) => (block: Block) => {
  const random = partitionRandom(seed);
  const columns = new Map<number, number[]>();
  for (let row = 0; row < block.rows; row++) {
    if (random() >= fraction) continue;
    for (let at = block.starts[row]; at < block.starts[row + 1]; at++) {
      const [feature, value] = [columnOf(block, row, at), block.values[at]];
      if (value !== 0 && !columns.get(feature)?.push(value)) columns.set(feature, [value]);
    }
  }
  return columns;
});

/** Midpoints between neighbouring values, chosen to leave about as many rows in each bin. */
const chooseThresholds = shippable('ml.chooseThresholds', (rows: number, most: number) => (nonzeros: number[]) => {
  const sorted = new Float64Array(Math.max(Math.round(rows), nonzeros.length));
  sorted.set(nonzeros);
  sorted.sort();
  const steps = tabulate(sorted.length, (at) => at).filter((at) => at > 0 && sorted[at] > sorted[at - 1]);
  const stride = sorted.length / (most + 1);
  let target = stride;
  const isNearest = (step: number, nth: number): boolean => {
    if (Math.abs(step - target) >= Math.abs((steps[nth + 1] ?? sorted.length) - target)) return false;
    target += stride;
    return true;
  };
  return (steps.length <= most ? steps : steps.filter(isNearest)).map((at) => (sorted[at - 1] + sorted[at]) / 2);
});

registerNames('ml', { concatenate });

/** `categories` has the number of categories of each categorical feature. */
export async function findColumns(
  { call, blocks, rows, size }: Instances,
  { maxBins, categories, seed }: { maxBins: number; categories: Map<number, number>; seed: number },
): Promise<Column[]> {
  for (const [feature, count] of categories) {
    if (count <= maxBins) continue;
    throw new SparkError(errors.tooFewBins(maxBins, feature, count));
  }
  const fraction = Math.min(1, Math.max(maxBins ** 2, LEAST_SAMPLE) / rows);
  const sampled = call.step(blocks, 'sampleColumns').flatMap(sampleColumns(fraction, seed)).reduceByKey(concatenate);
  const choose = chooseThresholds(rows * fraction, Math.min(maxBins, rows) - 1);
  const found = new Map(await call.step(sampled, 'thresholds').mapValues(choose).collect());
  return tabulate(size, (feature): Column => {
    const [bins, thresholds = []] = [categories.get(feature) ?? 0, found.get(feature)];
    return bins > 1 ? { feature, bins } : { feature, bins: thresholds.length + 1, thresholds };
  }).filter(({ bins }) => bins > 1);
}

/** The thresholds, with infinities after them up to a power of two. */
function padded(thresholds: number[]): Float64Array {
  const all = new Float64Array(2 ** Math.ceil(Math.log2(thresholds.length + 1))).fill(Infinity);
  all.set(thresholds);
  return all;
}

/** As `lowerBound`, but by arithmetic, since the processor cannot foresee which way a value goes. */
function binAmong(thresholds: Float64Array, value: number): number {
  let bin = 0;
  for (let step = thresholds.length >> 1; step > 0; step >>= 1)
    bin += step & -Number(thresholds[bin + step - 1] < value);
  return bin;
}

function categoryOf({ feature, bins }: Column, value: number): number {
  if (Number.isInteger(value) && value >= 0 && value < bins) return value;
  throw new SparkError(`Feature ${feature} is categorical, with values from 0 to ${bins - 1}, but a row has ${value}.`);
}

export interface Sampling {
  trees: number;
  rate: number;
  withReplacement: boolean;
  seed: number;
}

export function drawCopies(rows: number, { trees, rate, withReplacement, seed }: Sampling): Uint8Array[] {
  return tabulate(trees, (tree) => {
    const [random, copies] = [partitionRandom(seed, tree + 1), new Uint8Array(rows)];
    if (!withReplacement && rate === 1) return copies.fill(1);
    for (let row = 0; row < rows; row++)
      copies[row] = withReplacement ? poisson(rate, random) : Number(random() < rate);
    return copies;
  });
}

export const binBlock = shippable(
  'ml.binBlock',
  (columns: Column[], sampling: Sampling) =>
    (block: Block): BinnedBlock => {
      const { rows, labels, weights } = block;
      const [bins, whole] = [new Uint16Array(rows * columns.length), new Float64Array(block.size)];
      const searched = columns.map(({ thresholds }) => thresholds && padded(thresholds));
      for (let row = 0, at = 0; row < rows; row++) {
        denseRow(block, row, whole);
        for (let k = 0; k < columns.length; k++) {
          const thresholds = searched[k];
          const value = whole[columns[k].feature];
          bins[at++] = thresholds ? binAmong(thresholds, value) : categoryOf(columns[k], value);
        }
      }
      return { rows, targets: labels, weights, bins, copies: drawCopies(rows, sampling) };
    },
);
