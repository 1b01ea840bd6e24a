// The kinds of sequence. All but lists, ranges and strings are one class, which only the typer tells apart.
import { raise } from '../exceptions.ts';
import type { Fn } from '../option.ts';
import { defaultText, identityHash } from '../values.ts';
import { itemsOf, make, type Collection } from './collection.ts';
import { Sequence } from './sequence.ts';

export class Seq extends Sequence {
  constructor(
    readonly kind: string,
    readonly items: unknown[],
  ) {
    super();
  }

  get className(): string {
    return this.kind === 'Array' ? '[Ljava.lang.Object;' : 'java.lang.Object';
  }

  /** `Seq` is how the values of a group print, and `Iterable` those of a map. What is made from them is a list. */
  of(items: unknown[]): Collection {
    const { kind } = this;
    return kind === 'Seq' || kind === 'Iterable' || kind.endsWith('ValueSet') ? new List(items) : new Seq(kind, items);
  }

  update(index: number, item: unknown): void {
    this.items[this.checked(index)] = item;
  }

  addOne(item: unknown): this {
    this.items.push(item);
    return this;
  }

  addAll(others: Iterable<unknown>): this {
    for (const item of others === this ? [...others] : others) this.items.push(item);
    return this;
  }

  insertAll(index: number, others: Iterable<unknown>): this {
    this.items.splice(this.checked(index, this.size() + 1), 0, ...others);
    return this;
  }

  remove(index: number, count = 1): unknown {
    return this.items.splice(this.checked(index), count)[0];
  }

  subtractAll(others: Iterable<unknown>): this {
    for (const item of itemsOf(others).slice()) {
      const at = this.indexOf(item);
      if (at >= 0) this.remove(at);
    }
    return this;
  }

  /** A queue's or a stack's first item. */
  takeFirst(): unknown {
    return this.isEmpty() ? raise('NoSuchElementException', 'empty collection') : this.items.shift();
  }

  /** Changes it to hold what a method of it gives. */
  inPlace(method: 'drop' | 'dropRight' | 'filter' | 'sorted', argument: never): this {
    const { items } = this[method](argument) as Collection;
    this.clear();
    return this.addAll(items);
  }

  clear(): void {
    this.items.length = 0;
  }

  override equals(other: unknown): boolean {
    return this.kind === 'Array' ? this === other : super.equals(other);
  }

  override hashCode(): number {
    return this.kind === 'Array' ? identityHash(this) : super.hashCode();
  }

  override toString(): string {
    return this.kind === 'Array'
      ? defaultText(this)
      : this.kind === 'ArrayList'
        ? this.mkString(', ', '[', ']')
        : super.toString();
  }
}

/** `::` and `tail` take constant time: they share an array that holds the items last first, and only ever grows. */
export class List extends Sequence {
  private readonly length: number;

  constructor(
    private forward: unknown[] | undefined,
    private backward?: unknown[],
    length?: number,
  ) {
    super();
    this.length = length ?? forward?.length ?? 0;
  }

  get kind(): string {
    return 'List';
  }

  get items(): unknown[] {
    return (this.forward ??= (this.backward as unknown[]).slice(0, this.length).reverse());
  }

  of(items: unknown[]): List {
    return new List(items);
  }

  override size(): number {
    return this.length;
  }

  override head(): unknown {
    return this.backward && this.length > 0 ? this.backward[this.length - 1] : super.head();
  }

  override tail(): unknown {
    return this.length > 0 ? new List(undefined, this.reversed, this.length - 1) : super.tail();
  }

  override prepended(item: unknown): List {
    const { reversed, length } = this;
    const shared = reversed.length === length && length > 0 ? reversed : reversed.slice(0, length);
    return new List(undefined, shared, shared.push(item));
  }

  private get reversed(): unknown[] {
    return (this.backward ??= this.items.toReversed());
  }
}

export const Nil = new List([]);

export class Range extends Sequence {
  readonly length: number;

  constructor(
    readonly first: number,
    readonly end: number,
    readonly step: number,
    readonly isInclusive: boolean,
    private readonly isLong = false,
  ) {
    super();
    if (step === 0) raise('IllegalArgumentException', 'step cannot be 0.');
    const steps = (end - first) / step;
    this.length = Math.max(0, isInclusive ? Math.floor(steps) + 1 : Math.ceil(steps));
  }

  get kind(): string {
    return 'Range';
  }

  get items(): unknown[] {
    const { first, step, length } = this;
    const items: number[] = new Array(length);
    for (let at = 0; at < length; at++) items[at] = first + at * step;
    return items;
  }

  of(items: unknown[]): Seq {
    return new Seq('Vector', items);
  }

  by(step: number): Range {
    return new Range(this.first, this.end, step, this.isInclusive, this.isLong);
  }

  override size(): number {
    return this.length;
  }

  override apply(index: number): number {
    return this.first + this.checked(index) * this.step;
  }

  override contains(item: unknown): boolean {
    const index = ((item as number) - this.first) / this.step;
    return Number.isInteger(index) && index >= 0 && index < this.length;
  }

  override slice(from: number, until: number): Range {
    const [start, stop] = [Math.max(from, 0), Math.min(until, this.length)];
    if (start === 0 && stop === this.length) return this;
    if (stop <= start)
      return new Range(
        start === 0 ? this.first : this.end,
        start === 0 ? this.first : this.end,
        this.step,
        false,
        this.isLong,
      );
    const first = this.apply(start);
    return until >= this.length
      ? new Range(first, this.end, this.step, this.isInclusive, this.isLong)
      : new Range(first, this.apply(stop - 1), this.step, true, this.isLong);
  }

  override grouped(size: number): Collection {
    return make
      .iterator(new Range(0, this.length, size, false))
      .map((start) => this.slice(start as number, (start as number) + size));
  }

  override reverse(): Range {
    return this.length === 0 ? this : new Range(this.apply(this.length - 1), this.first, -this.step, true, this.isLong);
  }

  override toString(): string {
    const { first, end, step, isInclusive, isLong, length } = this;
    const prefix = length === 0 ? 'empty ' : (end - first) % step !== 0 && !isLong ? 'inexact ' : '';
    return `${prefix}${isLong ? 'Numeric' : ''}Range ${first} ${isInclusive ? 'to' : 'until'} ${end}${step === 1 ? '' : ` by ${step}`}`;
  }
}

/** A string as a sequence of Chars. */
export class Characters extends Sequence {
  constructor(readonly text: string) {
    super();
  }

  get kind(): string {
    return 'String';
  }

  get items(): string[] {
    return this.text.split('');
  }

  of(items: unknown[]): Seq {
    return new Seq('Vector', items);
  }

  override map(f: Fn): Seq {
    return new Seq(
      'ArraySeq',
      this.items.map((item) => f(item)),
    );
  }

  override zipWithIndex(): Seq {
    return this.of(this.items.map((item, index) => [item, index]));
  }

  override groupBy(keyOf: Fn): Collection {
    return make.map('Map', super.groupBy(keyOf).items as unknown[][]);
  }

  override like(items: unknown[]): string {
    return items.join('');
  }

  override size(): number {
    return this.text.length;
  }

  override toString(): string {
    return this.text;
  }
}

const DEFAULT_KINDS: Record<string, string | undefined> = {
  IndexedSeq: 'Vector',
  Buffer: 'ArrayBuffer',
  WrappedArray: 'ArraySeq',
  LinkedList: 'ArrayList',
};

export const seqOf = (kind: string, items: unknown[]): Sequence =>
  kind === 'List' ? new List(items) : new Seq(DEFAULT_KINDS[kind] ?? kind, items);

/** A copy of any items, as a sequence of this kind. */
export const seqFrom = (kind: string, items: Iterable<unknown>, convert?: Fn): Sequence =>
  seqOf(kind, convert ? Array.from(items, (item) => convert(item)) : [...items]);

export const arrayFrom = (items: Iterable<unknown>, convert?: Fn): readonly unknown[] =>
  convert ? Array.from(items, (item) => convert(item)) : [...itemsOf(items)];

export const isImmutableSeq = (value: unknown): boolean =>
  value instanceof Sequence && ['List', 'Vector', 'Range', 'ArraySeq', 'Seq', 'String'].includes(value.kind);

export const toSeq = (items: Collection): Collection =>
  isImmutableSeq(items) ? items : seqFrom(items.kind === 'Array' ? 'ArraySeq' : 'List', items);

/** `fill`, `tabulate` and `ofDim`, in any number of dimensions. */
export function tabulate(kind: string, [length, ...more]: number[], f: Fn, indexes: number[] = []): Sequence {
  const item = (_: unknown, at: number): unknown =>
    more.length > 0 ? tabulate(kind, more, f, [...indexes, at]) : f(...indexes, at);
  return seqOf(kind, Array.from({ length }, item));
}
