// Training data as it is cached: a partition's rows in a few typed arrays.
import { shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { preview } from '../../rdd/records/preview.ts';
import { toVector, type Vector } from '../linalg/vector.ts';

/** Row r has the entries from `starts[r]` up to `starts[r + 1]`. */
export interface Block {
  rows: number;
  /** The size of every vector; 0 where there is none. */
  size: number;
  labels: Float64Array;
  weights: Float64Array;
  /** One more number for each row, such as an offset. Empty unless the model has such a column. */
  extras: Float64Array;
  values: Float64Array;
  /** Null if every row has every entry. */
  indices: Int32Array | null;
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
  extra?: string;
  /** Statistics pass NaN on, where a model could not learn from it. */
  allowsNaN?: boolean;
}

export const VECTORS: Parts = { features: 'the RDD' };
export const POINTS: Parts = { features: "the RDD's features", label: "the RDD's labels" };

export function checkNumber(value: unknown, where: string): number {
  if (Number.isFinite(value)) return value as number;
  throw new SparkError(errors.notANumber(where, preview(value)));
}

export const sizeMismatch = (a: number, b: number, where: string): SparkError =>
  new SparkError(errors.unevenVectors(where, a, b));

function checkWeight(value: unknown, where: string): number {
  if (checkNumber(value, where) >= 0) return value as number;
  throw new SparkError(errors.negativeWeight(where, value));
}

function notFinite(vector: Vector, at: number, { features }: Parts): SparkError {
  return new SparkError(errors.notFinite(vector.indexAt(at), features, vector.values[at]));
}

/** Room that a spent block has left. Fresh memory costs more to touch than the entries do to copy. */
let spare: ArrayBufferLike | null = null;
const MOST_SPARE = 2 ** 23;

/** Lets the next block that is packed overwrite this one's entries, so nothing may read them again. */
export function spend({ values }: Block): void {
  spare = values.buffer.byteLength <= MOST_SPARE ? values.buffer : null;
}

function roomFor(length: number): Float64Array {
  const [buffer, bytes] = [spare, length * Float64Array.BYTES_PER_ELEMENT];
  spare = null;
  const fits = buffer && buffer.byteLength >= bytes && buffer.byteLength <= 2 * bytes;
  return fits ? new Float64Array(buffer, 0, length) : new Float64Array(length);
}

/** The vectors are all seen first, because growing arrays of this size costs more than filling them. */
function packEntries(vectors: Vector[], starts: Int32Array, parts: Parts): Pick<Block, 'values' | 'indices'> {
  const values = roomFor(starts[vectors.length]);
  const isDense = values.length === vectors.length * (vectors[0]?.size ?? 0);
  const indices = isDense ? null : new Int32Array(values.length);
  for (let row = 0; row < vectors.length; row++) {
    const vector = vectors[row];
    const given = vector.values;
    const start = starts[row];
    for (let at = 0; at < given.length; at++) {
      const value = given[at];
      values[start + at] = value;
      // Only NaN and the infinities fail this.
      if (value - value !== 0 && !parts.allowsNaN) throw notFinite(vector, at, parts);
    }
    if (indices) for (let at = 0; at < given.length; at++) indices[start + at] = vector.indexAt(at);
  }
  return { values, indices };
}

/** A column for each part that there is. */
export type Columns = Partial<Record<'label' | 'weight' | 'extra', ArrayLike<unknown>>> & {
  features: ArrayLike<unknown>;
};

/** Rows of weight 0 are left out. */
export function packColumns({ features, label, weight, extra }: Columns, parts: Parts): Block {
  const { length } = features;
  const [vectors, starts] = [new Array<Vector>(length), new Int32Array(length + 1)];
  const [labels, weights, extras] = [length, length, parts.extra ? length : 0].map((count) => new Float64Array(count));
  const where = `a value in ${parts.features}`;
  let [rows, size] = [0, 0];
  for (let row = 0; row < length; row++) {
    const vector = toVector(features[row], where);
    weights[rows] = parts.weight ? checkWeight(weight?.[row], parts.weight) : 1;
    if (weights[rows] === 0) continue;
    if (rows > 0 && vector.size !== size) throw sizeMismatch(size, vector.size, parts.features);
    size = vector.size;
    if (parts.label) labels[rows] = checkNumber(label?.[row], parts.label);
    if (parts.extra) extras[rows] = checkNumber(extra?.[row], parts.extra);
    starts[rows + 1] = starts[rows] + vector.values.length;
    vectors[rows++] = vector;
  }
  vectors.length = rows;
  return {
    rows,
    size,
    labels: labels.subarray(0, rows),
    weights: weights.subarray(0, rows),
    extras: extras.subarray(0, rows),
    ...packEntries(vectors, starts, parts),
    starts: starts.subarray(0, rows + 1),
  };
}

function toInstance(record: unknown, parts: Parts): Instance {
  if (typeof record === 'object' && record !== null && 'features' in record) return record;
  if (!parts.label) return { features: record };
  throw new SparkError(errors.needsLabeledPoints(preview(record)));
}

/** Packs instances, labelled points or bare vectors. */
export const packBlock = shippable('ml.packBlock', (parts: Parts) => (records: Iterable<unknown>): Block[] => {
  const [features, label, weight]: unknown[][] = [[], [], []];
  for (const record of records) {
    const instance = toInstance(record, parts);
    features.push(instance.features);
    if (parts.label) label.push(instance.label);
    if (parts.weight) weight.push(instance.weight);
  }
  return [packColumns({ features, label, weight }, parts)];
});

/** The column of the entry `at`, which is in this row. */
export const columnOf = ({ indices, starts }: Block, row: number, at: number): number =>
  indices ? indices[at] : at - starts[row];

/** The dot product of a row and the `size` numbers that start at `offset`. */
export function dotRow({ starts, indices, values }: Block, row: number, other: Float64Array, offset = 0): number {
  const end = starts[row + 1];
  let at = starts[row];
  let total = 0;
  if (indices) for (; at < end; at++) total += values[at] * other[offset + indices[at]];
  let j = offset;
  // Four at a time, here and below, because the loop's own checks cost as much as its arithmetic.
  for (; at < end - 3; at += 4, j += 4) {
    total +=
      values[at] * other[j] +
      values[at + 1] * other[j + 1] +
      (values[at + 2] * other[j + 2] + values[at + 3] * other[j + 3]);
  }
  for (; at < end; at++, j++) total += values[at] * other[j];
  return total;
}

/** Adds a multiple of a row to the `size` numbers that start at `offset`. */
export function addRow(block: Block, row: number, scale: number, target: Float64Array, offset = 0): void {
  const { starts, indices, values } = block;
  const end = starts[row + 1];
  let at = starts[row];
  if (indices) for (; at < end; at++) target[offset + indices[at]] += scale * values[at];
  let j = offset;
  for (; at < end - 3; at += 4, j += 4) {
    target[j] += scale * values[at];
    target[j + 1] += scale * values[at + 1];
    target[j + 2] += scale * values[at + 2];
    target[j + 3] += scale * values[at + 3];
  }
  for (; at < end; at++, j++) target[j] += scale * values[at];
}

export function denseRow(block: Block, row: number, into: Float64Array = new Float64Array(block.size)): Float64Array {
  const { starts, indices, values } = block;
  if (indices) addRow(block, row, 1, into.fill(0));
  // Adding 0 turns -0 into 0, as `addRow` does.
  else for (let at = starts[row], end = starts[row + 1], j = 0; at < end; at++, j++) into[j] = values[at] + 0;
  return into;
}
