// XXH64, and how Spark feeds it a value of each type.
import { innerTypes, type DataType } from '../types/data-type.ts';
import { utf8 } from './format.ts';
import { bytesOfBigInt } from './hash.ts';
import type { MapValue, Value } from './value.ts';

const [P1, P2, P3, P4, P5] = [
  0x9e3779b185ebca87n,
  0xc2b2ae3d27d4eb4fn,
  0x165667b19e3779f9n,
  0x85ebca77c2b2ae63n,
  0x27d4eb2f165667c5n,
];

const wrap = (value: bigint): bigint => BigInt.asUintN(64, value);
const rotate = (value: bigint, by: bigint): bigint => wrap(value << by) | (wrap(value) >> (64n - by));
const round = (lane: bigint, word: bigint): bigint => wrap(rotate(lane + word * P2, 31n) * P1);

export function xxhash64(bytes: Uint8Array, seed: bigint): bigint {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  const nextWord = (): bigint => view.getBigUint64((at += 8) - 8, true);
  let hash = seed + P5;
  if (bytes.length >= 32) {
    let lanes = [seed + P1 + P2, seed + P2, seed, seed - P1];
    while (at + 32 <= bytes.length) lanes = lanes.map((lane) => round(lane, nextWord()));
    hash = rotate(lanes[0], 1n) + rotate(lanes[1], 7n) + rotate(lanes[2], 12n) + rotate(lanes[3], 18n);
    for (const lane of lanes) hash = wrap((hash ^ round(0n, lane)) * P1 + P4);
  }
  hash += BigInt(bytes.length);
  while (at + 8 <= bytes.length) hash = rotate(hash ^ round(0n, nextWord()), 27n) * P1 + P4;
  if (at + 4 <= bytes.length) hash = rotate(hash ^ (BigInt(view.getUint32((at += 4) - 4, true)) * P1), 23n) * P2 + P3;
  for (; at < bytes.length; at++) hash = rotate(hash ^ (BigInt(bytes[at]) * P5), 11n) * P1;
  hash = wrap(hash);
  hash = wrap((hash ^ (hash >> 33n)) * P2);
  hash = wrap((hash ^ (hash >> 29n)) * P3);
  return hash ^ (hash >> 32n);
}

function bytesOf(value: never, type: DataType): Uint8Array {
  if (type.kind === 'string') return utf8.encoder.encode(value);
  if (type.kind === 'binary') return value;
  if (type.kind === 'decimal' && type.precision > 18) return bytesOfBigInt(value);
  if (type.kind === 'float' || type.kind === 'double')
    return new Uint8Array((type.kind === 'float' ? Float32Array : Float64Array).of(value + 0).buffer);
  const isWide = ['long', 'decimal', 'timestamp', 'timestamp_ntz', 'dayTime'].includes(type.kind);
  return new Uint8Array((isWide ? BigInt64Array.of(BigInt(value)) : Int32Array.of(value)).buffer);
}

/** Takes the hash so far as its seed. NULL leaves it unchanged. */
export function xxhashValue(value: Value, type: DataType, seed: bigint): bigint {
  if (value === null) return seed;
  const inner = innerTypes(type);
  if (inner.length === 0) return xxhash64(bytesOf(value as never, type), seed);
  const parts =
    type.kind === 'map'
      ? (value as MapValue).keys.flatMap((key, at) => [key, (value as MapValue).values[at]])
      : (value as Value[]);
  return parts.reduce<bigint>((hash, part, at) => xxhashValue(part, inner[at % inner.length], hash), seed);
}
