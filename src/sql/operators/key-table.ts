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

/** `partners` has, for each number, the one that it came with first, and that pair's number plus one. */
function numberWithPartner(partners: Int32Array, own: number, other: number, fresh: number): number | undefined {
  if (partners[2 * own + 1] !== 0) return partners[2 * own] === other ? partners[2 * own + 1] - 1 : undefined;
  partners[2 * own] = other;
  partners[2 * own + 1] = fresh + 1;
  return fresh;
}

/** Numbers the pairs of two columns' numbers. Often one of them decides the other, and then it needs no hash. */
class ColumnPairs {
  size = 0;
  private few: Int32Array = new Int32Array(0);
  private ofFirsts: Int32Array = new Int32Array(0);
  private ofSeconds: Int32Array = new Int32Array(0);
  private readonly others = new PairNumbers();

  /** Replaces `firsts`. Each column's numbers are below its count, or -1. */
  numberAll(firsts: Int32Array, firstCount: number, seconds: Int32Array, secondCount: number, adds: boolean): void {
    const few = (this.few = withRoom(this.few, FEW_SECONDS * Math.min(firstCount, FEW_FIRSTS)));
    const ofFirsts = (this.ofFirsts = withRoom(this.ofFirsts, 2 * firstCount));
    const ofSeconds = (this.ofSeconds = withRoom(this.ofSeconds, 2 * secondCount));
    for (let row = 0; row < firsts.length; row++) {
      const first = firsts[row];
      const second = seconds[row];
      const fresh = adds ? this.size : -1;
      let number;
      if ((first | second) < 0) number = -1;
      else if (first < FEW_FIRSTS && second < FEW_SECONDS)
        number = (few[FEW_SECONDS * first + second] ||= fresh + 1) - 1;
      else {
        number =
          numberWithPartner(ofFirsts, first, second, fresh) ??
          numberWithPartner(ofSeconds, second, first, fresh) ??
          this.others.numberOf(first, second, fresh);
      }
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
      this.pairs[at].numberAll(
        numbers,
        (this.pairs[at - 1] ?? this.values[0]).size,
        next,
        this.values[at + 1].size,
        adds,
      ),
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
