import type { RecordId } from '../../engine/events/records.ts';
import { toColumn, type RecordColumn } from '../../rdd/records/column.ts';
import { zipColumns } from '../../rdd/records/packing.ts';
import { tightened } from '../columns/builder.ts';
import { concatVectors } from '../columns/concat.ts';
import { packVector, unpackVector, type PackedVector } from '../columns/packing.ts';
import { Selection } from '../columns/selection.ts';
import { toVector, type Vector } from '../columns/vector.ts';
import type { Value } from '../values/value.ts';

export interface PackedBatch {
  length: number;
  columns: PackedVector[];
}

export const BATCH_SIZE = 20_000;

/** The first batches are small, so that `show` and `first` do little more than they need. */
export const batchSizeAt = (start: number): number => Math.min(32 + 7 * start, BATCH_SIZE);

/** Cuts `length` rows into the ranges of successive batches. */
export function* batchRanges(length: number): Iterable<[start: number, end: number]> {
  for (let start = 0; start < length;) yield [start, (start = Math.min(length, start + batchSizeAt(start)))];
}

function isEveryRow(rows: Int32Array, length: number): boolean {
  let row = 0;
  if (rows.length === length) while (row < length && rows[row] === row) row++;
  return row === length && rows.length === length;
}

/** Some rows, by column. */
export class Batch {
  /** The id of its first row, set once an operator has given it out. */
  origin: RecordId | undefined;
  readonly slots: readonly Vector[];

  /** `parents` gives the records that a row was made from. */
  constructor(
    readonly length: number,
    columns: readonly (Vector | RecordColumn)[],
    readonly parents: (row: number) => (RecordId | undefined)[] = () => [],
  ) {
    this.slots = columns.map(toVector);
  }

  static ofRows(rows: readonly (readonly Value[])[], width: number, parents?: Batch['parents']): Batch {
    const columns = Array.from({ length: width }, (_, index) => toColumn(rows.map((row) => row[index])));
    return new Batch(rows.length, columns, parents);
  }

  /** The batches must be successive ones of a partition, for the rows to keep their ids. */
  static concat(source: Iterable<Batch>, width: number): Batch {
    const parts = Array.from({ length: width }, (): Vector[] => []);
    // Each is let go as it comes, with all that its columns were picked from.
    const keep = (batch: Batch): void => parts.forEach((own, index) => own.push(batch.slots[index].compact));
    let [first, length] = [undefined as Batch | undefined, 0];
    for (const batch of source) {
      if (first) keep(batch);
      first ??= batch;
      length += batch.length;
    }
    if (first?.length === length) return first;
    const columns = parts.map((own, index) => concatVectors(first ? [first.slots[index], ...own] : []));
    return Object.assign(new Batch(length, columns), { origin: first?.origin });
  }

  static unpack({ length, columns }: PackedBatch): Batch {
    return new Batch(length, columns.map(unpackVector));
  }

  pack(): PackedBatch {
    return { length: this.length, columns: this.slots.map(packVector) };
  }

  /** A column as plain values. */
  column(index: number): RecordColumn {
    return this.slots[index].values;
  }

  columns(): RecordColumn[] {
    return this.slots.map(({ values }) => values);
  }

  valueAt(index: number, row: number): Value {
    return this.slots[index].at(row);
  }

  row(row: number): Value[] {
    return this.slots.map((vector) => vector.at(row));
  }

  rows(): Value[][] {
    const columns = this.columns();
    return columns.length > 0 ? zipColumns(columns) : Array.from({ length: this.length }, () => []);
  }

  idOf(row: number): RecordId | undefined {
    return this.origin && row >= 0 ? { ...this.origin, index: this.origin.index + row } : undefined;
  }

  /** The same rows with other columns. */
  withSlots(slots: readonly (Vector | RecordColumn)[]): Batch {
    return new Batch(this.length, slots, (row) => this.ancestry(row));
  }

  /** These rows, in this order. With `hasGaps`, -1 stands for a row of NULL. */
  pick(rows: Int32Array, hasGaps = false): Batch {
    const selection = new Selection(rows, hasGaps);
    const slots = isEveryRow(rows, this.length) ? this.slots : this.slots.map((vector) => vector.pick(selection));
    return new Batch(rows.length, slots, (row) => this.ancestry(rows[row]));
  }

  slice(start: number, end: number): Batch {
    const slots = this.slots.map((vector) => vector.slice(start, end));
    return new Batch(end - start, slots, (row) => this.ancestry(start + row));
  }

  /** The same rows, with each column copied out of what it was picked from. */
  compact(): Batch {
    return this.withSlots(this.slots.map((vector) => tightened(vector.compact)));
  }

  *inSlices(): Iterable<Batch> {
    for (const [start, end] of batchRanges(this.length)) yield this.slice(start, end);
  }

  /** A batch that no operator has given out is a step within one, and hands on its own parents. */
  ancestry(row: number): (RecordId | undefined)[] {
    return this.origin ? [this.idOf(row)] : row < 0 ? [] : this.parents(row);
  }
}
