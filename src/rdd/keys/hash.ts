// Scala's hashes, so that a key lands in the partition that it would in Spark.
import { finalizeHash, mix } from '../../engine/random/murmur3.ts';
import { BoxedNumber } from './boxed-number.ts';

export const PRODUCT_SEED = 0xcafebabe | 0;
const bits = new DataView(new ArrayBuffer(8));

/** `key.hashCode`. A whole number is an Int or a Long, another number a Double, and an array a tuple. */
export function hashCode(key: unknown): number {
  if (typeof key === 'string') return stringHash(key);
  if (typeof key === 'number') return (key | 0) === key ? key | 0 : wideNumberHash(key);
  if (typeof key === 'object') return key === null ? 0 : objectHash(key);
  if (typeof key === 'boolean') return key ? 1231 : 1237;
  return typeof key === 'bigint' ? Number(BigInt.asIntN(32, key ^ (key >> 32n))) : 0;
}

function stringHash(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

const isLong = (number: number): boolean => Number.isInteger(number) && Math.abs(number) < 2 ** 63;

function wideNumberHash(number: number): number {
  if (isLong(number)) return number ^ Math.floor(number / 2 ** 32);
  if (Number.isNaN(number)) return 0x7ff80000;
  bits.setFloat64(0, number);
  return bits.getInt32(0) ^ bits.getInt32(4);
}

/** Inside a tuple Scala uses `##`, by which a number hashes as the Int or the Float that it fits. */
export function fieldHash(field: unknown): number {
  if (field instanceof BoxedNumber) return fieldHash(field.value);
  if (typeof field === 'bigint' && BigInt.asIntN(32, field) === field) return Number(field);
  if (typeof field !== 'number' || isLong(field) || Math.fround(field) !== field) return hashCode(field);
  bits.setFloat32(0, field);
  return bits.getInt32(0);
}

const tupleSeeds: number[] = [];

function tupleHash(tuple: ArrayLike<unknown>): number {
  const { length } = tuple;
  let hash = (tupleSeeds[length] ??= mix(PRODUCT_SEED, stringHash(`Tuple${length}`)));
  for (let at = 0; at < length; at++) hash = mix(hash, fieldHash(tuple[at]));
  return finalizeHash(hash, length);
}

function objectHash(key: object): number {
  if (Array.isArray(key) || ArrayBuffer.isView(key)) return tupleHash(key as ArrayLike<unknown>);
  if ('hashCode' in key && typeof key.hashCode === 'function') return key.hashCode() | 0;
  if (key instanceof Date) return hashCode(key.getTime());
  // A sum, because the order of members makes no difference to equality.
  let sum = 0;
  if (isCollection(key)) for (const member of key) sum = (sum + finalizeHash(hashCode(member), 0)) | 0;
  else for (const name in key) sum = (sum + finalizeHash(hashCode(key[name as never]), stringHash(name))) | 0;
  return sum;
}

export const isCollection = (key: object): key is Map<unknown, unknown> | Set<unknown> =>
  key instanceof Map || key instanceof Set;
