import { viewOf } from '../../engine/files/bytes.ts';
import { withRoom } from '../../rdd/records/column.ts';
import type { Texts } from '../columns/texts.ts';

/** Rows are looked up this many at a time, so that what was fetched for them is still in the processor's cache. */
export const LOOKAHEAD = 256;

/** An entry is its number, its length and then its bytes, four to a word. */
const entrySize = (length: number): number => 2 + ((length + 3) >> 2);

/** Numbers strings, by open addressing. It keeps copies of their bytes side by side. */
export class StringNumbers {
  /** Two words a slot: the hash, and where its entry starts, or 0 where the slot is free. */
  private slots = new Int32Array(2 ** 6);
  private entries: Int32Array = new Int32Array(8);
  private used = 1;
  private size = 0;
  private staged: Int32Array = new Int32Array(0);
  private readonly starts = new Int32Array(LOOKAHEAD);
  private readonly hashes = new Int32Array(LOOKAHEAD);
  /** Keeps the compiler from dropping the reads that only fill the cache. */
  fetched = 0;

  /** Readies up to `LOOKAHEAD` strings for `numberOf`. */
  stage({ bytes, offsets }: Texts, from: number, count: number): void {
    const [{ starts, hashes, slots, entries }, view] = [this, viewOf(bytes)];
    const staged = (this.staged = withRoom(this.staged, 3 * count + ((offsets[from + count] - offsets[from]) >> 2)));
    for (let index = 0, filled = 0; index < count; index++) {
      const end = offsets[from + index + 1];
      let at = offsets[from + index];
      let hash = end - at;
      starts[index] = filled++;
      staged[filled++] = hash;
      for (; at < end; at += 4) {
        let word = 0;
        if (at + 4 <= end) word = view.getInt32(at, true);
        else if (at + 4 <= bytes.length) word = view.getInt32(at, true) & ((1 << (8 * (end - at))) - 1);
        else for (let last = end - 1; last >= at; last--) word = (word << 8) | bytes[last];
        hash = Math.imul(hash ^ (staged[filled++] = word), 0x9e3779b1);
        hash ^= hash >>> 15;
      }
      hashes[index] = hash;
    }
    // With no branch between them, the processor waits for many of these reads at once.
    for (let index = 0; index < count; index++)
      this.fetched ^= entries[slots[((hashes[index] << 1) & (slots.length - 1)) + 1] + 2];
  }

  /** The number of a staged string. Gives a new one the number `fresh`, unless that is -1. */
  numberOf(index: number, fresh: number): number {
    const { slots, entries, staged } = this;
    const hash = this.hashes[index];
    const start = this.starts[index];
    const size = entrySize(staged[start + 1]);
    let slot = (hash << 1) & (slots.length - 1);
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & (slots.length - 1)) {
      if (slots[slot] !== hash) continue;
      const entry = slots[slot + 1];
      let at = 1;
      while (at < size && entries[entry + at] === staged[start + at]) at++;
      if (at === size) return entries[entry];
    }
    if (fresh >= 0) this.insert(slot, hash, start, size, fresh);
    return fresh;
  }

  private insert(slot: number, hash: number, start: number, size: number, number: number): void {
    const { slots, staged, used } = this;
    const entries = (this.entries = withRoom(this.entries, used + size + 2));
    entries[used] = number;
    for (let at = 1; at < size; at++) entries[used + at] = staged[start + at];
    slots[slot] = hash;
    slots[slot + 1] = used;
    this.used += size;
    if (4 * ++this.size > slots.length) this.grow();
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(4 * old.length));
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from] << 1) & (slots.length - 1);
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}
