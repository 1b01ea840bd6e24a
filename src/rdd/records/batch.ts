import { deserialize, serialize } from '../../engine/serialization/index.ts';
import { concatenate, pick, toArray, type Column } from './column.ts';
import { pack, unpack, zipColumns, type Packed } from './packing.ts';

/** Records in memory. With `keys`, record i is the pair `[keys[i], values[i]]`, made only when something needs it. */
export interface Batch {
  keys: Column | null;
  values: Column;
}

export interface PairBatch extends Batch {
  keys: Column;
}

export type PackedBatch = [keys: Packed | null, values: Packed];

export const packBatch = ({ keys, values }: Batch): PackedBatch => [keys && pack(keys), pack(values)];

export const unpackBatch = ([keys, values]: PackedBatch): Batch => ({
  keys: keys && unpack(keys),
  values: unpack(values),
});

export const encodeBatch = (batch: Batch): Uint8Array => serialize(packBatch(batch));

export const decodeBatch = (bytes: Uint8Array): Batch => unpackBatch(deserialize(bytes) as PackedBatch);

export const recordAt = ({ keys, values }: Batch, row: number): unknown =>
  keys ? [keys[row], values[row]] : values[row];

export const recordsOf = ({ keys, values }: Batch): unknown[] => (keys ? zipColumns([keys, values]) : toArray(values));

export const pickRows = ({ keys, values }: Batch, rows: Int32Array): Batch => ({
  keys: keys && pick(keys, rows),
  values: pick(values, rows),
});

/** The batches all have keys, or none has. */
export function concatenateBatches(batches: readonly Batch[]): Batch {
  return {
    keys: batches.every(({ keys }) => keys) ? concatenate(batches.map(({ keys }) => keys as Column)) : null,
    values: concatenate(batches.map(({ values }) => values)),
  };
}
