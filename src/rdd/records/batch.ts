import { deserialize, serialize } from '../../engine/serialization/index.ts';
import { ColumnBuilder, concatenate, pick, toArray, type Column } from './column.ts';
import { isPlainArray, pack, unpack, zipColumns, type Packed } from './packing.ts';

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

/** Gathers records, as two columns for as long as they are all pairs. The pairs themselves are then short-lived. */
export class BatchBuilder {
  private keys: ColumnBuilder | null = new ColumnBuilder();
  private values = new ColumnBuilder();

  push(record: unknown): void {
    if (this.keys === null) this.values.push(record);
    else if (isPlainArray(record) && record.length === 2) {
      this.keys.push(record[0]);
      this.values.push(record[1]);
    } else {
      const pairs = recordsOf(this.finish());
      this.keys = null;
      this.values = new ColumnBuilder();
      for (const each of [...pairs, record]) this.values.push(each);
    }
  }

  finish(): Batch {
    return { keys: this.keys?.length ? this.keys.finish() : null, values: this.values.finish() };
  }
}
