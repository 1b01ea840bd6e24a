import { pick, toArray, type RecordColumn } from '../../rdd/records/column.ts';
import type { Value } from '../values/value.ts';
import { pickAround, Selection } from './selection.ts';
import { Texts } from './texts.ts';
import { Tuples } from './tuples.ts';

/** Numbers in a typed array, strings in a buffer, structs by field, or any values in an array. */
export type Storage = RecordColumn | Texts | Tuples;

const NO_NULLS = new Uint8Array(0);

function gapsIn(rows: Int32Array): Uint8Array {
  const isGap = new Uint8Array(rows.length);
  for (let at = 0; at < rows.length; at++) isGap[at] = rows[at] >>> 31;
  return isGap;
}

function pickValues(values: Value[], rows: Int32Array): Value[] {
  const picked = new Array<Value>(rows.length);
  for (let at = 0; at < rows.length; at++) picked[at] = rows[at] < 0 ? null : values[rows[at]];
  return picked;
}

function withNulls(values: Value[], isNull: Uint8Array | null): Value[] {
  const mask = isNull ?? NO_NULLS;
  for (let row = 0; row < mask.length; row++) if (mask[row] !== 0) values[row] = null;
  return values;
}

/**
 * One column of a batch, which is never changed. With a selection, its rows are picked from the storage: that is what
 * a filter or a join gives, and, where the storage is short, it is a dictionary.
 */
export class Vector {
  readonly length: number;
  private gathered: Vector | undefined;
  private plain: RecordColumn | undefined;

  /** `isNull` has a byte for each entry of the storage. An array has no mask, since it can hold NULL itself. */
  constructor(
    readonly storage: Storage,
    readonly isNull: Uint8Array | null = null,
    readonly selection: Selection | null = null,
  ) {
    this.length = (selection ?? storage).length;
  }

  static repeating(value: Value, length: number): Vector {
    if (typeof value !== 'number') return new Vector([value], null, new Selection(new Int32Array(length)));
    return new Vector(new (Object.is(value | 0, value) ? Int32Array : Float64Array)(length).fill(value));
  }

  get isTyped(): boolean {
    return ArrayBuffer.isView(this.storage);
  }

  /** Whether its rows repeat their entries so much that work is better done on those. */
  get isDictionary(): boolean {
    return 2 * this.storage.length <= this.length;
  }

  get mayHaveNull(): boolean {
    const { storage, isNull, selection } = this;
    if (isNull || selection?.hasGaps) return true;
    return Array.isArray(storage) && (storage.length > this.length ? (this.values as Value[]) : storage).includes(null);
  }

  /** What the selection picks from. */
  get entries(): Vector {
    return this.selection ? new Vector(this.storage, this.isNull) : this;
  }

  /** The same rows with no selection. */
  get dense(): Vector {
    return this.selection ? (this.gathered ??= this.gather(this.selection)) : this;
  }

  /** The same rows, holding on to no more storage than they need. */
  get compact(): Vector {
    return !this.isTyped && this.isDictionary ? this : this.dense;
  }

  /** The rows as plain values: a typed array if they are numbers with no NULL. */
  get values(): RecordColumn {
    return (this.plain ??= this.spell());
  }

  at(row: number): Value {
    const entry = this.selection ? this.selection.rows[row] : row;
    return entry < 0 || this.isNull?.[entry] ? null : this.storage.at(entry);
  }

  pick(selection: Selection): Vector {
    const { storage, isNull, selection: own } = (this.isTyped && this.gathered) || this;
    return new Vector(storage, isNull, own ? selection.within(own) : selection);
  }

  slice(start: number, end: number): Vector {
    const { storage, isNull, selection } = this;
    if (selection)
      return new Vector(storage, isNull, new Selection(selection.rows.subarray(start, end), selection.hasGaps));
    if (Array.isArray(storage)) return new Vector(storage.slice(start, end));
    return new Vector(storage.subarray(start, end), isNull?.subarray(start, end));
  }

  private maskAt({ rows, hasGaps }: Selection): Uint8Array | null {
    const mask = this.isNull ? pickAround(this.isNull, rows, 1) : hasGaps ? gapsIn(rows) : null;
    return mask?.includes(1) ? mask : null;
  }

  private gather(selection: Selection): Vector {
    const [{ storage }, { rows, hasGaps }] = [this, selection];
    if (Array.isArray(storage)) return new Vector(pickValues(storage, rows));
    if (!ArrayBuffer.isView(storage)) return new Vector(storage.gather(rows), this.maskAt(selection));
    return new Vector(hasGaps ? pickAround(storage, rows, 0) : pick(storage, rows), this.maskAt(selection));
  }

  private spell(): RecordColumn {
    const { storage, isNull, selection } = this;
    if (storage instanceof Texts)
      return selection
        ? withNulls(storage.stringsAt(selection.rows), isNull && this.maskAt(selection))
        : withNulls(storage.strings(), isNull);
    if (selection) return this.dense.values;
    if (storage instanceof Tuples) return withNulls(storage.all(), isNull);
    return isNull ? withNulls(toArray(storage), isNull) : storage;
  }
}

export const tupleVector = (fields: readonly Vector[], isNull: Uint8Array | null = null): Vector =>
  new Vector(new Tuples(fields), isNull);

export const toVector = (column: RecordColumn | Vector): Vector =>
  column instanceof Vector ? column : new Vector(column);
