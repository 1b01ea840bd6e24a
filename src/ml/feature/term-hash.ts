// Standard Murmur3 with Spark's seed, by which terms and categories get their places in a vector.
import { finalizeHash, mix, mixLast } from '../../engine/random/murmur3.ts';
import type { DataType } from '../../sql/types/data-type.ts';

export type Term = string | number | bigint | boolean | null;

const SEED = 42;
const encoder = new TextEncoder();
let bytes = new Uint8Array(256);
const bits = new DataView(new ArrayBuffer(8));

function hashText(term: string): number {
  if (bytes.length < 3 * term.length + 4) bytes = new Uint8Array(6 * term.length + 4);
  const { written } = encoder.encodeInto(term, bytes);
  bytes.fill(0, written, written + 4);
  const wordAt = (at: number): number =>
    bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
  let [hash, at] = [SEED, 0];
  for (; at + 4 <= written; at += 4) hash = mix(hash, wordAt(at));
  return finalizeHash(mixLast(hash, wordAt(at)), written);
}

function hashTerm(term: Term, kind: DataType['kind']): number {
  if (typeof term === 'string') return hashText(term);
  if (term === null) return SEED;
  if (kind === 'long') bits.setBigInt64(0, BigInt(term));
  else if (kind === 'double') bits.setFloat64(0, Number(term));
  else if (kind === 'float') bits.setFloat32(0, Number(term));
  else bits.setInt32(0, Number(term));
  return kind === 'long' || kind === 'double'
    ? finalizeHash(mix(mix(SEED, bits.getInt32(4)), bits.getInt32(0)), 8)
    : finalizeHash(mix(SEED, bits.getInt32(0)), 4);
}

/** A number hashes by the bits of its type. */
export const indexOfTerm = (term: Term, size: number, kind: DataType['kind'] = 'integer'): number =>
  ((hashTerm(term, kind) % size) + size) % size;
