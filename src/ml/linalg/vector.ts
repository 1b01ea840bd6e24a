import { registerNames } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { PREVIEW, preview } from '../../rdd/records/preview.ts';
import {
  argmax,
  dot,
  lowerBound,
  mapToDoubles,
  squaredDistance,
  sum,
  tabulate,
  zeros,
  type Numbers,
} from './arrays.ts';
import { formatDouble } from '../../sql/values/format.ts';

/** More values than a preview has room for, so that a longer vector ends in its ellipsis. */
const PREVIEWED = 130;

/** A row of numbers. Treat it as immutable. */
export abstract class Vector {
  abstract readonly size: number;
  /** The entries that are stored. */
  abstract readonly values: readonly number[];

  /** Which entry `values[at]` is. */
  abstract indexAt(at: number): number;
  /** The entry at an index, as Scala's `vector(index)`. */
  abstract apply(index: number): number;
  abstract toArray(): number[];
  /** A vector of the same kind, with each stored entry replaced. */
  abstract mapActive(f: (value: number, index: number) => number): Vector;
  /** @internal A vector of the same kind, with these stored entries. */
  abstract withValues(values: readonly number[]): Vector;

  get numNonzeros(): number {
    const { values } = this;
    let count = 0;
    for (let at = 0; at < values.length; at++) if (values[at] !== 0) count++;
    return count;
  }

  get argmax(): number {
    return argmax(this.toArray());
  }

  /** Calls `f` for each stored entry. */
  foreachActive(f: (index: number, value: number) => void): void {
    const { values } = this;
    for (let at = 0; at < values.length; at++) f(this.indexAt(at), values[at]);
  }

  dot(other: Vector): number {
    checkSize(other, this.size, 'the other vector');
    return other instanceof DenseVector ? this.dotArray(other.values) : other.dotArray(this.toArray());
  }

  /** @internal With the `size` numbers that start at `offset`. */
  dotArray(numbers: Numbers, offset = 0): number {
    const { values } = this;
    let total = 0;
    for (let at = 0; at < values.length; at++) total += values[at] * numbers[offset + this.indexAt(at)];
    return total;
  }

  /** @internal Overwrites `size` numbers with the entries. */
  copyTo(target: Float64Array): Float64Array {
    const { values, size } = this;
    if (values.length < size) target.fill(0, 0, size);
    for (let at = 0; at < values.length; at++) target[this.indexAt(at)] = values[at];
    return target;
  }

  /** @internal Each stored entry, less its shift and then times its scale. It is `mapActive` without a call for each. */
  rescaled(scales: Float64Array, shifts?: Float64Array): Vector {
    const { values } = this;
    const scaled: number[] = new Array(values.length);
    for (let at = 0; at < values.length; at++) {
      const j = this.indexAt(at);
      scaled[at] = (shifts ? values[at] - shifts[j] : values[at]) * scales[j];
    }
    return this.withValues(scaled);
  }

  toDense(): DenseVector {
    return new DenseVector(this.toArray());
  }

  toSparse(): SparseVector {
    const { values: stored, numNonzeros } = this;
    if (this instanceof SparseVector && numNonzeros === stored.length) return this;
    const indices: number[] = new Array(numNonzeros);
    const values: number[] = new Array(numNonzeros);
    for (let at = 0, to = 0; at < stored.length; at++) {
      if (stored[at] === 0) continue;
      indices[to] = this.indexAt(at);
      values[to++] = stored[at];
    }
    return new SparseVector(this.size, indices, values);
  }

  /** Whichever form Spark would store in less room. */
  compressed(): Vector {
    return isWorthSparse(this.numNonzeros, this.size) ? this.toSparse() : this.toDense();
  }

  equals(other: unknown): boolean {
    return other instanceof Vector && `${other.toSparse()}` === `${this.toSparse()}`;
  }

  /** @internal A preview has room for only the first entries. */
  [PREVIEW](): string {
    const values = listed(this.values.slice(0, PREVIEWED));
    return this instanceof SparseVector ? `(${this.size},[${this.indices.slice(0, PREVIEWED)}],${values})` : values;
  }

  /** @internal */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this.toString();
  }
}

export const isWorthSparse = (nonzeros: number, size: number): boolean => 1.5 * nonzeros + 2 < size;

const listed = (values: readonly number[]): string => `[${values.map((value) => formatDouble(value)).join(',')}]`;

export class DenseVector extends Vector {
  readonly values: readonly number[];

  constructor(values: readonly number[]) {
    super();
    this.values = values;
  }

  get size(): number {
    return this.values.length;
  }

  indexAt(at: number): number {
    return at;
  }

  apply(index: number): number {
    return this.values[checkIndex(index, this.size)];
  }

  toArray(): number[] {
    return this.values.slice();
  }

  mapActive(f: (value: number, index: number) => number): DenseVector {
    return new DenseVector(mapToDoubles(this.values, f));
  }

  /** @internal */
  withValues(values: readonly number[]): DenseVector {
    return new DenseVector(values);
  }

  override toDense(): DenseVector {
    return this;
  }

  override toString(): string {
    return listed(this.values);
  }
}

export class SparseVector extends Vector {
  readonly size: number;
  /** Ascending. */
  readonly indices: readonly number[];
  readonly values: readonly number[];

  constructor(size: number, indices: readonly number[], values: readonly number[]) {
    super();
    this.size = size;
    this.indices = indices;
    this.values = values;
  }

  indexAt(at: number): number {
    return this.indices[at];
  }

  apply(index: number): number {
    const at = lowerBound(this.indices, checkIndex(index, this.size));
    return this.indices[at] === index ? this.values[at] : 0;
  }

  toArray(): number[] {
    const all = zeros(this.size);
    this.foreachActive((index, value) => (all[index] = value));
    return all;
  }

  mapActive(f: (value: number, index: number) => number): SparseVector {
    return this.withValues(mapToDoubles(this.values, (value, at) => f(value, this.indices[at])));
  }

  /** @internal */
  withValues(values: readonly number[]): SparseVector {
    return new SparseVector(this.size, this.indices, values);
  }

  override toString(): string {
    return `(${this.size},[${this.indices}],${listed(this.values)})`;
  }
}

function checkIndex(index: number, size: number): number {
  if (Number.isInteger(index) && index >= 0 && index < size) return index;
  throw new SparkError(errors.outsideVector(preview(index), size));
}

export function checkSize(vector: Vector, size: number, what: string): Vector {
  if (vector.size === size) return vector;
  throw new SparkError(errors.sizeMismatch(what, vector.size, size));
}

/** Takes an array of numbers for a dense vector. */
export function toVector(value: unknown, what: string): Vector {
  if (value instanceof Vector) return value;
  if (Array.isArray(value) && value.every((item) => typeof item === 'number')) return new DenseVector(value);
  throw new SparkError(errors.notAVector(what, preview(value)));
}

type Entries = Iterable<readonly [index: number, value: number]>;

function sparse(size: number, entries: Entries): SparseVector;
function sparse(size: number, indices: Iterable<number>, values: Iterable<number>): SparseVector;
function sparse(size: number, first: Entries | Iterable<number>, given?: Iterable<number>): SparseVector {
  const entries = given ? [] : [...(first as Entries)].sort((a, b) => a[0] - b[0]);
  const indices = given ? [...(first as Iterable<number>)] : entries.map(([index]) => index);
  const values = given ? [...given] : entries.map(([, value]) => value);
  if (indices.length !== values.length) {
    throw new SparkError(errors.sparseLengths(indices.length, values.length));
  }
  indices.forEach((index, at) => {
    if (checkIndex(index, size) > (indices[at - 1] ?? -1)) return;
    throw new SparkError(errors.sparseOrder(index, indices[at - 1]));
  });
  return new SparseVector(size, indices, values);
}

export const Vectors = {
  dense(...values: number[] | [Iterable<number>]): DenseVector {
    const [first] = values;
    return toVector(typeof first === 'object' ? [...first] : values, 'the argument of Vectors.dense') as DenseVector;
  },
  sparse,
  zeros: (size: number): DenseVector => new DenseVector(tabulate(size, () => 0)),
  norm({ values }: Vector, p: number): number {
    if (p === 2) return Math.sqrt(dot(values, values));
    if (p === Infinity) return values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    return sum(values.map((value) => Math.abs(value) ** p)) ** (1 / p);
  },
  sqdist: (a: Vector, b: Vector): number =>
    squaredDistance(a.toArray(), checkSize(b, a.size, 'the second vector').toArray()),
};

/** An example to learn from. */
export class LabeledPoint {
  readonly label: number;
  readonly features: Vector;

  constructor(label: number, features: Vector | readonly number[]) {
    this.label = label;
    this.features = toVector(features, "a LabeledPoint's features");
  }

  toString(): string {
    return `(${formatDouble(this.label)},${this.features})`;
  }

  /** @internal */
  [PREVIEW](): string {
    return `(${formatDouble(this.label)},${preview(this.features)})`;
  }
}

registerNames('ml', { Vector, DenseVector, SparseVector, Vectors, LabeledPoint });
