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

/** Some entries of a column, which lie `step` apart from `start` on. They are those of successive rows, from `row` on. */
type Visit = (column: number, values: Float64Array, start: number, step: number, row: number, count: number) => void;

/** So many dense rows stay in the processor's cache while each of their columns is read. */
const TILE = 128;

/** Visits each column's entries in the order of their rows. A dense run lets its sums stay in registers. */
function eachRun({ rows, size, starts, indices, values, labels }: Block, visit: Visit): void {
  if (indices) {
    for (let row = 0; row < rows; row++)
      for (let at = starts[row], end = starts[row + 1]; at < end; at++) visit(indices[at], values, at, 1, row, 1);
  } else {
    for (let row = 0; row < rows; row += TILE)
      for (let j = 0; j < size; j++) visit(j, values, row * size + j, size, row, Math.min(TILE, rows - row));
  }
  visit(size, labels, 0, 1, 0, rows);
}

/** Zeros are passed over, here and in `addSpread`, since a sparse row does not have them. */
function addEntries(block: Block, sums: Sums): void {
  eachRun(block, (j, values, start, step, first, count) => {
    const { weights } = block;
    let total = sums.mean[j];
    let absolute = sums.absolute[j];
    let seen = sums.seen[j];
    let min = sums.min[j];
    let max = sums.max[j];
    let nonzeros = 0;
    for (let row = first, at = start, end = first + count; row < end; row++, at += step) {
      const value = values[at];
      if (value === 0) continue;
      const weight = weights[row];
      total += weight * value;
      absolute += weight * Math.abs(value);
      seen += weight;
      nonzeros++;
      if (value < min) min = value;
      if (value > max) max = value;
    }
    sums.mean[j] = total;
    sums.absolute[j] = absolute;
    sums.seen[j] = seen;
    sums.min[j] = min;
    sums.max[j] = max;
    sums.nonzeros[j] += nonzeros;
  });
}

function addSpread(block: Block, means: Float64Array, spread: Float64Array): void {
  eachRun(block, (j, values, start, step, first, count) => {
    const { weights } = block;
    const mean = means[j];
    let total = spread[j];
    for (let row = first, at = start, end = first + count; row < end; row++, at += step) {
      const value = values[at];
      if (value !== 0) total += weights[row] * (value - mean) * (value - mean);
    }
    spread[j] = total;
  });
}

export function momentsOf(block: Block): Moments {
  const column = (start = 0) => new Float64Array(block.size + 1).fill(start);
  const [mean, spread, absolute, nonzeros, seen] = [column(), column(), column(), column(), column()];
  const [min, max, weight] = [column(Infinity), column(-Infinity), sum(block.weights)];
  addEntries(block, { mean, absolute, seen, nonzeros, min, max });
  for (let j = 0; j < mean.length; j++) {
    if (nonzeros[j] < block.rows) [min[j], max[j]] = [Math.min(min[j], 0), Math.max(max[j], 0)];
    // A constant column must get no spread at all from rounding.
    mean[j] = min[j] === max[j] && !Number.isNaN(mean[j]) ? min[j] : mean[j] / weight;
    spread[j] = (weight - seen[j]) * mean[j] * mean[j];
  }
  addSpread(block, mean, spread);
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
