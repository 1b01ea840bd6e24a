// Scala's immutable maps and sets: up to four entries in the order given, and beyond that a hash trie.
import { equal, hash } from '../values.ts';
import type { Entry, Store } from './store.ts';

const SMALLEST_TRIE = 5;
const BITS = 5;

export class SmallStore implements Store {
  constructor(private readonly all: Entry[] = []) {}

  get size(): number {
    return this.all.length;
  }

  get prefix(): string {
    return '';
  }

  get(key: unknown): Entry | undefined {
    return this.all.find((entry) => equal(entry[0], key));
  }

  put(entry: Entry): Store {
    const at = this.all.findIndex(([key]) => equal(key, entry[0]));
    if (at >= 0) return new SmallStore(this.all.with(at, entry));
    return this.size + 1 < SMALLEST_TRIE
      ? new SmallStore([...this.all, entry])
      : new Trie().holding([...this.all, entry]);
  }

  remove(key: unknown): Store {
    return new SmallStore(this.all.filter((entry) => !equal(entry[0], key)));
  }

  entries(): Entry[] {
    return this.all;
  }

  holding(entries: readonly Entry[]): Store {
    return entries.reduce<Store>((store, entry) => store.put(entry), new SmallStore());
  }
}

/** `slots` has an entry or a node for each bit of `bitmap`. Once the hash is used up, it is a plain list. */
interface Node {
  bitmap: number;
  slots: (Entry | Node)[];
}

const EMPTY: Node = { bitmap: 0, slots: [] };

function spread(key: unknown): number {
  let code = hash(key);
  code = (code + ~(code << 9)) | 0;
  code ^= code >>> 14;
  code = (code + (code << 4)) | 0;
  return code ^ (code >>> 10);
}

function bitCount(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

const bitOf = (code: number, shift: number): number => 1 << ((code >>> shift) & 31);

/** The node with `entry` under its key, or with nothing there if `entry` is undefined. */
function changed({ bitmap, slots }: Node, key: unknown, code: number, shift: number, entry: Entry | undefined): Node {
  if (shift >= 32)
    return { bitmap, slots: [...slots.filter((slot) => !equal((slot as Entry)[0], key)), ...(entry ? [entry] : [])] };
  const bit = bitOf(code, shift);
  const at = bitCount(bitmap & (bit - 1));
  if (!(bitmap & bit))
    return entry ? { bitmap: bitmap | bit, slots: slots.toSpliced(at, 0, entry) } : { bitmap, slots };
  const slot = slots[at];
  if (Array.isArray(slot) && equal(slot[0], key))
    return entry ? { bitmap, slots: slots.with(at, entry) } : { bitmap: bitmap ^ bit, slots: slots.toSpliced(at, 1) };
  const below = Array.isArray(slot) ? changed(EMPTY, slot[0], spread(slot[0]), shift + BITS, slot) : slot;
  const next = changed(below, key, code, shift + BITS, entry);
  return {
    bitmap,
    slots: slots.with(at, next.slots.length === 1 && Array.isArray(next.slots[0]) ? next.slots[0] : next),
  };
}

/** A node's own entries come before those of the nodes under it. */
function collect({ slots }: Node, into: Entry[]): Entry[] {
  for (const slot of slots) if (Array.isArray(slot)) into.push(slot);
  for (const slot of slots) if (!Array.isArray(slot)) collect(slot, into);
  return into;
}

export class Trie implements Store {
  constructor(
    private readonly root = EMPTY,
    readonly size = 0,
  ) {}

  get prefix(): string {
    return 'Hash';
  }

  get(key: unknown, code = spread(key)): Entry | undefined {
    let node = this.root;
    for (let shift = 0; shift < 32; shift += BITS) {
      const bit = bitOf(code, shift);
      if (!(node.bitmap & bit)) return undefined;
      const slot = node.slots[bitCount(node.bitmap & (bit - 1))];
      if (Array.isArray(slot)) return equal(slot[0], key) ? slot : undefined;
      node = slot;
    }
    return (node.slots as Entry[]).find((entry) => equal(entry[0], key));
  }

  put(entry: Entry): Trie {
    const [key] = entry;
    const code = spread(key);
    return new Trie(changed(this.root, key, code, 0, entry), this.size + Number(!this.get(key, code)));
  }

  remove(key: unknown): Trie {
    return this.get(key) ? new Trie(changed(this.root, key, spread(key), 0, undefined), this.size - 1) : this;
  }

  entries(): Entry[] {
    return collect(this.root, []);
  }

  holding(entries: readonly Entry[]): Trie {
    return entries.reduce((trie, entry) => trie.put(entry), new Trie());
  }
}
