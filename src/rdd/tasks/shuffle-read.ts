// The reduce side of a shuffle. An input that is already partitioned is read from its parent in the same way.
import { SAMPLE_LIMIT, type RecordId } from '../../engine/events/records.ts';
import type { ShuffleBlock } from '../../engine/shuffle/map-output.ts';
import { sortedRows } from '../keys/sort.ts';
import {
  concatenateBatches,
  decodeBatch,
  pickRows,
  recordsOf,
  type RecordBatch,
  type PairBatch,
} from '../records/batch.ts';
import { locate, type Caller } from '../records/blame.ts';
import { computation, type Scope } from '../records/format.ts';
import { Records } from '../records/records.ts';

/** Where the sampled rows of an input came from, in ascending order of row. */
export type Origins = Map<number, RecordId>;

export interface Input<Rows = PairBatch> {
  batch: Rows;
  origins: Origins;
}

export function firstRowsOf({ rdd, partition }: Records['tap'], count = SAMPLE_LIMIT): Origins {
  const origins: Origins = new Map();
  for (let index = 0; index < Math.min(count, SAMPLE_LIMIT); index++) origins.set(index, { rdd, partition, index });
  return origins;
}

function readBlocks(blocks: readonly ShuffleBlock[]): Input<RecordBatch> {
  const origins: Origins = new Map();
  let start = 0;
  for (const { rdd, partition, records, origins: positions } of blocks) {
    positions.forEach((index, row) => origins.set(start + row, { rdd, partition, index }));
    start += records;
  }
  const batches = blocks.map(({ bytes }) => decodeBatch(bytes));
  // Only `repartition` can be sent pairs by some map tasks and whole records by others.
  const isMixed = batches.some(({ keys }) => !keys);
  const alike = isMixed
    ? batches.map((batch) => (batch.keys ? { keys: null, values: recordsOf(batch) } : batch))
    : batches;
  return { batch: concatenateBatches(alike), origins };
}

/** All the pairs of one dependency. */
export function readPairs(scope: Scope, dependency: number, caller: Caller): Input {
  const blocks = scope.shuffled(dependency);
  if (blocks) return readBlocks(blocks) as Input;
  const records = scope.parents(dependency)[0].open();
  const batch = records.toPairs(caller);
  return { batch, origins: firstRowsOf(records.tap, batch.keys.length) };
}

export const readShuffle = computation('readShuffle', (scope) => {
  const { batch, origins } = readBlocks(scope.shuffled(0) ?? []);
  return Records.ofBatch(batch, scope.tap, (row) => [origins.get(row)]);
});

export const readSorted = computation('readSorted', (scope, caller: Caller, ascending: boolean) => {
  const { batch, origins } = readPairs(scope, 0, caller);
  try {
    const rows = sortedRows(batch.keys, ascending);
    return Records.ofBatch(pickRows(batch, rows), scope.tap, (index) => [origins.get(rows[index])]);
  } catch (error) {
    throw locate(error, caller);
  }
});
