// Numbers the distinct keys of an aggregate or a join, a batch at a time.
import { toArray, type Column } from '../../rdd/records/column.ts';
import { innerTypes, type DataType } from '../types/data-type.ts';
import { compareStrings, isPrimitive, keyMakerOf } from '../values/compare.ts';

/** Whole numbers from 0 up to this index an array directly. */
const DIRECT_LIMIT = 2 ** 21;

/** A Map is quickest while its strings stay in the processor's cache, and a table of hashes after that. */
const MOST_MAPPED_STRINGS = 2048;

/** Numbers pairs of 32-bit integers, by open addressing. */
class PairNumbers {
  /** Three words a slot: the pair, and its number plus one, or 0 where the slot is free. */
  private slots = new Int32Array(3 * 64);
  private mask = 63;
  size = 0;

  /** Gives a new pair the number `fresh`, unless that is -1. */
  numberOf(a: number, b: number, fresh: number): number {
    const { slots, mask } = this;
    const hash = Math.imul(a ^ Math.imul(b, 0x85ebca6b), 0x9e3779b1);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const at = 3 * slot;
      if (slots[at + 2] !== 0) {
        if (slots[at] === a && slots[at + 1] === b) return slots[at + 2] - 1;
        continue;
      }
      if (fresh < 0) return fresh;
      slots[at] = a;
      slots[at + 1] = b;
      slots[at + 2] = fresh + 1;
      if (2 * ++this.size > mask) this.grow();
      return fresh;
    }
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(4 * old.length);
    this.mask = 4 * this.mask + 3;
    this.size = 0;
    for (let at = 0; at < old.length; at += 3)
      if (old[at + 2] !== 0) this.numberOf(old[at], old[at + 1], old[at + 2] - 1);
  }
}

/** Numbers the values of one column. */
class ValueNumbers {
  size = 0;
  private direct = new Int32Array(256);
  private readonly integers = new PairNumbers();
  private readonly others = new Map<unknown, number>();
  private strings: PairNumbers | undefined;
  private readonly texts: string[] = [];

  numberAll(column: Column, adds: boolean): Int32Array {
    const numbers = new Int32Array(column.length);
    // Integers have a loop of their own, so that it is compiled for them alone.
    if (column instanceof Int32Array) {
      for (let row = 0; row < column.length; row++) numbers[row] = this.ofInteger(column[row], adds);
    } else {
      for (let row = 0; row < column.length; row++) {
        const value = column[row];
        numbers[row] =
          typeof value === 'number' && Number.isSafeInteger(value)
            ? this.ofInteger(value, adds)
            : this.ofOther(value, adds);
      }
    }
    return numbers;
  }

  private ofInteger(value: number, adds: boolean): number {
    if (value < 0 || value >= DIRECT_LIMIT) {
      const number = this.integers.numberOf(value | 0, Math.floor(value / 2 ** 32), adds ? this.size : -1);
      return number === this.size ? this.size++ : number;
    }
    if (value >= this.direct.length) {
      if (!adds) return -1;
      const direct = new Int32Array(Math.min(4 * value, DIRECT_LIMIT));
      direct.set(this.direct);
      this.direct = direct;
    }
    const known = this.direct[value | 0];
    return (known === 0 && adds ? (this.direct[value | 0] = ++this.size) : known) - 1;
  }

  private ofOther(value: unknown, adds: boolean): number {
    if (this.strings && typeof value === 'string') return this.ofString(this.strings, value, adds ? this.size : -1);
    const number = this.others.get(value);
    if (number !== undefined || !adds) return number ?? -1;
    this.others.set(value, this.size);
    if (typeof value === 'string' && this.others.size > MOST_MAPPED_STRINGS) {
      this.strings = new PairNumbers();
      for (const [text, known] of this.others) if (typeof text === 'string') this.ofString(this.strings, text, known);
      return this.size - 1;
    }
    return this.size++;
  }

  /** Strings with one hash are told apart by the second half of the pair. */
  private ofString(table: PairNumbers, text: string, fresh: number): number {
    let hash = 0;
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
    for (let attempt = 0; ; attempt++) {
      const number = table.numberOf(hash, attempt, fresh);
      if (number === fresh && fresh >= 0) {
        this.texts[number] = text;
        if (number === this.size) this.size++;
      }
      if (number === fresh || compareStrings(this.texts[number], text) === 0) return number;
    }
  }
}

const fieldTypes = (type: DataType): DataType[] => (type.kind === 'struct' ? innerTypes(type) : []);

const leafCount = (type: DataType): number => fieldTypes(type).reduce((sum, each) => sum + leafCount(each), 0) || 1;

/** A struct is taken apart. The fields of one that is NULL hold its depth as a symbol, which no value equals. */
function leafColumns(column: Column, type: DataType, depth = 0): Column[] {
  const fields = fieldTypes(type);
  if (fields.length === 0 && isPrimitive(type)) return [column];
  const [values, keyOf, absent] = [toArray(column), keyMakerOf(type), Symbol.for(`NULL at ${depth}`)];
  if (fields.length === 0) return [values.map((value) => (typeof value === 'symbol' ? value : keyOf(value)))];
  return fields.flatMap((inner, at) => {
    const field = values.map((struct) => (Array.isArray(struct) ? struct[at] : (struct ?? absent)));
    return leafColumns(field, inner, depth + 1);
  });
}

/** Keys are numbered from 0 in the order they first appear. NULL is a key like any other. */
export class KeyTable {
  private readonly values: ValueNumbers[];
  /** Each further column pairs its own number with that of the columns before it. */
  private readonly pairs: PairNumbers[];

  constructor(private readonly types: DataType[]) {
    this.values = types.flatMap((type) => Array.from({ length: leafCount(type) }, () => new ValueNumbers()));
    this.pairs = this.values.slice(1).map(() => new PairNumbers());
  }

  /** With no key there is one group. */
  get size(): number {
    return (this.pairs.at(-1) ?? this.values[0])?.size ?? 1;
  }

  /** Without `adds`, a key that is not known gives -1. */
  numberRows(keys: Column[], length: number, adds: boolean): Int32Array {
    const [numbers = new Int32Array(length), ...others] = keys
      .flatMap((column, at) => leafColumns(column, this.types[at]))
      .map((column, at) => this.values[at].numberAll(column, adds));
    others.forEach((next, at) => {
      const pairs = this.pairs[at];
      for (let row = 0; row < length; row++)
        numbers[row] = pairs.numberOf(numbers[row], next[row], adds ? pairs.size : -1);
    });
    return numbers;
  }
}

/** The row at which each group from `known` on first appears. */
export function firstRows(groups: Int32Array, known: number, total: number): Int32Array {
  const rows = new Int32Array(total - known);
  for (let row = 0, next = known; next < total; row++) if (groups[row] === next) rows[next++ - known] = row;
  return rows;
}
