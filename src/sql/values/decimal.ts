// A decimal is an integer without its point: a number while that is exact, and a bigint beyond. Its type has the scale.
import { add, multiply, parseLong, quotient, remainder, subtract, toLong, type Long } from './long.ts';

export type Rounding = 'halfUp' | 'halfEven' | 'floor' | 'ceiling' | 'down';

/** A decimal with its own scale, which may be negative. */
export interface Scaled {
  unscaled: Long;
  scale: number;
}

const powers: Long[] = [];
export const tenTo = (exponent: number): Long => (powers[exponent] ??= toLong(10n ** BigInt(exponent)));

const magnitude = (value: Long): Long => (value < 0 ? -value : value);

export const digitCount = (value: Long): number => String(magnitude(value)).length;

export const fitsPrecision = (value: Long, precision: number): boolean =>
  (precision > 15 && typeof value === 'number') || magnitude(value) < tenTo(precision);

export function divideRounded(a: Long, b: Long, rounding: Rounding = 'halfUp'): Long {
  const whole = quotient(a, b);
  const rest = magnitude(remainder(a, b));
  if (rest === 0 || rounding === 'down') return whole;
  const away = a < 0 === b < 0 ? 1 : -1;
  if (rounding === 'floor' || rounding === 'ceiling')
    return away > 0 === (rounding === 'ceiling') ? add(whole, away) : whole;
  const excess = subtract(add(rest, rest), magnitude(b));
  return excess > 0 || (excess === 0 && (rounding === 'halfUp' || remainder(whole, 2) !== 0))
    ? add(whole, away)
    : whole;
}

export function rescale(value: Long, from: number, to: number, rounding?: Rounding): Long {
  if (to === from) return value;
  return to > from ? multiply(value, tenTo(to - from)) : divideRounded(value, tenTo(from - to), rounding);
}

/** Exponents of more than three digits are refused, which bounds the work. */
export function parseDecimal(text: string): Scaled | null {
  const [, sign, whole = '', fraction = '', exponent = '0'] =
    /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i.exec(text) ?? [];
  if (!whole && !fraction) return null;
  return { unscaled: parseLong(sign + whole + fraction), scale: fraction.length - Number(exponent) };
}

export function formatDecimal(value: Long, scale: number): string {
  if (scale <= 0) return String(rescale(value, scale, 0));
  const all = `${magnitude(value)}`;
  const digits = all.length > scale ? all : all.padStart(scale + 1, '0');
  return `${value < 0 ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** As Java's BigDecimal prints itself: with an exponent if there are more than five zeros after the point. */
export function formatScientific(value: Long, scale: number): string {
  if (scale <= 6) return formatDecimal(value, scale);
  const exponent = digitCount(value) - 1 - scale;
  return exponent >= -6 ? formatDecimal(value, scale) : `${formatDecimal(value, digitCount(value) - 1)}E${exponent}`;
}

/** The powers of ten that a double holds exactly. */
const EXACT_POWERS = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

export function decimalToNumber(value: Long, scale: number): number {
  const isExact = typeof value === 'number' && scale >= 0 && scale < EXACT_POWERS.length;
  return isExact ? value / EXACT_POWERS[scale] : Number(`${value}e${-scale}`);
}

/** The double at a scale and without its point, where it is so far from a tie that doubles can do the rounding. */
export function roundedUnlessNearTie(value: number, scale: number): number | null {
  const scaled = value * EXACT_POWERS[scale];
  const rounded = Math.round(scaled);
  return Math.abs(scaled) < 1e12 && Math.abs(scaled - rounded) < 0.499 ? rounded + 0 : null;
}

/** Rounds the shortest decimal that prints as this double, as Spark does: 1.005 goes to 1.01. */
export function roundDouble(value: number, scale: number, rounding: Rounding = 'halfUp'): number {
  const quick = rounding === 'halfUp' || rounding === 'halfEven' ? roundedUnlessNearTie(value, scale) : null;
  if (quick !== null) return quick / EXACT_POWERS[scale];
  const exact = parseDecimal(String(value));
  if (!exact || exact.scale <= scale) return value;
  return decimalToNumber(rescale(exact.unscaled, exact.scale, Math.max(scale, -400), rounding), scale);
}
