// Numbers and other values written to a format.
import { illegalArgument, unsupported } from '../errors.ts';
import type { FunctionCall } from '../expressions/expression.ts';
import {
  INT,
  INTEGRAL_BITS,
  isFloating,
  isIntegral,
  isTimestamp,
  LONG,
  STRING,
  type DataType,
} from '../types/data-type.ts';
import { sqlName } from '../types/type-text.ts';
import { casterOf } from '../values/cast.ts';
import { formatDecimal, parseDecimal, rescale, roundedUnlessNearTie, type Rounding } from '../values/decimal.ts';
import type { Long } from '../values/long.ts';
import type { Value } from '../values/value.ts';
import { family, typesOf, type Run } from './declaration.ts';
import { rememberLast } from './remember-last.ts';

function fixed(value: Long, type: DataType, places: number, rounding: Rounding): string {
  const quick = isFloating(type) && value > 0 ? roundedUnlessNearTie(value as number, places) : null;
  if (quick !== null) return formatDecimal(quick, places);
  const exact = type.kind === 'decimal' ? { unscaled: value, scale: type.scale } : parseDecimal(String(value));
  if (!exact) return String(value);
  const digits = formatDecimal(rescale(exact.unscaled, exact.scale, places, rounding), places);
  return (value < 0 || Object.is(value, -0)) && !digits.startsWith('-') ? `-${digits}` : digits;
}

/** `digits` may have a sign and a fraction. */
function withCommas(digits: string): string {
  const [first, point] = [digits.startsWith('-') ? 1 : 0, digits.indexOf('.')];
  let end = point < 0 ? digits.length : point;
  let tail = digits.slice(end);
  if (!(digits[first] <= '9')) return digits;
  for (; end - 3 > first; end -= 3) tail = `,${digits.slice(end - 3, end)}${tail}`;
  return digits.slice(0, end) + tail;
}

/** Java's DecimalFormat rounds the double's exact value, and not its shortest decimal, so only a true tie goes to even. */
function toPlaces(value: Long, type: DataType, places: number): string {
  if (isFloating(type) && Math.abs(Number(value)) === Infinity) return value < 0 ? '-∞' : '∞';
  const isExactly = isFloating(type) && places < 15 && Math.abs(Number(value)) < 1e15;
  if (!isExactly) return fixed(value, type, places, 'halfEven');
  const double = Number(value);
  // A tie has one binary place more than the decimal places kept. Anything else rounds alike by any rule.
  const halves = double * (2 << places);
  if (Number.isInteger(halves) && halves % 2 !== 0) return fixed(double, type, places, 'halfEven');
  const unscaled = roundedUnlessNearTie(Math.abs(double), places);
  return unscaled === null
    ? double.toFixed(places)
    : (double < 0 || Object.is(double, -0) ? '-' : '') + formatDecimal(unscaled, places);
}

export function byPattern(value: Long, type: DataType, pattern: string): string {
  const [, prefix, whole, fraction = '', suffix] = /^([^#0,.%]*)([#0,]*)(?:\.([#0]*))?([^#0%;E]*)$/.exec(pattern) ?? [];
  if (whole === undefined) throw unsupported(`The number format '${pattern}'`);
  if (Number.isNaN(value)) return 'NaN';
  const [, sign, digits, places = ''] = /^(-?)([^.]*)\.?(.*)$/.exec(toPlaces(value, type, fraction.length)) as string[];
  if (digits === '∞') return sign + prefix + digits + suffix;
  const required = (part: string): number => part.split('0').length - 1;
  const kept = places.replace(/0+$/, '').padEnd(required(fraction), '0');
  const padded = digits.padStart(required(whole), '0');
  return sign + prefix + (whole.includes(',') ? withCommas(padded) : padded) + (kept && `.${kept}`) + suffix;
}

const PIECE = /%(?:(\d+)\$)?([-+ 0,(#]*)(\d*)(?:\.(\d+))?([a-zA-Z%])|%|[^%]+/g;

function convertNumber(letter: string, value: Long, type: DataType, places = 6): string {
  const isFraction = isFloating(type);
  if (letter === 'd' && isIntegral(type)) return String(value);
  if ((letter === 'x' || letter === 'o') && isIntegral(type))
    return BigInt.asUintN(INTEGRAL_BITS[type.kind] ?? 64, BigInt(value)).toString(letter === 'x' ? 16 : 8);
  if (letter === 'c' && isIntegral(type)) return String.fromCodePoint(Number(value));
  if (letter === 'f' && isFraction) return fixed(value, type, places, 'halfUp');
  if (letter === 'e' && isFraction) {
    return Number(value)
      .toExponential(places)
      .replace(/(?<=e[+-])\d$/, '0$&');
  }
  if (letter === 'g' && isFraction) {
    const digits = Math.max(1, places);
    const exponent = Number(
      Number(value)
        .toExponential(digits - 1)
        .split('e')[1],
    );
    return exponent >= -4 && exponent < digits
      ? fixed(value, type, digits - 1 - exponent, 'halfUp')
      : convertNumber('e', value, type, digits - 1);
  }
  throw illegalArgument(
    'ILLEGAL_FORMAT_CONVERSION',
    `%${letter} cannot format a value of the type "${sqlName(type)}". %d takes integers, %f floats and doubles, and %s anything.`,
  );
}

function decorate(digits: string, flags: string, width: number): string {
  const size = digits.replace(/^-/, '');
  const [before, after] =
    size === digits ? [/[+ ]/.exec(flags)?.[0] ?? '', ''] : flags.includes('(') ? '()' : ['-', ''];
  const body = flags.includes(',') ? withCommas(size) : size;
  return before + (flags.includes('0') ? body.padStart(width - before.length - after.length, '0') : body) + after;
}

/** Writes its share of a format, given all the values. */
type Piece = (values: Value[]) => string;

export function piecesOf(format: string, types: DataType[], timeZone: string): Piece[] {
  let next = 0;
  return Array.from(format.matchAll(PIECE), ([whole, position, flags, digits, precision, conversion]): Piece => {
    if (conversion === undefined) return () => whole;
    if (conversion === '%' || conversion === 'n') return () => (conversion === 'n' ? '\n' : '%');
    const [at, letter] = [position ? Number(position) - 1 : next++, conversion.toLowerCase()];
    if (!(at in types)) throw illegalArgument('MISSING_FORMAT_ARGUMENT', `The format has no argument for '${whole}'.`);
    const [width, places] = [Number(digits), precision === undefined ? undefined : Number(precision)];
    const asText = casterOf(types[at], STRING, 'legacy', timeZone);
    const convert = (value: Value): string => {
      if (letter === 'b') return String(value !== null && value !== false);
      if (letter === 's' || value === null) return String(value === null ? null : asText(value)).slice(0, places);
      const number = convertNumber(letter, value as Long, types[at], places);
      return flags ? decorate(number, flags, width) : number;
    };
    const isBare = whole === '%s' || (whole === '%d' && isIntegral(types[at]));
    if (isBare) return (values) => (values[at] === null ? 'null' : (asText(values[at]) as string));
    return (values) => {
      const text = letter === conversion ? convert(values[at]) : convert(values[at]).toUpperCase();
      return width === 0 ? text : flags.includes('-') ? text.padEnd(width) : text.padStart(width);
    };
  });
}

/** Spark hands Java's formatter a date as its days, and a time or an interval as its count. */
const asHeld = (type: DataType): DataType =>
  type.kind === 'date' || type.kind === 'yearMonth' ? INT : isTimestamp(type) || type.kind === 'dayTime' ? LONG : type;

function printf({ args, timeZone }: FunctionCall): Run {
  const compile = rememberLast((format) => piecesOf(format, typesOf(args.slice(1)).map(asHeld), timeZone));
  return (format: string | null, ...values: Value[]) => {
    if (format === null) return null;
    let text = '';
    for (const piece of compile(format)) text += piece(values);
    return text;
  };
}

const PRINTF = {
  help: "Fills in a format, as Java's printf does.",
  takes: [STRING, 'any' as const],
  acceptsNull: true,
  prepare: printf,
};

export const FORMATTING = family({
  format_number: {
    help: "A number with commas between thousands and so many places, or in a format such as '#,##0.00'.",
    signature: 'col, d: value',
    takes: ([, format]) => ['numeric', format.type.kind === 'string' ? STRING : INT],
    returns: STRING,
    nullable: true,
    prepare:
      ({ args: [{ type }] }) =>
      (value: Long, format: number | string) => {
        if (typeof format === 'string') return byPattern(value, type, format || '#,##0');
        return format < 0 ? null : withCommas(toPlaces(value, type, Math.min(format, 340)));
      },
  },
  format_string: { ...PRINTF, signature: 'format: value, ...cols', nullable: ([format]) => format.nullable },
  printf: { ...PRINTF, signature: 'format, ...cols', nullable: ([format]) => format.nullable },
});
