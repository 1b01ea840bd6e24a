// BigInt and BigDecimal.
import {
  digitCount,
  divideRounded,
  formatDecimal,
  parseDecimal,
  tenTo,
  type Rounding,
} from '../../sql/values/decimal.ts';
import { formatDouble } from '../../sql/values/format.ts';
import { raise } from './exceptions.ts';
import { compareValues } from './numbers.ts';
import type { Numeric } from './ordering.ts';
import { hash } from './values.ts';

export class BigInteger {
  readonly value: bigint;

  constructor(value: bigint | number | string) {
    if (typeof value === 'string' && !/^[-+]?\d+$/.test(value))
      raise('NumberFormatException', `For input string: "${value}"`);
    this.value = BigInt(value);
  }

  /** For dividing by. */
  get nonZero(): bigint {
    return this.value === 0n ? raise('ArithmeticException', 'BigInteger divide by zero') : this.value;
  }

  compare(other: BigInteger): number {
    return compareValues(this.value, other.value);
  }

  equals(other: unknown): boolean {
    return String(other) === this.toString() && typeof other !== 'string';
  }

  hashCode(): number {
    return hash(this.value);
  }

  toString(): string {
    return String(this.value);
  }
}

/** The significant digits that arithmetic keeps. */
const PRECISION = 34;
const SHARED_ROUNDINGS: Record<string, Rounding> = {
  HALF_UP: 'halfUp',
  HALF_EVEN: 'halfEven',
  FLOOR: 'floor',
  CEILING: 'ceiling',
  DOWN: 'down',
};

const power = (exponent: number): bigint => BigInt(tenTo(exponent));
const rounded = (a: bigint, b: bigint, rounding: Rounding): bigint => BigInt(divideRounded(a, b, rounding));

function divide(a: bigint, b: bigint, mode: string): bigint {
  if (mode in SHARED_ROUNDINGS) return rounded(a, b, SHARED_ROUNDINGS[mode]);
  if (a % b === 0n) return a / b;
  if (mode === 'UNNECESSARY') raise('ArithmeticException', 'Rounding necessary');
  if (mode === 'UP') return rounded(a, b, a < 0n === b < 0n ? 'ceiling' : 'floor');
  return rounded(a, b, (2n * a) % b === 0n ? 'down' : 'halfUp');
}

export class BigDecimal {
  constructor(
    readonly unscaled: bigint,
    readonly scale: number,
  ) {}

  static parse(text: string): BigDecimal {
    const { unscaled, scale } = parseDecimal(text) ?? raise('NumberFormatException', `For input string: "${text}"`);
    return new BigDecimal(BigInt(unscaled), scale);
  }

  static ofDouble(value: number): BigDecimal {
    return BigDecimal.parse(formatDouble(value));
  }

  setScale(scale: number, mode = 'UNNECESSARY'): BigDecimal {
    const shift = scale - this.scale;
    return new BigDecimal(
      shift >= 0 ? this.unscaled * power(shift) : divide(this.unscaled, power(-shift), mode),
      scale,
    );
  }

  plus(other: BigDecimal): BigDecimal {
    const scale = Math.max(this.scale, other.scale);
    return new BigDecimal(this.setScale(scale).unscaled + other.setScale(scale).unscaled, scale).rounded;
  }

  negate(): BigDecimal {
    return new BigDecimal(-this.unscaled, this.scale);
  }

  abs(): BigDecimal {
    return this.unscaled < 0n ? this.negate() : this;
  }

  times(other: BigDecimal): BigDecimal {
    return new BigDecimal(this.unscaled * other.unscaled, this.scale + other.scale).rounded;
  }

  over(other: BigDecimal): BigDecimal {
    if (other.unscaled === 0n) raise('ArithmeticException', 'Division by zero');
    const extra = PRECISION + 2 + digitCount(other.unscaled);
    const dividend = this.unscaled * power(extra);
    const preferred = this.scale - other.scale;
    const isExact = dividend % other.unscaled === 0n;
    // A last digit of 1 keeps an inexact quotient from looking like a tie.
    const sticky = isExact ? 0n : dividend < 0n === other.unscaled < 0n ? 1n : -1n;
    const { rounded } = new BigDecimal((dividend / other.unscaled) * 10n + sticky, preferred + extra + 1);
    return isExact ? rounded.stripped(preferred) : rounded;
  }

  /** Without the zeros at its end, down to a scale of `least`. */
  stripped(least = 0): BigDecimal {
    let { unscaled, scale } = this;
    for (; scale > least && unscaled % 10n === 0n; scale--) unscaled /= 10n;
    return new BigDecimal(unscaled, scale);
  }

  compare(other: BigDecimal): number {
    return compareValues(this.plus(other.negate()).unscaled, 0n);
  }

  equals(other: unknown): boolean {
    const isNumber = other !== null && typeof other !== 'string' && parseDecimal(String(other)) !== null;
    return isNumber && this.compare(BigDecimal.parse(String(other))) === 0;
  }

  hashCode(): number {
    return hash(this.toDouble());
  }

  toDouble(): number {
    return Number(`${this.unscaled}e${-this.scale}`);
  }

  toString(): string {
    const { unscaled, scale } = this;
    const exponent = digitCount(unscaled) - 1 - scale;
    if (scale >= 0 && exponent >= -6) return formatDecimal(unscaled, scale);
    return `${formatDecimal(unscaled, digitCount(unscaled) - 1)}E${exponent > 0 ? '+' : ''}${exponent}`;
  }

  private get rounded(): BigDecimal {
    const excess = digitCount(this.unscaled) - PRECISION;
    return excess > 0 ? this.setScale(this.scale - excess, 'HALF_EVEN') : this;
  }
}

export const BigIntIsNumeric: Numeric<BigInteger> = {
  fromInt: (value) => new BigInteger(value),
  plus: (a, b) => new BigInteger(a.value + b.value),
  times: (a, b) => new BigInteger(a.value * b.value),
  toDouble: ({ value }) => Number(value),
};

export const BigDecimalIsNumeric: Numeric<BigDecimal> = {
  fromInt: (value) => new BigDecimal(BigInt(value), 0),
  plus: (a, b) => a.plus(b),
  times: (a, b) => a.times(b),
  toDouble: (value) => value.toDouble(),
};
