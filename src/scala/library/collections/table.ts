// Mutable maps and sets, and the sorted ones. Entries are kept as they came, and put in order when they are read.
import type { Ordering } from '../ordering.ts';
import { equal, hash, hashCode } from '../values.ts';
import type { Entry, Store } from './store.ts';

const LOAD_FACTOR = 0.75;

const folded = (code: number): number => code ^ (code >>> 16);
/** The buckets that Scala's hash tables take for so many entries. */
export const bucketsFor = (count: number): number =>
  2 ** (32 - Math.clz32(Math.max(Math.floor((count + 1) / LOAD_FACTOR) - 1, 4)));

export class Table implements Store {
  private readonly byKey = new Map<unknown, Entry>();
  /** JavaScript finds objects by identity, so each is first traded for the equal one that is in the table. */
  private readonly objects = new Map<number, unknown[]>();

  /** `prefix` is Hash, Java, LinkedHash, List or Tree. A table that `isCopied` is never changed. */
  constructor(
    readonly prefix: string,
    private readonly ordering?: Ordering,
    private readonly isCopied = false,
    private buckets = 16,
  ) {}

  get size(): number {
    return this.byKey.size;
  }

  get(key: unknown): Entry | undefined {
    return this.byKey.get(this.held(key));
  }

  put(entry: Entry): Table {
    return (this.isCopied ? this.holding([...this.byKey.values()]) : this).add(entry);
  }

  remove(given: unknown): Table {
    const table = this.isCopied ? this.holding([...this.byKey.values()]) : this;
    table.byKey.delete(table.held(given));
    return table;
  }

  entries(): Entry[] {
    const { prefix, ordering, buckets } = this;
    const all = [...this.byKey.values()];
    if (ordering) return all.sort(([a], [b]) => ordering.compare(a, b));
    if (prefix !== 'Hash' && prefix !== 'Java') return all;
    const coded = all.map((entry) => ({
      entry,
      code: folded(prefix === 'Java' ? hashCode(entry[0]) : hash(entry[0])),
    }));
    // Within a bucket Scala sorts by hash, and Java keeps the order of arrival.
    coded.sort(
      (a, b) => (a.code & (buckets - 1)) - (b.code & (buckets - 1)) || (prefix === 'Java' ? 0 : a.code - b.code),
    );
    return coded.map(({ entry }) => entry);
  }

  holding(entries: readonly Entry[], buckets?: number): Table {
    return entries.reduce(
      (table, entry) => table.add(entry),
      new Table(this.prefix, this.ordering, this.isCopied, buckets),
    );
  }

  protected add(entry: Entry): this {
    const [key] = entry;
    const limit = Math.floor(this.buckets * LOAD_FACTOR);
    const held = this.held(key);
    if (this.prefix === 'Java' ? this.size >= limit && !this.byKey.has(held) : this.size + 1 >= limit)
      this.buckets *= 2;
    if (typeof key === 'object' && key !== null && held === key && !this.byKey.has(key))
      this.objects.set(hash(key), [...(this.objects.get(hash(key)) ?? []), key]);
    this.byKey.set(held, entry);
    return this;
  }

  private held(key: unknown): unknown {
    return typeof key === 'object' && key !== null
      ? (this.objects.get(hash(key))?.find((each) => equal(each, key)) ?? key)
      : key;
  }
}
