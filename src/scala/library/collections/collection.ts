// The operations of every collection, written once over an array of its items.
import { finalizeHash, mix, mixLast } from '../../../engine/random/murmur3.ts';
import { PREVIEW, preview } from '../../../rdd/records/preview.ts';
import { raise } from '../exceptions.ts';
import { None, Some, type Fn, type Option, type PartialFunction } from '../option.ts';
import { ByLessThan, type Numeric, type Ordering } from '../ordering.ts';
import { equal, hash, hashCode, show } from '../values.ts';

type Items = Iterable<unknown>;
type Test = Fn<boolean>;

/** Makes the collections that this file cannot import, since they extend it. index.ts fills it in. */
export const make = {} as {
  seq(kind: string, items: unknown[]): Collection;
  iterator(items: Items): Collection;
  /** Numbers the distinct keys, and gives the items of each. */
  groups(items: readonly unknown[], keyOf: Fn): [unknown, unknown[]][];
  map(kind: string, entries: unknown[][]): Collection;
};

export const itemsOf = (items: Items): readonly unknown[] => (items instanceof Collection ? items.items : [...items]);

const PREVIEWED = 12;

export abstract class Collection {
  /** In order. Nobody but a mutable collection itself changes this array. */
  abstract readonly items: readonly unknown[];
  /** What it prints before its bracket. */
  abstract readonly kind: string;

  /** The same kind of collection, with items of any type. */
  abstract of(items: unknown[]): Collection;

  /** The same kind, with some of its own items. A string gives a string. */
  like(items: unknown[]): unknown {
    return this.of(items);
  }

  [Symbol.iterator](): Iterator<unknown> {
    return this.items[Symbol.iterator]();
  }

  size(): number {
    return this.items.length;
  }

  isEmpty(): boolean {
    return this.size() === 0;
  }

  head(): unknown {
    return this.isEmpty() ? raise('NoSuchElementException', `head of empty ${this.noun}`) : this.items[0];
  }

  last(): unknown {
    return this.isEmpty() ? raise('NoSuchElementException', `last of empty ${this.noun}`) : this.items.at(-1);
  }

  tail(): unknown {
    return this.isEmpty() ? raise('UnsupportedOperationException', `tail of empty ${this.noun}`) : this.drop(1);
  }

  init(): unknown {
    return this.isEmpty() ? raise('UnsupportedOperationException', `init of empty ${this.noun}`) : this.dropRight(1);
  }

  /** Runs a method that needs an item, if there is one. */
  ifAny(method: 'head' | 'last' | 'reduce' | 'max' | 'min' | 'maxBy' | 'minBy', ...args: unknown[]): Option {
    const all = make.seq('Vector', [...this.items]);
    return all.isEmpty() ? None : new Some((all[method] as Fn)(...args));
  }

  foreach(f: Fn): void {
    for (const item of this) f(item);
  }

  map(f: Fn): Collection {
    const { items } = this;
    const mapped = new Array<unknown>(items.length);
    for (let at = 0; at < mapped.length; at++) mapped[at] = f(items[at]);
    return this.of(mapped);
  }

  flatMap(f: Fn<Items>): Collection {
    const all: unknown[] = [];
    for (const item of this.items) for (const each of f(item)) all.push(each);
    return this.of(all);
  }

  collect(f: PartialFunction): Collection {
    return this.flatMap((item) => (f.isDefinedAt(item) ? [f(item)] : []));
  }

  filter(holds: Test): unknown {
    return this.like(this.items.filter((item) => holds(item)));
  }

  filterNot(holds: Test): unknown {
    return this.filter((item) => !holds(item));
  }

  /** Each item is tested only when its turn comes, as a `for` with a guard expects. */
  withFilter(holds: Test): object {
    const flatMap = (f: Fn<Items>): Collection => this.flatMap((item) => (holds(item) ? f(item) : []));
    return {
      flatMap,
      map: (f: Fn) => flatMap((item) => [f(item)]),
      withFilter: (also: Test) => this.withFilter((item) => holds(item) && also(item)),
      foreach: (f: Fn) => this.foreach((item) => holds(item) && f(item)),
      [Symbol.iterator]: () => (make.iterator(this).filter(holds) as Collection)[Symbol.iterator](),
    };
  }

  partition(holds: Test): unknown[] {
    const sides: unknown[][] = [[], []];
    for (const item of this.items) sides[holds(item) ? 0 : 1].push(item);
    return sides.map((side) => this.like(side));
  }

  slice(from: number, until: number): unknown {
    return this.like(this.items.slice(Math.max(from, 0), Math.max(until, 0)));
  }

  take(count: number): unknown {
    return this.slice(0, count);
  }

  drop(count: number): unknown {
    return this.slice(count, Infinity);
  }

  takeRight(count: number): unknown {
    return this.drop(this.size() - count);
  }

  dropRight(count: number): unknown {
    return this.take(this.size() - count);
  }

  splitAt(count: number): unknown[] {
    const { items } = this;
    return [items.slice(0, Math.max(count, 0)), items.slice(Math.max(count, 0))].map((side) => this.like(side));
  }

  span(holds: Test): unknown[] {
    const { items } = this;
    const end = items.findIndex((item) => !holds(item));
    return (end < 0 ? [[...items], []] : [items.slice(0, end), items.slice(end)]).map((side) => this.like(side));
  }

  takeWhile(holds: Test): unknown {
    return this.span(holds)[0];
  }

  dropWhile(holds: Test): unknown {
    return this.span(holds)[1];
  }

  sliding(size: number, step = 1): Collection {
    if (size < 1 || step < 1)
      raise('IllegalArgumentException', `requirement failed: size=${size} and step=${step}, but both must be positive`);
    const { items } = this;
    const windows: unknown[] = [];
    for (let start = 0; start < items.length && (start === 0 || start - step + size < items.length); start += step)
      windows.push(this.part(items.slice(start, start + size)));
    return make.iterator(windows);
  }

  concat(others: Items): Collection {
    return this.of(this.items.concat(itemsOf(others)));
  }

  zip(others: Items): Collection {
    const theirs = others[Symbol.iterator]();
    const pairs: unknown[] = [];
    for (const item of this) {
      const { done, value } = theirs.next();
      if (done) break;
      pairs.push([item, value]);
    }
    return this.of(pairs);
  }

  zipAll(others: Items, ownFiller: unknown, theirFiller: unknown): Collection {
    const [own, theirs] = [this.items, itemsOf(others)];
    const pair = (_: unknown, at: number): unknown[] => [
      at < own.length ? own[at] : ownFiller,
      at < theirs.length ? theirs[at] : theirFiller,
    ];
    return this.of(Array.from({ length: Math.max(own.length, theirs.length) }, pair));
  }

  zipWithIndex(): Collection {
    let index = 0;
    return this.map((item) => [item, index++]);
  }

  unzip(width: number): Collection[] {
    return Array.from({ length: width }, (_, at) => this.map((tuple) => (tuple as unknown[])[at]));
  }

  transpose(): Collection {
    const rows = this.items.map((row) => itemsOf(row as Items));
    if (rows.some(({ length }) => length !== rows[0].length))
      raise('IllegalArgumentException', 'transpose requires all collections have the same size');
    return this.of((rows[0] ?? []).map((_, at) => this.of(rows.map((row) => row[at]))));
  }

  groupBy(keyOf: Fn): Collection {
    return make.map(
      'HashMap',
      make.groups(this.items, keyOf).map(([key, items]) => [key, this.like(items)]),
    );
  }

  grouped(size: number): Collection {
    return this.sliding(size, size);
  }

  groupMap(keyOf: Fn, f: Fn, reduce?: Fn): Collection {
    const groups = make
      .groups(this.items, keyOf)
      .map(([key, items]) => [key, this.of(items.map((item) => f(item)))] as const);
    return make.map(
      'Map',
      groups.map(([key, values]) => [key, reduce ? values.reduce(reduce) : values]),
    );
  }

  find(holds: Test): Option {
    for (const item of this) if (holds(item)) return new Some(item);
    return None;
  }

  exists(holds: Test): boolean {
    return this.find(holds).isDefined;
  }

  forall(holds: Test): boolean {
    return !this.exists((item) => !holds(item));
  }

  contains(wanted: unknown): boolean {
    return this.exists((item) => equal(item, wanted));
  }

  count(holds: Test): number {
    return this.foldLeft(0, (sum, item) => (holds(item) ? (sum as number) + 1 : sum)) as number;
  }

  foldLeft(zero: unknown, f: Fn): unknown {
    let result = zero;
    for (const item of this) result = f(result, item);
    return result;
  }

  foldRight(zero: unknown, f: Fn): unknown {
    return this.items.reduceRight((result, item) => f(item, result), zero);
  }

  reduce(f: Fn, name = 'reduceLeft'): unknown {
    return this.someItems(name).reduce((result, item) => f(result, item));
  }

  reduceRight(f: Fn): unknown {
    return this.someItems('reduceRight').reduceRight((result, item) => f(item, result));
  }

  scanLeft(zero: unknown, f: Fn): Collection {
    let result = zero;
    return this.of([zero, ...this.items.map((item) => (result = f(result, item)))]);
  }

  scanRight(zero: unknown, f: Fn): Collection {
    let result = zero;
    return this.of([zero, ...this.items.toReversed().map((item) => (result = f(item, result)))].reverse());
  }

  sum({ fromInt, plus }: Numeric<unknown>): unknown {
    return this.foldLeft(fromInt(0), plus);
  }

  product({ fromInt, times }: Numeric<unknown>): unknown {
    return this.foldLeft(fromInt(1), times);
  }

  max(ordering: Ordering): unknown {
    return this.reduce((a, b) => (ordering.compare(a, b) >= 0 ? a : b), 'max');
  }

  min(ordering: Ordering): unknown {
    return this.reduce((a, b) => (ordering.compare(a, b) <= 0 ? a : b), 'min');
  }

  maxBy(key: Fn, ordering: Ordering, name = 'maxBy'): unknown {
    const keyed = this.someItems(name).map((item) => [key(item), item]);
    return keyed.reduce((best, next) => (ordering.compare(next[0], best[0]) > 0 ? next : best))[1];
  }

  minBy(key: Fn, ordering: Ordering): unknown {
    return this.maxBy(key, ordering.reverse(), 'minBy');
  }

  sorted(ordering: Ordering): unknown {
    return this.like(this.items.toSorted((a, b) => ordering.compare(a, b)));
  }

  sortBy(key: Fn, ordering: Ordering): unknown {
    const keyed = this.items.map((item) => [key(item), item]);
    return this.like(keyed.sort((a, b) => ordering.compare(a[0], b[0])).map(([, item]) => item));
  }

  sortWith(isLess: Test): unknown {
    return this.sorted(new ByLessThan(isLess));
  }

  distinctBy(key: Fn): unknown {
    return this.like(make.groups(this.items, key).map(([, [first]]) => first));
  }

  mkString(separator = '', start = '', end = ''): string {
    return start + this.items.map(show).join(separator) + end;
  }

  toString(): string {
    return this.mkString(', ', `${this.kind}(`, ')');
  }

  [PREVIEW](): string {
    const shown = this.items.slice(0, PREVIEWED).map((item) => this.previewOf(item));
    return `${this.kind}(${[...shown, ...(this.size() > PREVIEWED ? ['…'] : [])].join(', ')})`;
  }

  protected previewOf(item: unknown): string {
    return preview(item);
  }

  /** A window or a group of its items. */
  protected part(items: unknown[]): unknown {
    return this.like(items);
  }

  /** The hash of a set or a map, in which order does not count. */
  protected unorderedHash(seed: string): number {
    let [sum, either, product] = [0, 0, 1];
    for (const each of this.items.map(hash))
      [sum, either, product] = [(sum + each) | 0, either ^ each, Math.imul(product, each | 1)];
    return finalizeHash(mixLast(mix(mix(hashCode(seed), sum), either), product), this.size());
  }

  private get noun(): string {
    return this.kind === 'List' || this.kind === 'Array' ? this.kind.toLowerCase() : this.kind;
  }

  private someItems(name: string): readonly unknown[] {
    const { items } = this;
    return items.length > 0 ? items : raise('UnsupportedOperationException', `empty.${name}`);
  }
}
