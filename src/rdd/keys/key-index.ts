import { ColumnBuilder, type RecordColumn } from '../records/column.ts';
import { keysEqual } from './equality.ts';
import { hashCode } from './hash.ts';

/** 2³² over the golden ratio. Multiplying by it spreads hashes that differ little, as consecutive integers do. */
const SPREAD = 0x9e3779b9 | 0;

/** Numbers distinct keys from 0, in the order they first appear. An open-addressing table in one typed array. */
export class KeyIndex {
  readonly keys = new ColumnBuilder();
  /** Two words a slot: the key's hash, and its number plus one, or 0 where the slot is free. */
  private slots = new Int32Array(32);
  private shift = 28;
  /** An integer is its own hash, so among integers equal hashes settle it without a look at the key. */
  private hasOnlyIntegers = true;

  add(key: unknown): number {
    const isInteger = typeof key === 'number' && (key | 0) === key;
    if (!isInteger) this.hasOnlyIntegers = false;
    const hash = isInteger ? key | 0 : hashCode(key);
    const { slots } = this;
    const mask = slots.length - 1;
    for (let at = (Math.imul(hash, SPREAD) >>> this.shift) << 1; ; at = (at + 2) & mask) {
      const id = slots[at + 1] - 1;
      if (id < 0) return this.insert(at, hash, key);
      if (slots[at] === hash && (this.hasOnlyIntegers || keysEqual(this.keys.get(id), key))) return id;
    }
  }

  addAll(keys: RecordColumn): Int32Array {
    const ids = new Int32Array(keys.length);
    for (let row = 0; row < ids.length; row++) ids[row] = this.add(keys[row]);
    return ids;
  }

  private insert(at: number, hash: number, key: unknown): number {
    const id = this.keys.length;
    this.keys.push(key);
    this.slots[at] = hash;
    this.slots[at + 1] = id + 1;
    if (id * 4 > this.slots.length) this.grow();
    return id;
  }

  private grow(): void {
    const old = this.slots;
    const doublings = old.length < 2 ** 20 ? 2 : 1;
    const slots = (this.slots = new Int32Array(old.length << doublings));
    const shift = (this.shift -= doublings);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let at = (Math.imul(old[from], SPREAD) >>> shift) << 1;
      while (slots[at + 1] !== 0) at = (at + 2) & (slots.length - 1);
      slots[at] = old[from];
      slots[at + 1] = old[from + 1];
    }
  }
}
