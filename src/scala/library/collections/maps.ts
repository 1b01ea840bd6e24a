// Maps and sets, mutable or not, over any store.
import { preview } from '../../../rdd/records/preview.ts';
import { raise } from '../exceptions.ts';
import { None, Some, type Fn, type Option } from '../option.ts';
import type { Ordering } from '../ordering.ts';
import { equal, show } from '../values.ts';
import { Collection, itemsOf } from './collection.ts';
import { List, seqOf } from './sequences.ts';
import type { Entry, Store } from './store.ts';
import { bucketsFor, Table } from './table.ts';
import { SmallStore, Trie } from './trie.ts';
import { ViewStore } from './view-store.ts';

type Items = Iterable<unknown>;

abstract class Keyed extends Collection {
  constructor(
    protected store: Store,
    readonly isMutable: boolean,
  ) {
    super();
  }

  protected abstract entryOf(item: unknown): Entry;
  protected abstract over(store: Store): this;

  override size(): number {
    return this.store.size;
  }

  override like(items: unknown[]): this {
    return this.over(this.store.holding(items.map((item) => this.entryOf(item))));
  }

  override contains(key: unknown): boolean {
    return this.store.get(key) !== undefined;
  }

  addAll(items: Items): this {
    for (const item of items === this ? this.items : items) this.store = this.store.put(this.entryOf(item));
    return this;
  }

  subtractAll(keys: Items): this {
    for (const key of itemsOf(keys)) this.store = this.store.remove(key);
    return this;
  }

  clone(): this {
    return this.isMutable ? this.like([...this.items]) : this.over(this.store);
  }

  override concat(items: Items): this {
    return this.clone().addAll(items);
  }

  removedAll(keys: Items): this {
    return this.clone().subtractAll(keys);
  }

  filterInPlace(holds: Fn<boolean>): this {
    return this.subtractAll(this.items.filter((item) => !holds(item)).map((item) => this.entryOf(item)[0]));
  }

  clear(): void {
    this.filterInPlace(() => false);
  }
}

export class ScalaSet extends Keyed {
  get kind(): string {
    return `${this.store.prefix === 'Keys' ? '' : this.store.prefix}Set`;
  }

  get items(): unknown[] {
    return this.store.entries().map(([key]) => key);
  }

  protected entryOf(item: unknown): Entry {
    return [item, true];
  }

  protected over(store: Store): this {
    return new ScalaSet(store, this.isMutable) as this;
  }

  of(items: unknown[]): ScalaSet {
    return this.store.prefix === 'Keys' ? setOf('Set', items) : this.like(items);
  }

  add(item: unknown): boolean {
    const { size } = this.store;
    this.store = this.store.put([item, true]);
    return this.store.size > size;
  }

  remove(item: unknown): boolean {
    return this.contains(item) && Boolean(this.subtractAll([item]));
  }

  subsetOf(other: ScalaSet): boolean {
    return this.forall((item) => other.contains(item));
  }

  equals(other: unknown): boolean {
    return other instanceof ScalaSet && other.size() === this.size() && this.subsetOf(other);
  }

  hashCode(): number {
    return this.unorderedHash('Set');
  }

  override toString(): string {
    return this.store.prefix === 'Java' ? this.mkString(', ', '[', ']') : super.toString();
  }
}

export class ScalaMap extends Keyed {
  private fallback: Fn | { constant: unknown } | undefined;

  get kind(): string {
    return `${this.fallback ? '' : this.store.prefix}Map`;
  }

  get items(): Entry[] {
    return this.store.entries();
  }

  protected entryOf(item: unknown): Entry {
    return item as Entry;
  }

  protected over(store: Store): this {
    return Object.assign(new ScalaMap(store, this.isMutable), { fallback: this.fallback }) as this;
  }

  /** What is made of a map's entries is a map again only where the typer knows that they are pairs; see `pairs`. */
  of(items: unknown[]): Collection {
    return seqOf(this.isMutable ? 'ArrayBuffer' : 'List', items);
  }

  pairs(method: 'map' | 'flatMap' | 'collect', f: never): ScalaMap {
    return new ScalaMap(this.store.holding(this[method](f).items as Entry[]), this.isMutable);
  }

  get(key: unknown): Option {
    const entry = this.store.get(key);
    return entry ? new Some(entry[1]) : None;
  }

  getOrElse(key: unknown, otherwise: Fn): unknown {
    const entry = this.store.get(key);
    return entry ? entry[1] : otherwise();
  }

  apply(key: unknown): unknown {
    const [entry, { fallback }] = [this.store.get(key), this];
    if (entry) return entry[1];
    if (!fallback) return raise('NoSuchElementException', `key not found: ${show(key)}`);
    return typeof fallback === 'function' ? fallback(key) : fallback.constant;
  }

  withDefault(fallback: Fn | { constant: unknown }): ScalaMap {
    return Object.assign(this.over(this.store), { fallback });
  }

  update(key: unknown, value: unknown): void {
    this.store = this.store.put([key, value]);
  }

  put(key: unknown, value: unknown): Option {
    const old = this.get(key);
    this.update(key, value);
    return old;
  }

  remove(key: unknown): Option {
    const old = this.get(key);
    this.store = this.store.remove(key);
    return old;
  }

  getOrElseUpdate(key: unknown, compute: Fn): unknown {
    return this.getOrElse(key, () => {
      const value = compute();
      this.update(key, value);
      return value;
    });
  }

  keySet(): ScalaSet {
    const { prefix } = this.store;
    return new ScalaSet(new Table(prefix === 'Tree' ? prefix : 'Keys', undefined, true).holding(this.items), false);
  }

  values(): Collection {
    return seqOf(
      'Iterable',
      this.items.map(([, value]) => value),
    );
  }

  /** What `view`, `mapValues` and `filterKeys` give. */
  view(keeps: Fn<boolean> = () => true, change: Fn = (value) => value): ScalaMap {
    return new ScalaMap(new ViewStore(this.store, keeps, change), false);
  }

  /** A view that has called its functions for the last time. */
  computed(): ScalaMap {
    return this.over(this.store.holding(this.items));
  }

  equals(other: unknown): boolean {
    return (
      other instanceof ScalaMap &&
      other.size() === this.size() &&
      this.items.every(([key, value]) => other.get(key).exists((each) => equal(each, value)))
    );
  }

  hashCode(): number {
    return this.unorderedHash('Map');
  }

  override mkString(separator = '', start = '', end = '', arrow = ' -> '): string {
    return start + this.items.map((entry) => entry.map(show).join(arrow)).join(separator) + end;
  }

  override toString(): string {
    const { prefix } = this.store;
    return prefix === 'View'
      ? 'MapView(<not computed>)'
      : prefix === 'Java'
        ? this.mkString(', ', '{', '}', '=')
        : super.toString();
  }

  protected override previewOf(entry: unknown): string {
    return (entry as Entry).map(preview).join(' -> ');
  }
}

/** A hash table is sized for its items only if they need no counting, and its size decides its order. */
const knowsSize = (items: Items): boolean => !(items instanceof List);

/** `kind` is a class's name, with `mutable.` or `java.` before it. */
function storeOf(kind: string, source: Items, entries: readonly Entry[], ordering?: Ordering): Store {
  const [, family, prefix] = /^(?:(\w+)\.)?(\w*?)(?:Map|Set)$/.exec(kind) as string[];
  if (ordering) return new Table('Tree', ordering, !family).holding(entries);
  if (prefix === 'List' || prefix === 'LinkedHash') return new Table(prefix, undefined, !family).holding(entries);
  if (family === 'java') return new Table('Java').holding(entries);
  if (family)
    return new Table('Hash').holding(
      entries,
      entries.length > 0 && knowsSize(source) ? bucketsFor(entries.length) : undefined,
    );
  return (prefix ? new Trie() : new SmallStore()).holding(entries);
}

export const mapOf = (kind: string, entries: Items, ordering?: Ordering): ScalaMap =>
  new ScalaMap(storeOf(kind, entries, itemsOf(entries) as Entry[], ordering), kind.includes('.'));

export const setOf = (kind: string, items: Items, ordering?: Ordering): ScalaSet =>
  new ScalaSet(
    storeOf(
      kind,
      items,
      itemsOf(items).map((item): Entry => [item, true]),
      ordering,
    ),
    kind.includes('.'),
  );

const isPlain = (items: Collection): boolean =>
  items instanceof Keyed && !items.isMutable && !/^View|^Set$/.test(items.kind);
export const toMap = (items: Collection): Collection =>
  items instanceof ScalaMap && isPlain(items) ? items : mapOf('Map', items);
export const toSet = (items: Collection): Collection =>
  items instanceof ScalaSet && isPlain(items) ? items : setOf('Set', items);

const converted = (entries: Items, key?: Fn, value?: Fn): Entry[] =>
  Array.from(entries as Iterable<Entry>, ([a, b]) => [key ? key(a) : a, value ? value(b) : b]);
export const mapFrom = (entries: Items, key?: Fn, value?: Fn): ScalaMap => mapOf('Map', converted(entries, key, value));
export const nativeMap = (entries: Items, key?: Fn, value?: Fn): Map<unknown, unknown> =>
  new Map(converted(entries, key, value));

export function groupsOf(items: readonly unknown[], keyOf: Fn): [unknown, unknown[]][] {
  const table = new Table('LinkedHash');
  for (const item of items) {
    const key = keyOf(item);
    const group = table.get(key)?.[1] as unknown[] | undefined;
    if (group) group.push(item);
    else table.put([key, [item]]);
  }
  return table.entries() as [unknown, unknown[]][];
}
