import { rowNumbers } from '../../rdd/keys/radix-sort.ts';
import type { Block } from '../data/block.ts';
import { pass } from '../data/tasks.ts';
import { addTo, dot, sum } from '../linalg/arrays.ts';

/** What one pass learns about each column. The label is one more column, after the features. */
export interface Moments {
  count: number;
  weight: number;
  squaredWeights: number;
  mean: Float64Array;
  /** Weighted squares of the distances from the mean. */
  spread: Float64Array;
  absolute: Float64Array;
  nonzeros: Float64Array;
  min: Float64Array;
  max: Float64Array;
}

type Sums = Record<'mean' | 'absolute' | 'seen' | 'nonzeros' | 'min' | 'max', Float64Array>;
/** Rows as a block has them, whose first column is this one of the sums. */
type Entries = Pick<Block, 'starts' | 'indices' | 'values' | 'weights'> & { first: number };

function featuresAndLabels(block: Block): Entries[] {
  const { starts, indices, values, weights, labels, size } = block;
  return [
    { starts, indices, values, weights, first: 0 },
    { starts: rowNumbers(labels.length + 1), indices: null, values: labels, weights, first: size },
  ];
}

/** Zeros are passed over, here and in `addSpread`, since a sparse row does not have them. */
function addEntries({ starts, indices, values, weights, first }: Entries, sums: Sums): void {
  const { mean, absolute, seen, nonzeros, min, max } = sums;
  for (let row = 0; row < weights.length; row++) {
    const weight = weights[row];
    for (let at = starts[row], end = starts[row + 1], next = first; at < end; at++, next++) {
      const value = values[at];
      if (value === 0) continue;
      const j = indices ? indices[at] : next;
      mean[j] += weight * value;
      absolute[j] += weight * Math.abs(value);
      seen[j] += weight;
      nonzeros[j]++;
      if (value < min[j]) min[j] = value;
      if (value > max[j]) max[j] = value;
    }
  }
}

function addSpread(
  { starts, indices, values, weights, first }: Entries,
  mean: Float64Array,
  spread: Float64Array,
): void {
  for (let row = 0; row < weights.length; row++) {
    const weight = weights[row];
    for (let at = starts[row], end = starts[row + 1], next = first; at < end; at++, next++) {
      const j = indices ? indices[at] : next;
      const gap = values[at] - mean[j];
      if (values[at] !== 0) spread[j] += weight * gap * gap;
    }
  }
}

export function momentsOf(block: Block): Moments {
  const column = (start = 0) => new Float64Array(block.size + 1).fill(start);
  const [mean, spread, absolute, nonzeros, seen] = [column(), column(), column(), column(), column()];
  const [min, max, weight] = [column(Infinity), column(-Infinity), sum(block.weights)];
  const parts = featuresAndLabels(block);
  for (const part of parts) addEntries(part, { mean, absolute, seen, nonzeros, min, max });
  for (let j = 0; j < mean.length; j++) {
    if (nonzeros[j] < block.rows) [min[j], max[j]] = [Math.min(min[j], 0), Math.max(max[j], 0)];
    // A constant column must get no spread at all from rounding.
    mean[j] = min[j] === max[j] && !Number.isNaN(mean[j]) ? min[j] : mean[j] / weight;
    spread[j] = (weight - seen[j]) * mean[j] * mean[j];
  }
  for (const part of parts) addSpread(part, mean, spread);
  const squaredWeights = dot(block.weights, block.weights);
  return { count: block.rows, weight, squaredWeights, mean, spread, absolute, nonzeros, min, max };
}

export function mergeMoments(a: Moments, b: Moments): Moments {
  const weight = a.weight + b.weight;
  for (let j = 0; j < a.mean.length; j++) {
    const gap = b.mean[j] - a.mean[j];
    a.mean[j] += (gap * b.weight) / weight;
    a.spread[j] += b.spread[j] + (gap * gap * a.weight * b.weight) / weight;
    a.min[j] = Math.min(a.min[j], b.min[j]);
    a.max[j] = Math.max(a.max[j], b.max[j]);
  }
  addTo(a.absolute, b.absolute);
  addTo(a.nonzeros, b.nonzeros);
  return { ...a, count: a.count + b.count, weight, squaredWeights: a.squaredWeights + b.squaredWeights };
}

export const moments = pass('columnStatistics', momentsOf, mergeMoments);

/** Each column's sample variance. */
export function varianceOf({ spread, weight, squaredWeights }: Moments): Float64Array {
  const freedom = weight - squaredWeights / weight;
  return spread.map((squares) => (freedom > 0 ? squares / freedom : 0));
}

export const deviationOf = (summary: Moments): Float64Array => varianceOf(summary).map(Math.sqrt);
