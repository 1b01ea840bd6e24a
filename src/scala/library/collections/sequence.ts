// What collections with positions can do.
import { finalizeHash, mix } from '../../../engine/random/murmur3.ts';
import { raise } from '../exceptions.ts';
import type { Fn } from '../option.ts';
import { allEqual, equal, hash, hashCode } from '../values.ts';
import { Collection, itemsOf, make } from './collection.ts';

type Items = Iterable<unknown>;

const itself = (item: unknown): unknown => item;

function* choices(groups: unknown[][], count: number): Generator<unknown[]> {
  if (count === 0) return yield [];
  if (groups.length === 0) return;
  const [first, ...rest] = groups;
  for (let taken = Math.min(first.length, count); taken >= 0; taken--)
    for (const more of choices(rest, count - taken)) yield [...first.slice(0, taken), ...more];
}

function* orders(groups: unknown[][]): Generator<unknown[]> {
  if (groups.every(({ length }) => length === 0)) return yield [];
  for (const [at, group] of groups.entries())
    if (group.length > 0) for (const rest of orders(groups.with(at, group.slice(1)))) yield [group[0], ...rest];
}

export abstract class Sequence extends Collection {
  apply(index: number): unknown {
    return this.items[this.checked(index)];
  }

  reverse(): unknown {
    return this.like(this.items.toReversed());
  }

  distinct(): unknown {
    return this.distinctBy(itself);
  }

  prepended(item: unknown): Collection {
    return this.of([item, ...this.items]);
  }

  appended(item: unknown): Collection {
    return this.of([...this.items, item]);
  }

  prependedAll(others: Items): Collection {
    return this.of(itemsOf(others).concat(this.items));
  }

  updated(index: number, item: unknown): Collection {
    return this.of(this.items.with(this.checked(index), item));
  }

  patch(from: number, others: Items, replaced: number): Collection {
    return this.of(this.items.toSpliced(Math.max(from, 0), replaced, ...others));
  }

  padTo(length: number, filler: unknown): Collection {
    return this.concat(new Array(Math.max(0, length - this.size())).fill(filler));
  }

  indexWhere(holds: Fn<boolean>, from = 0): number {
    return this.items.findIndex((item, at) => at >= from && holds(item));
  }

  lastIndexWhere(holds: Fn<boolean>): number {
    return this.items.findLastIndex((item) => holds(item));
  }

  indexOf(wanted: unknown, from?: number): number {
    return this.indexWhere((item) => equal(item, wanted), from);
  }

  lastIndexOf(wanted: unknown): number {
    return this.lastIndexWhere((item) => equal(item, wanted));
  }

  startsWith(others: Items, offset = 0): boolean {
    const theirs = itemsOf(others);
    return offset >= 0 && allEqual(this.items.slice(offset, offset + theirs.length), theirs);
  }

  endsWith(others: Items): boolean {
    const theirs = itemsOf(others);
    return this.startsWith(theirs, this.size() - theirs.length);
  }

  sameElements(others: Items): boolean {
    return allEqual(this.items, itemsOf(others));
  }

  /** `diff` or `intersect`: each of the others' items is matched with at most one of these. */
  matchedWith(others: Items, keepsMatched: boolean): unknown {
    const tagged = [...this.items.entries(), ...itemsOf(others).map((item) => [-1, item])];
    const matched = new Set<unknown>();
    for (const [, group] of make.groups(tagged, (pair) => (pair as unknown[])[1])) {
      const positions = group.map((pair) => (pair as number[])[0]);
      for (const at of positions.slice(0, positions.filter((each) => each < 0).length)) matched.add(at);
    }
    return this.like(this.items.filter((_, at) => matched.has(at) === keepsMatched));
  }

  combinations(count: number): Collection {
    return make.iterator(choices(this.equalItems, count)).map((items) => this.like(items as unknown[]));
  }

  permutations(): Collection {
    return make.iterator(orders(this.equalItems)).map((items) => this.like(items as unknown[]));
  }

  equals(other: unknown): boolean {
    return other instanceof Sequence && other.kind !== 'Array' && allEqual(this.items, other.items);
  }

  /** Scala hashes evenly spaced items as the range that they would be. */
  hashCode(): number {
    const hashes = this.items.map(hash);
    const [first, second] = hashes;
    const step = (second - first) | 0;
    const seed = hashCode('Seq');
    const isRange = hashes.length > 1 && hashes.every((each, at) => at === 0 || ((each - hashes[at - 1]) | 0) === step);
    if (isRange) return finalizeHash([first, step, hashes[hashes.length - 1]].reduce(mix, seed), 0);
    return finalizeHash(hashes.reduce(mix, seed), hashes.length);
  }

  protected checked(index: number, size = this.size()): number {
    if (index >= 0 && index < size) return index;
    if (this.kind === 'Array' || this.kind === 'ArraySeq')
      return raise('ArrayIndexOutOfBoundsException', `Index ${index} out of bounds for length ${size}`);
    return raise(
      'IndexOutOfBoundsException',
      this.kind === 'List' ? String(index) : `${index} is out of bounds (min 0, max ${size - 1})`,
    );
  }

  private get equalItems(): unknown[][] {
    return make.groups(this.items, itself).map(([, items]) => items);
  }
}
