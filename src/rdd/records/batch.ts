import { deserialize, serialize } from '../../engine/serialization/index.ts';
import { ColumnBuilder, concatenate, pick, toArray, type RecordColumn } from './column.ts';
import { isPlainArray, pack, unpack, zipColumns, type Packed } from './packing.ts';

/** Records in memory. With `keys`, record i is the pair `[keys[i], values[i]]`, made only when something needs it. */
export interface RecordBatch {
  keys: RecordColumn | null;
  values: RecordColumn;
}

export interface PairBatch extends RecordBatch {
  keys: RecordColumn;
}

export type PackedRecords = [keys: Packed | null, values: Packed];

export const packBatch = ({ keys, values }: RecordBatch): PackedRecords => [keys && pack(keys), pack(values)];

export const unpackBatch = ([keys, values]: PackedRecords): RecordBatch => ({
  keys: keys && unpack(keys),
  values: unpack(values),
});

export const encodeBatch = (batch: RecordBatch): Uint8Array => serialize(packBatch(batch));

export const decodeBatch = (bytes: Uint8Array): RecordBatch => unpackBatch(deserialize(bytes) as PackedRecords);

export const recordAt = ({ keys, values }: RecordBatch, row: number): unknown =>
  keys ? [keys[row], values[row]] : values[row];

export const recordsOf = ({ keys, values }: RecordBatch): unknown[] =>
  keys ? zipColumns([keys, values]) : toArray(values);

export const pickRows = ({ keys, values }: RecordBatch, rows: Int32Array): RecordBatch => ({
  keys: keys && pick(keys, rows),
  values: pick(values, rows),
});

/** The batches all have keys, or none has. */
export function concatenateBatches(batches: readonly RecordBatch[]): RecordBatch {
  return {
    keys: batches.every(({ keys }) => keys) ? concatenate(batches.map(({ keys }) => keys as RecordColumn)) : null,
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

  finish(): RecordBatch {
    return { keys: this.keys?.length ? this.keys.finish() : null, values: this.values.finish() };
  }
}
