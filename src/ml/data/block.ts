// Training data as it is cached: a partition's rows in a few typed arrays.
import { shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { preview } from '../../rdd/records/preview.ts';
import { toVector, type Vector } from '../linalg/vector.ts';

/** Row r has the entries from `starts[r]` up to `starts[r + 1]`. */
export interface Block {
  rows: number;
  /** The size of every vector; 0 where there is none. */
  size: number;
  labels: Float64Array;
  weights: Float64Array;
  values: Float64Array;
  indices: Int32Array;
  starts: Int32Array;
}

export interface Instance {
  features: unknown;
  label?: unknown;
  weight?: unknown;
}

/** What to call the parts of an instance in errors, and which parts there are. */
export interface Parts {
  features: string;
  label?: string;
  weight?: string;
  /** Statistics pass NaN on, where a model could not learn from it. */
  allowsNaN?: boolean;
}

export const VECTORS: Parts = { features: 'the RDD' };
export const POINTS: Parts = { features: "the RDD's features", label: "the RDD's labels" };

export function checkNumber(value: unknown, where: string): number {
  if (Number.isFinite(value)) return value as number;
  throw new SparkError(`Expected a number in ${where}, but found ${preview(value)}. Drop or fill such rows first.`);
}

export const sizeMismatch = (a: number, b: number, where: string): SparkError =>
  new SparkError(`All vectors in ${where} must have one size, but there are sizes ${a} and ${b}.`);

function checkWeight(value: unknown, where: string): number {
  if (checkNumber(value, where) >= 0) return value as number;
  throw new SparkError(`Weights cannot be negative, but ${where} holds ${value}.`);
}

class Entries {
  count = 0;
  values = new Float64Array(256);
  indices = new Int32Array(256);

  add(vector: Vector, { features, allowsNaN }: Parts): void {
    const given = vector.values;
    if (this.count + given.length > this.values.length) this.grow(2 * (this.count + given.length));
    const { values, indices, count } = this;
    for (let at = 0; at < given.length; at++) {
      if (!allowsNaN && !Number.isFinite(given[at])) {
        throw new SparkError(
          `Vector values must not be NaN or Infinity, but entry ${vector.indexAt(at)} of a vector in ${features} is ` +
            `${given[at]}. Drop or fill such rows first.`,
        );
      }
      values[count + at] = given[at];
      indices[count + at] = vector.indexAt(at);
    }
    this.count += given.length;
  }

  private grow(capacity: number): void {
    const { values, indices } = this;
    (this.values = new Float64Array(capacity)).set(values);
    (this.indices = new Int32Array(capacity)).set(indices);
  }
}

export function toInstance(record: unknown, parts: Parts): Instance {
  if (typeof record === 'object' && record !== null && 'features' in record) return record;
  if (!parts.label) return { features: record };
  throw new SparkError(`Training needs an RDD of LabeledPoint, but found ${preview(record)}.`);
}

/** Packs instances, labelled points or bare vectors. Rows of weight 0 are left out. */
export const packBlock = shippable('ml.packBlock', (parts: Parts) => (records: Iterable<unknown>): Block[] => {
  const entries = new Entries();
  const [labels, weights, starts]: number[][] = [[], [], [0]];
  const where = `a value in ${parts.features}`;
  let size = 0;
  for (const record of records) {
    const instance = toInstance(record, parts);
    const vector = toVector(instance.features, where);
    const weight = parts.weight ? checkWeight(instance.weight, parts.weight) : 1;
    if (weight === 0) continue;
    if (labels.length > 0 && vector.size !== size) throw sizeMismatch(size, vector.size, parts.features);
    size = vector.size;
    entries.add(vector, parts);
    starts.push(entries.count);
    labels.push(parts.label ? checkNumber(instance.label, parts.label) : 0);
    weights.push(weight);
  }
  return [
    {
      rows: labels.length,
      size,
      labels: new Float64Array(labels),
      weights: new Float64Array(weights),
      values: entries.values.slice(0, entries.count),
      indices: entries.indices.slice(0, entries.count),
      starts: new Int32Array(starts),
    },
  ];
});

/** The dot product of a row and the `size` numbers that start at `offset`. */
export function dotRow({ starts, indices, values }: Block, row: number, other: Float64Array, offset = 0): number {
  let total = 0;
  for (let at = starts[row], end = starts[row + 1]; at < end; at++) total += values[at] * other[offset + indices[at]];
  return total;
}

/** Adds a multiple of a row to the `size` numbers that start at `offset`. */
export function addRow(block: Block, row: number, scale: number, target: Float64Array, offset = 0): void {
  const { starts, indices, values } = block;
  for (let at = starts[row], end = starts[row + 1]; at < end; at++) target[offset + indices[at]] += scale * values[at];
}

export function denseRow(block: Block, row: number, into: Float64Array = new Float64Array(block.size)): Float64Array {
  addRow(block, row, 1, into.fill(0));
  return into;
}
