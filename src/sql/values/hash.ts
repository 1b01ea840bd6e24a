// Spark SQL's Murmur3, which places rows in partitions and is the function `hash`.
import { finalizeHash, mix } from '../../engine/random/murmur3.ts';
import type { DataType } from '../types/data-type.ts';
import { hasherOver, scratch, type Hasher } from './hash-input.ts';

export const HASH_SEED = 42;

/** Unlike standard Murmur3, each trailing byte is mixed in as a signed word of its own. */
function absorb(length: number, seed: number): number {
  const { view } = scratch;
  let hash = seed;
  let at = 0;
  for (; at + 4 <= length; at += 4) hash = mix(hash, view.getInt32(at, true));
  for (; at < length; at++) hash = mix(hash, view.getInt8(at));
  return finalizeHash(hash, length);
}

function hashLong(value: number, seed: number): number {
  return finalizeHash(mix(mix(seed, value | 0), Math.floor(value / 2 ** 32)), 8);
}

export function hasherOf(type: DataType): Hasher<number> {
  const general = hasherOver(type, absorb);
  // The commonest key skips the bytes.
  return type.kind === 'long'
    ? (value, seed) => (typeof value === 'number' ? hashLong(value, seed) : general(value, seed))
    : general;
}
