import type { RecordId } from '../../engine/events/records.ts';
import { concatenate, pick, toArray, toColumn, type RecordColumn } from '../../rdd/records/column.ts';
import { pack, unpack, zipColumns, type Packed } from '../../rdd/records/packing.ts';
import type { Value } from '../values/value.ts';

/** A column that is copied only if something reads all of it, so a filter or a join costs nothing for the others. */
class LazyColumn {
  private column: RecordColumn | undefined;

  constructor(
    readonly at: (row: number) => Value,
    private readonly make: () => RecordColumn,
  ) {}

  get whole(): RecordColumn {
    return (this.column ??= this.make());
  }
}

export type Slot = RecordColumn | LazyColumn;

export interface PackedBatch {
  length: number;
  columns: Packed[];
}

/** The first batch is small, so that `show` and `first` do little more than they need. */
const FIRST_SIZE = 32;
export const BATCH_SIZE = 16_384;

/** Cuts `length` rows into the ranges of successive batches. */
export function* batchRanges(length: number): Iterable<[start: number, end: number]> {
  for (let start = 0, size = FIRST_SIZE; start < length; start += size, size = Math.min(8 * size, BATCH_SIZE)) {
    yield [start, Math.min(length, start + size)];
  }
}

/** Some rows, by column. A column of numbers with no NULL is a typed array. Columns are never changed. */
export class Batch {
  /** The id of its first row, set once an operator has given it out. */
  origin: RecordId | undefined;

  /** `parents` gives the records that a row was made from. */
  constructor(
    readonly length: number,
    readonly slots: readonly Slot[],
    readonly parents: (row: number) => (RecordId | undefined)[] = () => [],
  ) {}

  static ofRows(rows: readonly (readonly Value[])[], width: number, parents?: Batch['parents']): Batch {
    const columns = Array.from({ length: width }, (_, index) => toColumn(rows.map((row) => row[index])));
    return new Batch(rows.length, columns, parents);
  }

  /** The batches must be successive ones of a partition, for the rows to keep their ids. */
  static concat(source: Iterable<Batch>, width: number): Batch {
    const batches = [...source];
    if (batches.length === 1) return batches[0];
    const columns = Array.from({ length: width }, (_, index) =>
      concatenate(batches.map((batch) => batch.column(index))),
    );
    const joined = new Batch(
      batches.reduce((sum, { length }) => sum + length, 0),
      columns,
    );
    joined.origin = batches[0]?.origin;
    return joined;
  }

  static unpack({ length, columns }: PackedBatch): Batch {
    return new Batch(length, columns.map(unpack));
  }

  pack(): PackedBatch {
    return { length: this.length, columns: this.columns().map((column) => pack(column)) };
  }

  column(index: number): RecordColumn {
    const slot = this.slots[index];
    return slot instanceof LazyColumn ? slot.whole : slot;
  }

  columns(): RecordColumn[] {
    return this.slots.map((_, index) => this.column(index));
  }

  valueAt(index: number, row: number): Value {
    const slot = this.slots[index];
    return slot instanceof LazyColumn ? slot.at(row) : slot[row];
  }

  row(row: number): Value[] {
    return this.slots.map((_, index) => this.valueAt(index, row));
  }

  rows(): Value[][] {
    const columns = this.columns();
    return columns.length > 0 ? zipColumns(columns) : Array.from({ length: this.length }, () => []);
  }

  idOf(row: number): RecordId | undefined {
    return this.origin && row >= 0 ? { ...this.origin, index: this.origin.index + row } : undefined;
  }

  /** The same rows with other columns. */
  withSlots(slots: readonly Slot[]): Batch {
    return new Batch(this.length, slots, (row) => [this.idOf(row)]);
  }

  /** These rows, in this order. With `hasGaps`, -1 stands for a row of NULL. */
  pick(rows: Int32Array, hasGaps = false): Batch {
    const slots = this.slots.map((_, index) => {
      const at = (row: number): Value => (rows[row] < 0 ? null : this.valueAt(index, rows[row]));
      return new LazyColumn(at, () => {
        const column = this.column(index);
        return hasGaps ? toArray(rows).map((row) => column[row as number] ?? null) : pick(column, rows);
      });
    });
    return new Batch(rows.length, slots, (row) => this.ancestry(rows[row]));
  }

  slice(start: number, end: number): Batch {
    const cut = (column: RecordColumn): RecordColumn =>
      Array.isArray(column) ? column.slice(start, end) : column.subarray(start, end);
    const slots = this.slots.map(
      (_, index) =>
        new LazyColumn(
          (row) => this.valueAt(index, start + row),
          () => cut(this.column(index)),
        ),
    );
    return new Batch(end - start, slots, (row) => this.ancestry(start + row));
  }

  *inSlices(): Iterable<Batch> {
    for (const [start, end] of batchRanges(this.length)) yield this.slice(start, end);
  }

  /** A batch that no operator has given out is a step within one, and hands on its own parents. */
  ancestry(row: number): (RecordId | undefined)[] {
    return this.origin ? [this.idOf(row)] : row < 0 ? [] : this.parents(row);
  }
}
