// Numbers the distinct keys of an aggregate or a join, a batch at a time.
import type { Column } from '../../rdd/records/column.ts';
import type { DataType } from '../types/data-type.ts';
import { isPrimitive, keyMakerOf } from '../values/compare.ts';

/** Whole numbers from 0 up to this index an array directly. */
const DIRECT_LIMIT = 2 ** 21;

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
    const number = this.others.get(value);
    if (number !== undefined || !adds) return number ?? -1;
    this.others.set(value, this.size);
    return this.size++;
  }
}

/** Keys are numbered from 0 in the order they first appear. NULL is a key like any other. */
export class KeyTable {
  private readonly values: ValueNumbers[];
  /** Each further column pairs its own number with that of the columns before it. */
  private readonly pairs: PairNumbers[];

  constructor(private readonly types: DataType[]) {
    this.values = types.map(() => new ValueNumbers());
    this.pairs = types.slice(1).map(() => new PairNumbers());
  }

  /** With no key there is one group. */
  get size(): number {
    return (this.pairs.at(-1) ?? this.values[0])?.size ?? 1;
  }

  /** Without `adds`, a key that is not known gives -1. */
  numberRows(keys: Column[], length: number, adds: boolean): Int32Array {
    const [numbers = new Int32Array(length), ...others] = keys.map((column, at) => {
      const type = this.types[at];
      return this.values[at].numberAll(isPrimitive(type) ? column : Array.from(column, keyMakerOf(type)), adds);
    });
    others.forEach((next, at) => {
      const pairs = this.pairs[at];
      for (let row = 0; row < length; row++)
        numbers[row] = pairs.numberOf(numbers[row], next[row], adds ? pairs.size : -1);
    });
    return numbers;
  }
}
