// Exact quantiles, from the count of each value.
import { denseRow, type Block } from '../data/block.ts';
import { pass } from '../data/tasks.ts';
import { mergeTallies, sum, tabulate, tally } from '../linalg/arrays.ts';

export interface Distribution {
  /** Distinct and ascending. */
  values: number[];
  counts: number[];
}

/** NaN and the `missing` value are left out. */
export function distributionOf(counted: Map<number, number>, missing = NaN): Distribution {
  const entries = [...counted]
    .filter(([value]) => !Number.isNaN(value) && value !== missing)
    .sort((a, b) => a[0] - b[0]);
  return { values: entries.map(([value]) => value), counts: entries.map(([, count]) => count) };
}

export function quantileOf({ values, counts }: Distribution, share: number): number {
  let rest = Math.ceil(share * sum(counts));
  return values[counts.findIndex((count) => (rest -= count) <= 0)];
}

/** For each feature, how often each value occurs. */
export const countFeatureValues = pass(
  'featureValues',
  (block: Block) => {
    const [counts, whole] = [tabulate(block.size, () => new Map<number, number>()), new Float64Array(block.size)];
    for (let row = 0; row < block.rows; row++)
      denseRow(block, row, whole).forEach((value, j) => tally(counts[j], value));
    return counts;
  },
  (a, b) => a.map((counts, j) => mergeTallies(counts, b[j])),
);
