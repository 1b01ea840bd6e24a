// The bytes that stand for a value when Spark hashes it. Murmur3, xxHash and the digests all read them.
import { innerTypes, type DataType } from '../types/data-type.ts';
import { definitionOf } from '../types/user-types.ts';
import { utf8 } from './format.ts';
import type { Long } from './long.ts';
import type { MapValue, Value } from './value.ts';

/** Holds the bytes of one value at a time, since making an array for each costs more than hashing it. */
export const scratch = { bytes: new Uint8Array(0), view: new DataView(new ArrayBuffer(0)) };

function reserve(length: number): Uint8Array {
  if (length > scratch.bytes.length) {
    scratch.bytes = new Uint8Array(2 * length);
    scratch.view = new DataView(scratch.bytes.buffer);
  }
  return scratch.bytes;
}
reserve(512);

// Each of these writes a value at the start of `scratch`, and gives the number of bytes.

function putBytes(bytes: Uint8Array): number {
  reserve(bytes.length).set(bytes);
  return bytes.length;
}

function putString(text: string): number {
  const bytes = reserve(3 * text.length);
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 127) return utf8.encoder.encodeInto(text, bytes).written;
    bytes[at] = code;
  }
  return text.length;
}

export const putText = (text: string | Uint8Array): number =>
  typeof text === 'string' ? putString(text) : putBytes(text);

function putLong(value: Long): number {
  if (typeof value === 'bigint') scratch.view.setBigInt64(0, value, true);
  else {
    scratch.view.setInt32(0, value, true);
    scratch.view.setInt32(4, Math.floor(value / 2 ** 32), true);
  }
  return 8;
}

/** Big-endian two's complement in the fewest bytes, as Java's BigInteger gives. */
function putBigInteger(whole: Long): number {
  const value = BigInt(whole);
  const length = Math.floor((value < 0n ? ~value : value).toString(2).replace(/^0/, '').length / 8) + 1;
  for (let at = 0; at < length; at++)
    scratch.bytes[at] = Number(BigInt.asUintN(8, value >> BigInt(8 * (length - 1 - at))));
  return length;
}

const putInt = (value: number): number => (scratch.view.setInt32(0, value, true), 4);
const putFloat = (value: number): number => (scratch.view.setFloat32(0, value + 0, true), 4);
const putDouble = (value: number): number => (scratch.view.setFloat64(0, value + 0, true), 8);

function putterOf(type: DataType): (value: never) => number {
  if (type.kind === 'decimal') return type.precision > 18 ? putBigInteger : putLong;
  if (['long', 'timestamp', 'timestamp_ntz', 'dayTime'].includes(type.kind)) return putLong;
  return { string: putString, binary: putBytes, float: putFloat, double: putDouble }[type.kind as string] ?? putInt;
}

/** Takes the hash so far as its seed. NULL leaves it unchanged. */
export type Hasher<Hash> = (value: Value, seed: Hash) => Hash;

/** `absorb` hashes the first bytes of `scratch`. A nested value is hashed a part at a time. */
export function hasherOver<Hash>(type: DataType, absorb: (length: number, seed: Hash) => Hash): Hasher<Hash> {
  if (type.kind === 'udt') {
    const { sqlType, toSql } = definitionOf(type);
    const stored = hasherOver(sqlType, absorb);
    return (value, seed) => (value === null ? seed : stored(toSql(value), seed));
  }
  const inner = innerTypes(type).map((each) => hasherOver(each, absorb));
  if (type.kind === 'array' || type.kind === 'struct') {
    const step = type.kind === 'struct' ? 1 : 0;
    return (given, seed) => {
      if (given === null) return seed;
      const values = given as Value[];
      let hash = seed;
      for (let at = 0; at < values.length; at++) if (values[at] !== null) hash = inner[at * step](values[at], hash);
      return hash;
    };
  }
  if (type.kind === 'map') {
    return (map, seed) =>
      (map as MapValue | null)?.keys.reduce<Hash>(
        (hash, key, at) => inner[1]((map as MapValue).values[at], inner[0](key, hash)),
        seed,
      ) ?? seed;
  }
  const put = putterOf(type);
  return (value, seed) => (value === null ? seed : absorb(put(value as never), seed));
}
