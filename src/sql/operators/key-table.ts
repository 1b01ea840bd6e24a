// Numbers the distinct keys of an aggregate or a join, a batch at a time.
import { toArray, withRoom } from '../../rdd/records/column.ts';
import { Tuples } from '../columns/tuples.ts';
import { Vector } from '../columns/vector.ts';
import { innerTypes, type DataType } from '../types/data-type.ts';
import { isPrimitive, keyMakerOf } from '../values/compare.ts';
import type { Value } from '../values/value.ts';
import { PairNumbers } from './pair-numbers.ts';
import { ValueNumbers } from './value-numbers.ts';

/** Pairs of numbers below these index a small table directly. */
const [FEW_FIRSTS, FEW_SECONDS] = [4096, 16];

/** Numbers the pairs of two columns' numbers. Often the first decides the second, and then it needs no hash. */
class ColumnPairs {
  size = 0;
  /** For each first number, the second that it came with first, and that pair's number plus one. */
  private partners: Int32Array = new Int32Array(0);
  private readonly others = new PairNumbers();
  private few: Int32Array = new Int32Array(0);

  /** Replaces `firsts`, which are below `limit`, or -1 as any of `seconds` may be. */
  numberAll(firsts: Int32Array, seconds: Int32Array, limit: number, adds: boolean): void {
    const partners = (this.partners = withRoom(this.partners, 2 * limit));
    const few = (this.few = withRoom(this.few, FEW_SECONDS * Math.min(limit, FEW_FIRSTS)));
    for (let row = 0; row < firsts.length; row++) {
      const first = firsts[row];
      const second = seconds[row];
      const fresh = adds ? this.size : -1;
      let number;
      if ((first | second) < 0) number = -1;
      else if (first < FEW_FIRSTS && second < FEW_SECONDS) {
        const at = FEW_SECONDS * first + second;
        number = (few[at] ||= fresh + 1) - 1;
      } else if (partners[2 * first + 1] === 0) {
        partners[2 * first] = second;
        partners[2 * first + 1] = (number = fresh) + 1;
      } else if (partners[2 * first] === second) number = partners[2 * first + 1] - 1;
      else number = this.others.numberOf(first, second, fresh);
      if (number === this.size) this.size++;
      firsts[row] = number;
    }
  }
}

/** For each column that a key is taken apart into, whether it holds strings. */
const leavesOf = (type: DataType): boolean[] =>
  type.kind === 'struct'
    ? [false, ...innerTypes(type).flatMap(leavesOf)]
    : [!isPrimitive(type) || type.kind === 'string' || type.kind === 'variant'];

/** A struct is whether it is NULL, and then its fields. Other nested values are written as text. */
function leafVectors(vector: Vector, type: DataType): Vector[] {
  if (isPrimitive(type)) return [vector];
  const { storage, isNull } = vector.dense;
  if (storage instanceof Tuples && !isNull)
    return [
      Vector.repeating(0, vector.length),
      ...innerTypes(type).flatMap((inner, at) => leafVectors(storage.fields[at], inner)),
    ];
  const values = toArray(vector.values);
  if (type.kind !== 'struct') return [new Vector(values.map(keyMakerOf(type)))];
  const fieldAt = (at: number): Vector => new Vector(values.map((struct) => struct && (struct as Value[])[at]));
  return [
    new Vector(new Int32Array(values.map((struct) => Number(struct === null)))),
    ...innerTypes(type).flatMap((inner, at) => leafVectors(fieldAt(at), inner)),
  ];
}

/** Keys are numbered from 0 in the order they first appear. NULL is a key like any other. */
export class KeyTable {
  private readonly values: ValueNumbers[];
  /** Each further column pairs its own number with that of the columns before it. */
  private readonly pairs: ColumnPairs[];

  constructor(private readonly types: DataType[]) {
    this.values = types.flatMap(leavesOf).map((holdsStrings) => new ValueNumbers(holdsStrings));
    this.pairs = this.values.slice(1).map(() => new ColumnPairs());
  }

  /** With no key there is one group. */
  get size(): number {
    return (this.pairs.at(-1) ?? this.values[0])?.size ?? 1;
  }

  /** Without `adds`, a key that is not known gives -1. */
  numberRows(keys: readonly Vector[], length: number, adds: boolean): Int32Array {
    const [numbers = new Int32Array(length), ...others] = keys
      .flatMap((vector, at) => leafVectors(vector, this.types[at]))
      .map((vector, at) => this.values[at].numberAll(vector, adds));
    others.forEach((next, at) =>
      this.pairs[at].numberAll(numbers, next, (this.pairs[at - 1] ?? this.values[0]).size, adds),
    );
    return numbers;
  }
}

/** The row at which each group from `known` on first appears. */
export function firstRows(groups: Int32Array, known: number, total: number): Int32Array {
  const rows = new Int32Array(total - known);
  for (let row = 0, next = known; next < total; row++) if (groups[row] === next) rows[next++ - known] = row;
  return rows;
}
