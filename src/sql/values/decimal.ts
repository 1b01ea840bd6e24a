// Decimals are bigints without their point, so sums and comparisons at one scale need no library.

export type Rounding = 'halfUp' | 'halfEven' | 'floor' | 'ceiling' | 'down';

/** A decimal with its own scale, which may be negative. */
export interface Scaled {
  unscaled: bigint;
  scale: number;
}

const powers: bigint[] = [];
export const tenTo = (exponent: number): bigint => (powers[exponent] ??= 10n ** BigInt(exponent));

const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);

export const digitCount = (value: bigint): number => String(magnitude(value)).length;

export const fitsPrecision = (value: bigint, precision: number): boolean => magnitude(value) < tenTo(precision);

export function divideRounded(a: bigint, b: bigint, rounding: Rounding = 'halfUp'): bigint {
  const [whole, rest] = [a / b, a % b];
  if (rest === 0n || rounding === 'down') return whole;
  const away = a < 0n === b < 0n ? 1n : -1n;
  if (rounding === 'floor' || rounding === 'ceiling')
    return away > 0n === (rounding === 'ceiling') ? whole + away : whole;
  const excess = 2n * magnitude(rest) - magnitude(b);
  return excess > 0n || (excess === 0n && (rounding === 'halfUp' || whole % 2n !== 0n)) ? whole + away : whole;
}

export function rescale(value: bigint, from: number, to: number, rounding?: Rounding): bigint {
  return to >= from ? value * tenTo(to - from) : divideRounded(value, tenTo(from - to), rounding);
}

/** Exponents of more than three digits are refused, which bounds the work. */
export function parseDecimal(text: string): Scaled | null {
  const [, sign, whole = '', fraction = '', exponent = '0'] =
    /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i.exec(text) ?? [];
  if (!whole && !fraction) return null;
  return { unscaled: BigInt(sign + whole + fraction), scale: fraction.length - Number(exponent) };
}

/** A number is a safe integer here. */
export function formatDecimal(value: bigint | number, scale: number): string {
  if (scale <= 0) return String(BigInt(value) * tenTo(-scale));
  const digits = String(value < 0 ? -value : value).padStart(scale + 1, '0');
  return `${value < 0 ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** As Java's BigDecimal prints itself: with an exponent if there are more than five zeros after the point. */
export function formatScientific(value: bigint, scale: number): string {
  if (scale <= 6) return formatDecimal(value, scale);
  const exponent = digitCount(value) - 1 - scale;
  return exponent >= -6 ? formatDecimal(value, scale) : `${formatDecimal(value, digitCount(value) - 1)}E${exponent}`;
}

/** The powers of ten that a double holds exactly. */
const EXACT_POWERS = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

export function decimalToNumber(value: bigint, scale: number): number {
  const whole = Number(value);
  const isExact = Number.isSafeInteger(whole) && scale >= 0 && scale < EXACT_POWERS.length;
  return isExact ? whole / EXACT_POWERS[scale] : Number(`${value}e${-scale}`);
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
