// Functions of doubles, and rounding.
import { illegalArgument } from '../errors.ts';
import { literal, type Expr, type FunctionCall } from '../expressions/expression.ts';
import { call, convert } from '../expressions/syntax.ts';
import { decimalFor } from '../types/coercion.ts';
import {
  decimalOf,
  DOUBLE,
  INT,
  isIntegral,
  isInterval,
  LONG,
  STRING,
  widestInterval,
  type DataType,
} from '../types/data-type.ts';
import { casterOf } from '../values/cast.ts';
import { rescale, roundDouble, type Rounding } from '../values/decimal.ts';
import { toLong, type Long } from '../values/long.ts';
import { decimalFit, integerFit } from './arithmetic.ts';
import { constant, family, inCapitals, type Declaration, type Run } from './declaration.ts';

function ofDoubles(help: string, run: Run, more: Partial<Declaration> = {}): Declaration {
  return { help, signature: 'col', takes: [DOUBLE], returns: DOUBLE, nullable: true, text: inCapitals, run, ...more };
}

const logarithm = (help: string, log: (value: number) => number, pole = 0): Declaration =>
  ofDoubles(`${help}, or NULL where there is none.`, (value: number) => (value <= pole ? null : log(value)));

/** For functions that show in capitals under their main name only. */
const shownAs =
  (main: string, shown = main.toUpperCase()) =>
  (args: string[], name: string): string =>
    `${name === main ? shown : name}(${args.join(', ')})`;

function roundedType([{ type }, scale]: Expr[]): DataType {
  if (type.kind !== 'decimal') return type;
  const [places, whole] = [constant<number | null>(scale) ?? 0, type.precision - type.scale + 1];
  const kept = Math.min(type.scale, places);
  return places < 0 ? decimalOf(Math.max(whole, 1 - places), 0) : decimalOf(whole + kept, kept);
}

/** No type has digits this far before the point, so rounding further changes nothing. */
const COARSEST = -40;

function rounder({ type, args: [{ type: input }], ansi }: FunctionCall, rounding: Rounding): Run {
  const mode = ansi ? 'ansi' : 'legacy';
  if (input.kind === 'decimal' && type.kind === 'decimal') {
    const fit = decimalFit(type, mode);
    return (value: Long, wanted: number) => {
      const places = Math.max(COARSEST, Math.min(wanted, input.scale));
      return fit(rescale(value, input.scale, places, rounding), places);
    };
  }
  if (isIntegral(type)) {
    const fit = integerFit(type, mode);
    return (value: Long, wanted: number) => {
      const places = Math.max(COARSEST, wanted);
      return places >= 0 ? value : fit(rescale(rescale(value, 0, places, rounding), places, 0));
    };
  }
  if (type.kind === 'float')
    return (value: number, places: number) => Math.fround(roundDouble(value, places, rounding));
  return (value: number, places: number) => roundDouble(value, places, rounding);
}

function toNearest(help: string, rounding: Rounding): Declaration {
  return {
    help,
    signature: 'col, scale = 0',
    takes: ['numeric', INT],
    returns: roundedType,
    nullable: true,
    prepare: (rounded) => rounder(rounded, rounding),
  };
}

function towards(name: string, help: string, rounding: Rounding, whole: (value: number) => number): Declaration {
  return {
    help,
    signature: 'col, scale?',
    takes: ['numeric', INT],
    nullable: true,
    text: (args, spelling) => (args.length === 1 ? shownAs(name)(args, spelling) : `${spelling}(${args.join(', ')})`),
    rewrite([value, scale]) {
      if (!scale || value.type.kind === 'decimal') return undefined;
      return call(name, convert(value, decimalFor(value.type)), scale);
    },
    returns: ([value, scale = literal(0, INT)]) => (value.type.kind === 'decimal' ? roundedType([value, scale]) : LONG),
    prepare(rounded) {
      if (isIntegral(rounded.args[0].type)) return (value: Long) => value;
      const saturate = casterOf(DOUBLE, LONG, 'legacy', rounded.timeZone);
      if (rounded.type.kind === 'long') return (value: number) => saturate(whole(value));
      const round = rounder(rounded, rounding);
      return (value: never, places = 0) => round(value, places as never);
    },
  };
}

function widthBucket(value: number, first: number, last: number, buckets: number): number | null {
  if (buckets <= 0 || Number.isNaN(value) || first === last || !Number.isFinite(first - last)) return null;
  if (first < last ? value >= last : value <= last) return buckets + 1;
  const position = (buckets * (value - first)) / (last - first);
  return position < 0 ? 0 : Math.min(Math.floor(position), buckets) + 1;
}

function factorial(count: number): Long {
  return count <= 1 ? 1 : toLong(BigInt(count) * BigInt(factorial(count - 1)));
}

function convertBase(text: string, from: number, to: number, ansi: boolean): string | null {
  const trimmed = text.trim();
  if (!trimmed || [from, Math.abs(to)].some((base) => base < 2 || base > 36)) return null;
  let size = 0n;
  for (const character of trimmed.replace(/^-/, '')) {
    const digit = Number.parseInt(character, from);
    if (Number.isNaN(digit)) break;
    size = size * BigInt(from) + BigInt(digit);
    if (size >> 64n && !ansi) size = 2n ** 64n - 1n;
    else if (size >> 64n)
      throw illegalArgument('ARITHMETIC_OVERFLOW', `Overflow in function conv(): ${trimmed} needs more than 64 bits.`);
  }
  const value = trimmed.startsWith('-') ? -size : size;
  return (to < 0 ? BigInt.asIntN(64, value) : BigInt.asUintN(64, value)).toString(Math.abs(to)).toUpperCase();
}

const PAIR = { signature: 'col1, col2', nullable: undefined };
const orInterval = ({ type }: Expr): DataType => (isInterval(type) ? widestInterval(type) : DOUBLE);
const NONE = { signature: '', nullable: false };

export const MATH = family({
  sqrt: ofDoubles('The square root.', Math.sqrt),
  cbrt: ofDoubles('The cube root.', Math.cbrt),
  pow: ofDoubles('The first value raised to the second.', Math.pow, {
    ...PAIR,
    aliases: 'power',
    text: shownAs('power'),
  }),
  hypot: ofDoubles('The length of the hypotenuse.', Math.hypot, PAIR),
  exp: ofDoubles('e raised to the value.', Math.exp),
  expm1: ofDoubles('e raised to the value, less one.', Math.expm1),
  ln: { ...logarithm('The natural logarithm', Math.log), text: undefined },
  log2: logarithm('The logarithm to base 2', (value) => Math.log(value) / Math.LN2),
  log10: logarithm('The logarithm to base 10', Math.log10),
  log1p: logarithm('The natural logarithm of one more than the value', Math.log1p, -1),
  log: {
    ...ofDoubles(
      'The logarithm of the second value to the base of the first; of one value, the natural logarithm.',
      (base: number, value: number) => (base <= 0 || value <= 0 ? null : Math.log(value) / Math.log(base)),
    ),
    signature: 'arg1, arg2?',
    text: (args) => (args.length === 1 ? `ln(${args[0]})` : inCapitals(args, 'log')),
    rewrite: (args) => (args.length === 1 ? call('ln', ...args) : undefined),
  },
  e: ofDoubles("Euler's number.", () => Math.E, NONE),
  pi: ofDoubles('The number π.', () => Math.PI, NONE),
  sin: ofDoubles('The sine of an angle in radians.', Math.sin),
  cos: ofDoubles('The cosine of an angle in radians.', Math.cos),
  tan: ofDoubles('The tangent of an angle in radians.', Math.tan),
  cot: ofDoubles('The cotangent of an angle in radians.', (angle: number) => 1 / Math.tan(angle)),
  sec: ofDoubles('The secant of an angle in radians.', (angle: number) => 1 / Math.cos(angle)),
  csc: ofDoubles('The cosecant of an angle in radians.', (angle: number) => 1 / Math.sin(angle)),
  asin: ofDoubles('The inverse sine, in radians.', Math.asin),
  acos: ofDoubles('The inverse cosine, in radians.', Math.acos),
  atan: ofDoubles('The inverse tangent, in radians.', Math.atan),
  atan2: ofDoubles(
    'The angle of the point (col2, col1), in radians.',
    (y: number, x: number) => Math.atan2(y + 0, x + 0),
    PAIR,
  ),
  sinh: ofDoubles('The hyperbolic sine.', Math.sinh),
  cosh: ofDoubles('The hyperbolic cosine.', Math.cosh),
  tanh: ofDoubles('The hyperbolic tangent.', Math.tanh),
  // These follow Spark's formulas, which differ from JavaScript's own in the last digit.
  asinh: ofDoubles('The inverse hyperbolic sine.', (x: number) =>
    Number.isFinite(x * x) ? Math.log(x + Math.sqrt(x * x + 1)) : Math.asinh(x),
  ),
  acosh: ofDoubles('The inverse hyperbolic cosine.', (x: number) =>
    x >= 1 && Number.isFinite(x * x) ? Math.log(x + Math.sqrt(x * x - 1)) : Math.acosh(x),
  ),
  atanh: ofDoubles('The inverse hyperbolic tangent.', (x: number) => (Math.log1p(x) - Math.log1p(-x)) / 2),
  degrees: ofDoubles('Radians as degrees.', (angle: number) => angle * (180 / Math.PI), { aliases: 'toDegrees' }),
  radians: ofDoubles('Degrees as radians.', (angle: number) => angle * (Math.PI / 180), { aliases: 'toRadians' }),
  signum: ofDoubles('-1, 0 or 1, by the sign.', (value: Long) => Math.sign(Number(value)), {
    aliases: 'sign',
    takes: (args) => args.map(orInterval),
    text: shownAs('signum'),
  }),
  rint: ofDoubles(
    'The nearest whole number as a double, a half going to the even one.',
    (value: number) => roundDouble(value, 0, 'halfEven'),
    { text: undefined },
  ),
  round: toNearest('Rounds to some places, a half going away from zero.', 'halfUp'),
  bround: toNearest('Rounds to some places, a half going to the even neighbour.', 'halfEven'),
  ceil: { ...towards('ceil', 'Rounds up.', 'ceiling', Math.ceil), aliases: 'ceiling' },
  floor: towards('floor', 'Rounds down.', 'floor', Math.floor),
  factorial: {
    help: 'The factorial of 0 to 20, and otherwise NULL.',
    signature: 'col',
    takes: [INT],
    returns: LONG,
    nullable: true,
    run: (count: number) => (count < 0 || count > 20 ? null : factorial(count)),
  },
  width_bucket: {
    help: 'Which of some equal buckets, counted from 1, holds the value.',
    signature: 'v, min, max, numBucket',
    takes: ([value]) => [orInterval(value), orInterval(value), orInterval(value), LONG],
    returns: LONG,
    nullable: true,
    run: (...values: Long[]) => widthBucket(...(values.map(Number) as Parameters<typeof widthBucket>)),
  },
  conv: {
    help: 'Rewrites a number in another base.',
    signature: 'col, fromBase: value, toBase: value',
    takes: [STRING, INT],
    nullable: true,
    prepare:
      ({ ansi }) =>
      (text: string, from: number, to: number) =>
        convertBase(text, from, to, ansi),
  },
});
