// The JVM's numbers. A Double is a bare number unless it is whole, since then it would pass for an Int.
import { remainder } from '../../engine/serialization/remainder.ts';
import { BoxedNumber } from '../../rdd/keys/boxed-number.ts';
import { PREVIEW } from '../../rdd/records/preview.ts';
import { formatDouble, formatFloat } from '../../sql/values/format.ts';
import * as exact from '../../sql/values/long.ts';
import type { Long } from '../../sql/values/long.ts';
import { raise } from './exceptions.ts';

const bits = new DataView(new ArrayBuffer(8));

export class WholeDouble extends BoxedNumber {
  constructor(readonly value: number) {
    super();
  }

  equals(other: unknown): boolean {
    return other instanceof BoxedNumber ? other.value === this.value : other === this.value;
  }

  hashCode(): number {
    bits.setFloat64(0, this.value);
    return bits.getInt32(0) ^ bits.getInt32(4);
  }

  override toString(): string {
    return formatDouble(this.value);
  }

  [PREVIEW](): string {
    return this.toString();
  }
}

/** Every Float is boxed. */
export class Float extends WholeDouble {
  override hashCode(): number {
    bits.setFloat32(0, this.value);
    return bits.getInt32(0);
  }

  override toString(): string {
    return formatFloat(this.value);
  }
}

export const double = (value: number): number | WholeDouble =>
  Number.isInteger(value) ? new WholeDouble(value) : value;
export const float = (value: number): Float => new Float(Math.fround(value));
/** As on the JVM, null is zero. */
export const unbox = (value: number | WholeDouble | null): number =>
  typeof value === 'number' ? value : value === null ? 0 : value.value;

/** A Long, a Char, a Short or a Byte whose static type is `Any`. */
export class Marked {
  constructor(
    readonly type: string,
    readonly value: Long | string,
  ) {}

  equals(other: unknown): boolean {
    const code = (value: unknown): unknown => (typeof value === 'string' ? value.charCodeAt(0) : value?.valueOf());
    return other instanceof Marked
      ? code(other.value) === code(this.value)
      : other === this.value || (typeof other !== 'string' && code(other) === code(this.value));
  }

  hashCode(): number {
    return typeof this.value === 'string'
      ? this.value.charCodeAt(0)
      : this.type === 'Long'
        ? longHash(this.value)
        : Number(this.value);
  }

  toString(): string {
    return String(this.value);
  }

  [PREVIEW](): string {
    return this.toString();
  }
}

export const mark = (type: string, value: Long | string | null): Marked | null =>
  value === null ? null : new Marked(type, value);
export const unmark = (value: unknown): unknown => (value instanceof Marked ? value.value : value);

/** Inside a tuple or a collection a value may have no mark. Then it is taken for any type that it fits. */
export function hasPrimitiveType(value: unknown, type: string): boolean {
  if (value instanceof Marked) return value.type === type;
  if (type === 'Double')
    return typeof value === 'number'
      ? !Number.isInteger(value)
      : value instanceof WholeDouble && !(value instanceof Float);
  if (type === 'Char') return typeof value === 'string' && value.length === 1;
  return type === 'Long'
    ? typeof value === 'bigint' || Number.isInteger(value)
    : typeof value === 'number' && (value | 0) === value;
}

export const isSurely = (value: unknown, type: string): boolean =>
  hasPrimitiveType(value, type) && typeof value !== 'string' && !hasPrimitiveType(value, 'Int');

const byZero = (): never => raise('ArithmeticException', '/ by zero');

export const divideInts = (a: number, b: number): number => (b === 0 ? byZero() : (a / b) | 0);
export const intRemainder = (a: number, b: number): number => (b === 0 ? byZero() : (a % b) | 0);

export const wrapLong = (value: Long): Long => (typeof value === 'number' ? value : exact.wrapToBits(value, 64));
export const addLongs = (a: Long, b: Long): Long => wrapLong(exact.add(a, b));
export const subtractLongs = (a: Long, b: Long): Long => wrapLong(exact.subtract(a, b));
export const multiplyLongs = (a: Long, b: Long): Long => wrapLong(exact.multiply(a, b));
export const divideLongs = (a: Long, b: Long): Long => (b === 0 ? byZero() : wrapLong(exact.quotient(a, b)));

export function longRemainder(a: Long, b: Long): Long {
  if (b === 0) return byZero();
  return typeof a === 'number' && typeof b === 'number' ? remainder(a, b) + 0 : exact.remainder(a, b);
}

export const longToInt = (value: Long): number =>
  typeof value === 'number' ? value | 0 : Number(BigInt.asIntN(32, value));
export const longHash = (value: Long): number => Number(BigInt.asIntN(32, BigInt(value) ^ (BigInt(value) >> 32n)));
export const doubleToInt = (value: number): number => Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, value)) | 0;

export function doubleToLong(value: number): Long {
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return Math.trunc(value) + 0;
  return Number.isNaN(value) ? 0 : value >= 2 ** 63 ? 2n ** 63n - 1n : BigInt(Math.max(value, -(2 ** 63)));
}

export const greater = <Value>(a: Value, b: Value): Value => (a >= b ? a : b);
export const lesser = <Value>(a: Value, b: Value): Value => (a <= b ? a : b);
export const compareValues = <Value>(a: Value, b: Value): number => (a < b ? -1 : a > b ? 1 : 0);
export const absoluteLong = (value: Long): Long => (value < 0 ? subtractLongs(0, value) : value);

export function floorMod(a: Long, b: Long): Long {
  const rest = longRemainder(a, b);
  return rest !== 0 && rest < 0 !== b < 0 ? addLongs(rest, b) : rest;
}

export const floorDiv = (a: Long, b: Long): Long => divideLongs(subtractLongs(a, floorMod(a, b)), b);

/** Halves go to the even neighbour. */
export function rint(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

const badNumber = (text: string | null): never =>
  raise('NumberFormatException', text === null ? 'Cannot parse null string: null' : `For input string: "${text}"`);

/** Undefined unless the text is a whole number that fits. */
export function readWhole(text: string, size: number, radix = 10): Long | undefined {
  if (
    !(
      radix === 10
        ? /^[-+]?\d+$/
        : new RegExp(`^[-+]?[${'0123456789abcdefghijklmnopqrstuvwxyz'.slice(0, radix)}]+$`, 'i')
    ).test(text)
  )
    return undefined;
  const value = radix === 10 ? exact.parseLong(text) : Number.parseInt(text, radix);
  return exact.fitsBits(value, size) ? value : undefined;
}

export function readDouble(text: string): number | undefined {
  const [, number] =
    /^[\0- ]*([-+]?(?:NaN|Infinity|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?))[fFdD]?[\0- ]*$/.exec(text) ?? [];
  return number === undefined ? undefined : Number(number);
}

export const parseWhole = (text: string, size: number, radix?: number): Long =>
  readWhole(text, size, radix) ?? badNumber(text);
export const parseDouble = (text: string): number =>
  readDouble(text) ?? (text.trim() ? badNumber(text.trim()) : raise('NumberFormatException', 'empty String'));
