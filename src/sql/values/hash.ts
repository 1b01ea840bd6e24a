// Spark SQL's Murmur3, which places rows in partitions and is the function `hash`.
import { finalizeHash, mix } from '../../engine/random/murmur3.ts';
import { innerTypes, type DataType } from '../types/data-type.ts';
import { definitionOf } from '../types/user-types.ts';
import { utf8 } from './format.ts';
import type { Long } from './long.ts';
import type { MapValue, Value } from './value.ts';

export const HASH_SEED = 42;

/** Takes the hash so far as its seed. NULL leaves it unchanged. */
export type Hasher = (value: Value, seed: number) => number;

const bits = new DataView(new ArrayBuffer(8));
const scratch = new Uint8Array(1024);

const hashInt = (value: number, seed: number): number => finalizeHash(mix(seed, value | 0), 4);
const hashWords = (low: number, high: number, seed: number): number => finalizeHash(mix(mix(seed, low), high), 8);

function hashLong(value: Long, seed: number): number {
  if (typeof value === 'number') return hashWords(value | 0, Math.floor(value / 2 ** 32), seed);
  return hashWords(Number(BigInt.asIntN(32, value)), Number(value >> 32n), seed);
}

/** Unlike standard Murmur3, each trailing byte is mixed in as a signed word of its own. */
function hashBytes(bytes: Uint8Array, seed: number, length = bytes.length): number {
  let [hash, at] = [seed, 0];
  for (; at + 4 <= length; at += 4) {
    hash = mix(hash, bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24));
  }
  for (; at < length; at++) hash = mix(hash, (bytes[at] << 24) >> 24);
  return finalizeHash(hash, length);
}

function hashString(text: string, seed: number): number {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 127 || at === scratch.length) return hashBytes(utf8.encoder.encode(text), seed);
    scratch[at] = code;
  }
  return hashBytes(scratch, seed, text.length);
}

/** Big-endian two's complement in the fewest bytes, as Java's BigInteger gives. */
export function bytesOfBigInt(value: bigint): Uint8Array {
  const length = Math.floor((value < 0n ? ~value : value).toString(2).replace(/^0/, '').length / 8) + 1;
  return Uint8Array.from({ length }, (_, at) => Number(BigInt.asUintN(8, value >> BigInt(8 * (length - 1 - at)))));
}

function presentHasher(type: DataType): (value: never, seed: number) => number {
  const inner = innerTypes(type).map(hasherOf);
  switch (type.kind) {
    case 'long':
    case 'timestamp':
    case 'timestamp_ntz':
    case 'dayTime':
      return hashLong;
    case 'float':
      return (value: number, seed) => (bits.setFloat32(0, value + 0), hashInt(bits.getInt32(0), seed));
    case 'double':
      return (value: number, seed) => (
        bits.setFloat64(0, value + 0),
        hashWords(bits.getInt32(4), bits.getInt32(0), seed)
      );
    case 'decimal':
      return type.precision <= 18 ? hashLong : (value: bigint, seed) => hashBytes(bytesOfBigInt(value), seed);
    case 'string':
      return hashString;
    case 'binary':
      return hashBytes;
    case 'array':
    case 'struct':
      return (values: Value[], seed) =>
        values.reduce<number>((hash, each, at) => (inner[at] ?? inner[0])(each, hash), seed);
    case 'map':
      return ({ keys, values }: MapValue, seed) =>
        keys.reduce<number>((hash, key, at) => inner[1](values[at], inner[0](key, hash)), seed);
    case 'udt': {
      const { sqlType, toSql } = definitionOf(type);
      const stored = hasherOf(sqlType);
      return (value, seed) => stored(toSql(value), seed);
    }
    default:
      return hashInt;
  }
}

export function hasherOf(type: DataType): Hasher {
  const hash = presentHasher(type) as Hasher;
  return (value, seed) => (value === null ? seed : hash(value, seed));
}
