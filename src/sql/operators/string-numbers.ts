import { withRoom } from '../../rdd/records/column.ts';

/** Rows are looked up this many at a time, so that what was fetched for them is still in the processor's cache. */
export const LOOKAHEAD = 256;

/** An entry is its number, its length and then its code units, two to a word. */
const entrySize = (length: number): number => 2 + ((length + 1) >> 1);

/**
 * Numbers many strings, by open addressing. It keeps copies side by side, since following a string to its characters
 * is two or three waits for memory.
 */
export class StringNumbers {
  /** Two words a slot: the hash, and where its entry starts, or 0 where the slot is free. */
  private slots = new Int32Array(2 ** 15);
  private entries: Int32Array = new Int32Array(2 ** 16);
  private used = 1;
  private size = 0;
  private staged: Int32Array = new Int32Array(0);
  private readonly starts = new Int32Array(LOOKAHEAD);
  private readonly hashes = new Int32Array(LOOKAHEAD);
  /** Keeps the compiler from dropping the reads that only fill the cache. */
  fetched = 0;

  /** Readies the strings among up to `LOOKAHEAD` values for `numberOf`. */
  stage(values: readonly unknown[], from: number, count: number): void {
    const { starts, hashes, slots, entries } = this;
    for (let index = 0, end = 0; index < count; index++) {
      const text = values[from + index];
      if (typeof text !== 'string') continue;
      const { length } = text;
      const staged = (this.staged = withRoom(this.staged, end + entrySize(length)));
      let hash = length;
      starts[index] = end++;
      staged[end++] = length;
      for (let at = 0; at < length; at += 2) {
        const word = text.charCodeAt(at) | (at + 1 < length ? text.charCodeAt(at + 1) << 16 : 0);
        hash = Math.imul(hash ^ (staged[end++] = word), 0x9e3779b1);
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
