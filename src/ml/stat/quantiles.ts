// Exact quantiles, from the count of each value. Each partition sorts its own values, and the lists are merged.
import { shippable } from '../../engine/serialization/index.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { columnOf, type Block } from '../data/block.ts';
import { joinChunks, knownNumbers, type Chunk } from '../data/chunk.ts';
import { pass, runPass } from '../data/tasks.ts';
import { sum, tabulate } from '../linalg/arrays.ts';
import { sortedNumbers } from '../linalg/sort.ts';

export interface Distribution {
  /** Distinct and ascending. */
  values: Float64Array;
  counts: Float64Array;
}

/** Takes values in ascending order. */
class Counter {
  private readonly values: Float64Array;
  private readonly counts: Float64Array;
  private last = -1;

  constructor(most: number) {
    [this.values, this.counts] = [new Float64Array(most), new Float64Array(most)];
  }

  add(value: number, count: number): void {
    if (this.last < 0 || this.values[this.last] !== value) this.values[++this.last] = value + 0;
    this.counts[this.last] += count;
  }

  finish(): Distribution {
    return { values: this.values.slice(0, this.last + 1), counts: this.counts.slice(0, this.last + 1) };
  }
}

/** NaN is left out. */
function countNumbers(given: Float64Array): Distribution {
  const [numbers, counter] = [sortedNumbers(given), new Counter(given.length)];
  for (let at = 0; at < numbers.length && !Number.isNaN(numbers[at]); at++) counter.add(numbers[at], 1);
  return counter.finish();
}

function merge(a: Distribution, b: Distribution): Distribution {
  const counter = new Counter(a.values.length + b.values.length);
  let [i, j] = [0, 0];
  while (i < a.values.length || j < b.values.length) {
    if (j === b.values.length || (i < a.values.length && a.values[i] <= b.values[j]))
      counter.add(a.values[i], a.counts[i++]);
    else counter.add(b.values[j], b.counts[j++]);
  }
  return counter.finish();
}

const mergeEach = (a: Distribution[], b: Distribution[]): Distribution[] => a.map((own, at) => merge(own, b[at]));

export function quantileOf({ values, counts }: Distribution, share: number): number {
  let rest = Math.ceil(share * sum(counts));
  return values[counts.findIndex((count) => (rest -= count) <= 0)];
}

/** The entries that are stored, feature by feature. */
function entriesByFeature(block: Block): Float64Array[] {
  const { rows, size, starts, indices, values } = block;
  const lengths = new Int32Array(size).fill(indices ? 0 : rows);
  for (const index of indices ?? []) lengths[index]++;
  const features = Array.from(lengths, (length) => new Float64Array(length));
  for (let row = 0; row < rows; row++) {
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      const feature = columnOf(block, row, at);
      features[feature][--lengths[feature]] = values[at];
    }
  }
  return features;
}

/** The distribution of each feature. */
export const countFeatureValues = pass(
  'featureValues',
  (block: Block) =>
    entriesByFeature(block).map((entries) => {
      const [stored, zeros] = [countNumbers(entries), block.rows - entries.length];
      return zeros > 0 ? merge(stored, { values: Float64Array.of(0), counts: Float64Array.of(zeros) }) : stored;
    }),
  mergeEach,
);

const sortColumns = shippable('ml.sortColumns', (width: number, missing: number) => (chunks: Iterable<Chunk>) => [
  joinChunks(chunks, width).map((column) => countNumbers(knownNumbers(column, missing))),
]);

const mergeColumns = pass('columnValues', (columns: Distribution[]) => columns, mergeEach);

/** The distribution of each column's known numbers. */
export async function distributionsOf(
  call: LibraryCall,
  chunks: RDD<Chunk>,
  width: number,
  missing = NaN,
): Promise<Distribution[]> {
  const found = await runPass(call, chunks.mapPartitions(sortColumns(width, missing)), mergeColumns, null);
  return found ?? tabulate(width, () => new Counter(0).finish());
}

export function distributionOf(counted: Map<number, number>): Distribution {
  const { values } = countNumbers(Float64Array.from(counted.keys()));
  return { values, counts: values.map((value) => Number(counted.get(value))) };
}
