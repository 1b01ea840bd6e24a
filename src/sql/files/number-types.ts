// The types that Spark infers for numbers in CSV, JSON and folders' names.
import { decimalOf, DOUBLE, INT, LONG, MAX_PRECISION, type DataType } from '../types/data-type.ts';
import { digitCount, parseDecimal } from '../values/decimal.ts';
import { fitsBits, parseLong } from '../values/long.ts';

/** The narrowest type that holds it exactly. Undefined for other text, and for too many digits. */
export function wholeNumberType(text: string): DataType | undefined {
  if (!/^[+-]?\d+$/.test(text)) return undefined;
  if (text.length < 10) return INT;
  const digits = text.replace(/^[+-]?0*/, '').length;
  if (digits > MAX_PRECISION) return undefined;
  const value = parseLong(text);
  return fitsBits(value, 32) ? INT : fitsBits(value, 64) ? LONG : decimalOf(digits, 0);
}

/** The decimal that holds just this text. */
export function decimalTypeOf(text: string): DataType | undefined {
  const decimal = parseDecimal(text);
  if (!decimal) return undefined;
  const scale = Math.max(0, decimal.scale);
  const precision = Math.max(scale, digitCount(decimal.unscaled) + scale - decimal.scale);
  return precision > MAX_PRECISION ? undefined : decimalOf(precision, scale);
}

const scaleOf = (type: DataType): number => (type.kind === 'decimal' ? type.scale : 0);
const wholeDigitsIn = (type: DataType): number =>
  type.kind === 'decimal' ? type.precision - type.scale : type === LONG ? 20 : 10;

export function widerNumber(a: DataType, b: DataType): DataType {
  if (a === b) return a;
  if (a === DOUBLE || b === DOUBLE) return DOUBLE;
  if (a.kind !== 'decimal' && b.kind !== 'decimal') return LONG;
  const scale = Math.max(scaleOf(a), scaleOf(b));
  const precision = Math.max(wholeDigitsIn(a), wholeDigitsIn(b)) + scale;
  return precision > MAX_PRECISION ? DOUBLE : decimalOf(precision, scale);
}
