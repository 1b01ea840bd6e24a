// Spark SQL's Murmur3, which places rows in partitions and is the function `hash`.
import { viewOf } from '../../engine/files/bytes.ts';
import { finalizeHash, mix } from '../../engine/random/murmur3.ts';
import { numericOf } from '../columns/builder.ts';
import { inBuffers } from '../columns/text-functions.ts';
import { Tuples } from '../columns/tuples.ts';
import type { Vector } from '../columns/vector.ts';
import { innerTypes, type DataType } from '../types/data-type.ts';
import { hasherOver, scratch, type Hasher } from './hash-input.ts';

export const HASH_SEED = 42;

/** Unlike standard Murmur3, each trailing byte is mixed in as a signed word of its own. */
function hashBytes(view: DataView, start: number, end: number, seed: number): number {
  let hash = seed;
  let at = start;
  for (; at + 4 <= end; at += 4) hash = mix(hash, view.getInt32(at, true));
  for (; at < end; at++) hash = mix(hash, view.getInt8(at));
  return finalizeHash(hash, end - start);
}

const hashLong = (value: number, seed: number): number =>
  finalizeHash(mix(mix(seed, value | 0), Math.floor(value / 2 ** 32)), 8);

export function hasherOf(type: DataType): Hasher<number> {
  const general = hasherOver<number>(type, (length, seed) => hashBytes(scratch.view, 0, length, seed));
  // The commonest key skips the bytes.
  return type.kind === 'long'
    ? (value, seed) => (typeof value === 'number' ? hashLong(value, seed) : general(value, seed))
    : general;
}

/** Takes each row's hash as the seed for its value in the column. Strings and integers are hashed where they lie. */
export function hashInto(hashes: Int32Array, vector: Vector, type: DataType): void {
  const [numeric, { length }] = [numericOf(type), hashes];
  const isLong = numeric === 'long' && !(type.kind === 'decimal' && type.precision > 18);
  if (type.kind === 'string') {
    const { storage, isNull, selection } = inBuffers(vector);
    const [{ bytes, offsets }, rows] = [storage, selection?.rows];
    const view = viewOf(bytes);
    for (let row = 0; row < length; row++) {
      const entry = rows ? rows[row] : row;
      if (entry >= 0 && !isNull?.[entry])
        hashes[row] = hashBytes(view, offsets[entry], offsets[entry + 1], hashes[row]);
    }
  } else if (vector.storage instanceof Tuples && !vector.dense.isNull) {
    (vector.dense.storage as Tuples).fields.forEach((field, at) => hashInto(hashes, field, innerTypes(type)[at]));
  } else if (vector.isTyped && (isLong || numeric === 'int')) {
    const [numbers, { isNull }] = [vector.dense.storage as Int32Array, vector.dense];
    for (let row = 0; row < length; row++) {
      if (isNull?.[row]) continue;
      hashes[row] = isLong ? hashLong(numbers[row], hashes[row]) : finalizeHash(mix(hashes[row], numbers[row]), 4);
    }
  } else {
    const [hash, { values }] = [hasherOf(type), vector];
    for (let row = 0; row < length; row++) hashes[row] = hash(values[row], hashes[row]);
  }
}
