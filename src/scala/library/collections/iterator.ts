import { PREVIEW } from '../../../rdd/records/preview.ts';
import { raise } from '../exceptions.ts';
import type { Fn } from '../option.ts';
import { Collection } from './collection.ts';
import { List, Seq, seqOf } from './sequences.ts';

type Items = Iterable<unknown>;

/** Reads its source once, and no further than it is asked to. */
export class ScalaIterator extends Collection {
  private ahead: IteratorResult<unknown> | undefined;
  private readonly source: Iterator<unknown> | undefined;

  /** A class of the program's that extends it gives no source, but its own `hasNext` and `next`. */
  constructor(source?: Items) {
    super();
    this.source = source?.[Symbol.iterator]();
  }

  get kind(): string {
    return 'Iterator';
  }

  get items(): unknown[] {
    return [...this];
  }

  of(items: unknown[]): ScalaIterator {
    return new ScalaIterator(items);
  }

  hasNext(): boolean {
    return !(this.ahead ??= (this.source as Iterator<unknown>).next()).done;
  }

  next(): unknown {
    const value = this.head();
    this.ahead = undefined;
    return value;
  }

  override head(): unknown {
    return this.hasNext() ? this.ahead?.value : raise('NoSuchElementException', 'next on empty iterator');
  }

  /** It has no `return`, so that a loop that stops early leaves the rest to be read. */
  override [Symbol.iterator](): Iterator<unknown> {
    return { next: () => (this.hasNext() ? { done: false, value: this.next() } : { done: true, value: undefined }) };
  }

  override isEmpty(): boolean {
    return !this.hasNext();
  }

  override map(f: Fn): ScalaIterator {
    return this.lazily(function* (items) {
      for (const item of items) yield f(item);
    });
  }

  override flatMap(f: Fn<Items>): ScalaIterator {
    return this.lazily(function* (items) {
      for (const item of items) yield* f(item);
    });
  }

  override filter(holds: Fn<boolean>): ScalaIterator {
    return this.lazily(function* (items) {
      for (const item of items) if (holds(item)) yield item;
    });
  }

  override slice(from: number, until: number): ScalaIterator {
    return this.lazily(function* (items) {
      for (let at = 0; at < until && items.hasNext(); at++) {
        const item = items.next();
        if (at >= from) yield item;
      }
    });
  }

  override takeWhile(holds: Fn<boolean>): ScalaIterator {
    return this.lazily(function* (items) {
      for (const item of items) {
        if (!holds(item)) return;
        yield item;
      }
    });
  }

  override dropWhile(holds: Fn<boolean>): ScalaIterator {
    let isDropping = true;
    return this.filter((item) => !(isDropping &&= holds(item)));
  }

  override concat(others: Items): ScalaIterator {
    return new ScalaIterator([this, others]).flatMap((part) => part as Items);
  }

  override zip(others: Items): ScalaIterator {
    const theirs = new ScalaIterator(others);
    return this.lazily(function* (items) {
      while (items.hasNext() && theirs.hasNext()) yield [items.next(), theirs.next()];
    });
  }

  equals(other: unknown): boolean {
    return this === other;
  }

  override toString(): string {
    return '<iterator>';
  }

  override [PREVIEW](): string {
    return this.toString();
  }

  protected override part(items: unknown[]): unknown {
    return seqOf('ArraySeq', items);
  }

  private lazily(read: (items: ScalaIterator) => Items): ScalaIterator {
    return new ScalaIterator(read(this));
  }
}

export function iterator(items: Items, convert?: Fn): ScalaIterator {
  const all = items instanceof ScalaIterator ? items : new ScalaIterator(items);
  return convert ? all.map(convert) : all;
}

/** The same items for a loop of the engine's, which reads a plain array much faster than any other iterable. */
export function forLoop(items: Items, convert?: Fn): Items {
  if (convert) return iterator(items, convert);
  return items instanceof Seq || items instanceof List ? items.items : items;
}

export function* iterate(first: unknown, next: Fn): Generator<unknown> {
  for (let item = first; ; item = next(item)) yield item;
}
