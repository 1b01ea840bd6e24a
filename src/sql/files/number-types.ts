// The types that Spark infers for numbers in CSV and JSON.
import { decimalOf, DOUBLE, INT, LONG, MAX_PRECISION, type DataType } from '../types/data-type.ts';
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

const digitsIn = (type: DataType): number => (type.kind === 'decimal' ? type.precision : type === LONG ? 20 : 10);

export function widerNumber(a: DataType, b: DataType): DataType {
  if (a === b) return a;
  if (a === DOUBLE || b === DOUBLE) return DOUBLE;
  return a.kind === 'decimal' || b.kind === 'decimal' ? decimalOf(Math.max(digitsIn(a), digitsIn(b)), 0) : LONG;
}
