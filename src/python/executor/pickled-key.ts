// PySpark's `portable_hash` of a key that is still pickled, for the commonest kinds. `pyspark._runtime.hashing` is
// the rule for all kinds, and a test holds the two together.
import { OP } from '../wire/opcodes.ts';
import { readPickle } from '../wire/read-pickle.ts';
import { sipHash } from './sip-hash.ts';

const MODULUS = 2n ** 61n - 1n;
const MASK_63 = 2n ** 63n - 1n;
const TEXT_HEADER = 5;
const [TUPLE_SEED, TUPLE_FACTOR] = [0x345678, 1000003];
const MOST_ITEMS = 16;

const halves = new Int32Array(2);
const whole = new BigInt64Array(halves.buffer);
const float = new Float64Array(halves.buffer);

/** The hashes of the items that `hashCommonKey` has read, as halves. */
const stack = new Int32Array(2 * MOST_ITEMS);

const modulo = (value: number, count: number): number => ((value % count) + count) % count;

/** Python hashes a number as its remainder, and keeps −1 for errors. */
function hashInteger(value: bigint): bigint {
  const remainder = value % MODULUS;
  return remainder === -1n ? -2n : remainder;
}

/** Modulo 2⁶¹ − 1, a power of two depends only on its exponent modulo 61. */
function hashFraction(value: number): bigint {
  float[0] = value;
  const exponent = (halves[1] >>> 20) & 0x7ff;
  const digits = BigInt.asUintN(52, whole[0]) + (exponent > 0 ? 2n ** 52n : 0n);
  return hashInteger((value < 0 ? -digits : digits) << BigInt(modulo(Math.max(exponent, 1) - 1075, 61)));
}

/** CPython holds text in the narrowest units that fit all its characters, and hashes those. */
function hashText(text: string): bigint | undefined {
  if (text === '') return 0n;
  // A lone surrogate was decoded as this.
  if (text.includes('\ufffd')) return undefined;
  const points = Array.from(text, (character) => character.codePointAt(0) as number);
  const widest = points.reduce((bits, point) => bits | point);
  const units = new (widest < 0x100 ? Uint8Array : widest < 0x10000 ? Uint16Array : Uint32Array)(points);
  sipHash(new Uint8Array(units.buffer), 0, units.byteLength, halves);
  return whole[0];
}

function hashValue(key: unknown): bigint | undefined {
  if (key === null) return 0n;
  if (typeof key === 'string') return hashText(key);
  if (typeof key === 'bigint' || typeof key === 'boolean' || Number.isInteger(key)) {
    return hashInteger(BigInt(key as number));
  }
  if (typeof key === 'number') return Number.isFinite(key) ? hashFraction(key) : undefined;
  if (!Array.isArray(key)) return undefined;
  let mixed = BigInt(TUPLE_SEED);
  for (const item of key) {
    const hash = hashValue(item);
    if (hash === undefined) return undefined;
    mixed = ((mixed ^ hash) * BigInt(TUPLE_FACTOR)) & MASK_63;
  }
  return mixed ^ BigInt(key.length);
}

function isAscii(bytes: Uint8Array, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (bytes[at] > 127) return false;
  return true;
}

/** The hash in `halves` modulo `count`, 16 bits at a time, since a remainder of larger numbers is slow. */
function placeHalves(count: number): number {
  const high = halves[1] < 0 ? count - 1 - (~halves[1] % count) : halves[1] % count;
  return (((high * 0x10000 + (halves[0] >>> 16)) % count) * 0x10000 + (halves[0] & 0xffff)) % count;
}

/** Puts the hash of a tuple of these items of the stack in `halves`. */
function hashItems(first: number, end: number): void {
  halves[0] = TUPLE_SEED;
  halves[1] = 0;
  for (let item = first; item < end; item++) {
    // The product is under 2⁵³, so it is exact.
    const low = ((halves[0] ^ stack[2 * item]) >>> 0) * TUPLE_FACTOR;
    halves[1] = (Math.imul(halves[1] ^ stack[2 * item + 1], TUPLE_FACTOR) + Math.floor(low / 2 ** 32)) & 0x7fffffff;
    halves[0] = low;
  }
  halves[0] ^= end - first;
}

/** Puts the hash in `halves`, making no object, if the key is ASCII text, a 32-bit integer or short tuples of them. */
function hashCommonKey(bytes: Uint8Array, view: DataView, start: number, end: number): boolean {
  for (let at = start, height = 0; at < end; height++) {
    const opcode = bytes[at];
    if (opcode === OP.BINUNICODE) {
      const text = at + TEXT_HEADER;
      at = text + view.getUint32(at + 1, true);
      if (at === text || !isAscii(bytes, text, at)) return false;
      sipHash(bytes, text, at, halves);
    } else if (opcode >= OP.TUPLE1 && opcode <= OP.TUPLE3) {
      const items = opcode - OP.TUPLE1 + 1;
      hashItems((height -= items), height + items);
      at += 1;
    } else {
      const size = opcode === OP.BININT1 ? 1 : opcode === OP.BININT2 ? 2 : opcode === OP.BININT ? 4 : 0;
      if (size === 0) return false;
      const value =
        size === 1 ? bytes[at + 1] : size === 2 ? view.getUint16(at + 1, true) : view.getInt32(at + 1, true);
      halves[0] = value === -1 ? -2 : value;
      halves[1] = value >> 31;
      at += 1 + size;
    }
    if (height === MOST_ITEMS) return false;
    stack[2 * height] = halves[0];
    stack[2 * height + 1] = halves[1];
  }
  return true;
}

/** The partition for the key between two offsets of a pickle, or −1 if only Python can hash it. It holds no list. */
export function placeKey(bytes: Uint8Array, view: DataView, start: number, end: number, count: number): number {
  if (!hashCommonKey(bytes, view, start, end)) {
    const hash = hashValue(readPickle(bytes.subarray(start, end), () => undefined));
    if (hash === undefined) return -1;
    whole[0] = hash;
  }
  return placeHalves(count);
}
