// PySpark's `portable_hash` of a key that is still pickled, for the commonest kinds. `pyspark._runtime.hashing` is
// the rule for all kinds, and a test holds the two together.
import { OP } from '../wire/opcodes.ts';
import { readPickle } from '../wire/read-pickle.ts';
import { sipHash } from './sip-hash.ts';

const MODULUS = 2n ** 61n - 1n;
const MASK_63 = 2n ** 63n - 1n;
const TEXT_HEADER = 5;

const halves = new Int32Array(2);
const whole = new BigInt64Array(halves.buffer);
const float = new Float64Array(halves.buffer);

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
  let mixed = 0x345678n;
  for (const item of key) {
    const hash = hashValue(item);
    if (hash === undefined) return undefined;
    mixed = ((mixed ^ hash) * 1000003n) & MASK_63;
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

/** The partition for the key between two offsets of a pickle, or −1 if only Python can hash it. It holds no list. */
export function placeKey(bytes: Uint8Array, view: DataView, start: number, end: number, count: number): number {
  const opcode = bytes[start];
  const size = end - start;
  if (opcode === OP.BININT1 && size === 2) return bytes[start + 1] % count;
  if (opcode === OP.BININT2 && size === 3) return view.getUint16(start + 1, true) % count;
  if (opcode === OP.BININT && size === 5 && bytes[end - 1] < 128) return view.getInt32(start + 1, true) % count;
  const isText = opcode === OP.BINUNICODE && view.getUint32(start + 1, true) === size - TEXT_HEADER;
  if (isText && size > TEXT_HEADER && isAscii(bytes, start + TEXT_HEADER, end)) {
    sipHash(bytes, start + TEXT_HEADER, end, halves);
    return placeHalves(count);
  }
  const hash = hashValue(readPickle(bytes.subarray(start, end), () => undefined));
  if (hash === undefined) return -1;
  whole[0] = hash;
  return placeHalves(count);
}
