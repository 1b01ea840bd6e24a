// Standard Murmur3 with Spark's seed, by which terms and categories get their places in a vector.
import { finalizeHash, mix, mixLast } from '../../engine/random/murmur3.ts';
import type { DataType } from '../../sql/types/data-type.ts';

export type Term = string | number | bigint | boolean | null;

const SEED = 42;
const encoder = new TextEncoder();
let bytes = new Uint8Array(256);
const bits = new DataView(new ArrayBuffer(8));

/** Puts the term's UTF-8 in `bytes`, and gives its length. For a short ASCII word, the encoder costs more than a loop. */
function encode(term: string): number {
  if (bytes.length < 3 * term.length) bytes = new Uint8Array(6 * term.length);
  for (let at = 0; at < term.length; at++) {
    const code = term.charCodeAt(at);
    if (code > 127) return encoder.encodeInto(term, bytes).written;
    bytes[at] = code;
  }
  return term.length;
}

function hashText(term: string): number {
  const length = encode(term);
  let hash = SEED;
  let word = 0;
  for (let at = 0; at < length; at++) {
    word |= bytes[at] << (8 * (at & 3));
    if ((at & 3) < 3) continue;
    hash = mix(hash, word);
    word = 0;
  }
  return finalizeHash(mixLast(hash, word), length);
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
