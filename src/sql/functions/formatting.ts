// Numbers and other values written to a format.
import { illegalArgument, unsupported } from '../errors.ts';
import type { FunctionCall } from '../expressions/expression.ts';
import { INT, INTEGRAL_BITS, isFloating, isIntegral, STRING, type DataType } from '../types/data-type.ts';
import { sqlName } from '../types/type-text.ts';
import { decimalToNumber, formatDecimal, parseDecimal, rescale, type Rounding } from '../values/decimal.ts';
import { formatterOf } from '../values/format.ts';
import type { Long } from '../values/long.ts';
import type { Value } from '../values/value.ts';
import { family, type Run } from './declaration.ts';

function fixed(value: Long, type: DataType, places: number, rounding: Rounding): string {
  const exact =
    type.kind === 'decimal' ? { unscaled: value as bigint, scale: type.scale } : parseDecimal(String(value));
  if (!exact) return String(value);
  const digits = formatDecimal(rescale(exact.unscaled, exact.scale, places, rounding), places);
  return value < 0 && !digits.startsWith('-') ? `-${digits}` : digits;
}

const withCommas = (digits: string): string =>
  digits.replace(/\d+/, (whole) => whole.replace(/\B(?=(?:\d{3})+$)/g, ','));

/** Java's DecimalFormat rounds the double's exact value, and not its shortest decimal, so only a true tie goes to even. */
function toPlaces(value: Long, type: DataType, places: number): string {
  const isExactly = isFloating(type) && places < 15 && Math.abs(Number(value)) < 1e15;
  if (!isExactly) return fixed(value, type, places, 'halfEven');
  const double = Number(value);
  // A tie has one binary place more than the decimal places kept. Anything else rounds alike by any rule.
  const mayTie = Number.isInteger(double * 2 ** (places + 1));
  return mayTie ? fixed(double, type, places, 'halfEven') : double.toFixed(places);
}

function byPattern(value: Long, type: DataType, pattern: string): string {
  const [, prefix, whole, fraction = '', suffix] = /^([^#0,.%]*)([#0,]*)(?:\.([#0]*))?([^#0%;E]*)$/.exec(pattern) ?? [];
  if (whole === undefined) throw unsupported(`The number format '${pattern}'`);
  const [, sign, digits, places = ''] = /^(-?)([^.]*)\.?(.*)$/.exec(toPlaces(value, type, fraction.length)) as string[];
  const required = (part: string): number => part.split('0').length - 1;
  const kept = places.replace(/0+$/, '').padEnd(required(fraction), '0');
  const padded = digits.padStart(required(whole), '0');
  return sign + prefix + (whole.includes(',') ? withCommas(padded) : padded) + (kept && `.${kept}`) + suffix;
}

const SPECIFIER = /%(?:(\d+)\$)?([-+ 0,(#]*)(\d*)(?:\.(\d+))?([a-zA-Z%])/g;

function convertNumber(letter: string, value: Long, type: DataType, places = 6): string {
  const isFraction = isFloating(type) || type.kind === 'decimal';
  if (letter === 'd' && isIntegral(type)) return String(value);
  if ((letter === 'x' || letter === 'o') && isIntegral(type))
    return BigInt.asUintN(INTEGRAL_BITS[type.kind] ?? 64, BigInt(value)).toString(letter === 'x' ? 16 : 8);
  if (letter === 'c' && isIntegral(type)) return String.fromCodePoint(Number(value));
  if (letter === 'f' && isFraction) return fixed(value, type, places, 'halfUp');
  if (letter === 'e' && isFraction) {
    const double = type.kind === 'decimal' ? decimalToNumber(value as bigint, type.scale) : Number(value);
    return double.toExponential(places).replace(/(?<=e[+-])\d$/, '0$&');
  }
  throw illegalArgument(
    'ILLEGAL_FORMAT_CONVERSION',
    `%${letter} cannot format a value of the type "${sqlName(type)}". %d takes integers, %f fractions and %s anything.`,
  );
}

function decorate(digits: string, flags: string, width: number): string {
  const size = digits.replace(/^-/, '');
  const [before, after] =
    size === digits ? [/[+ ]/.exec(flags)?.[0] ?? '', ''] : flags.includes('(') ? '()' : ['-', ''];
  const body = flags.includes(',') ? withCommas(size) : size;
  return before + (flags.includes('0') ? body.padStart(width - before.length - after.length, '0') : body) + after;
}

function printf({ args, timeZone }: FunctionCall): Run {
  const types = args.slice(1).map(({ type }) => type);
  const texts = types.map((type) => formatterOf(type, timeZone, 'cast'));
  return (format: string | null, ...values: Value[]) => {
    let next = 0;
    return (
      format?.replace(
        SPECIFIER,
        (
          specifier,
          position: string | undefined,
          flags: string,
          width: string,
          precision: string | undefined,
          conversion: string,
        ) => {
          if (conversion === '%' || conversion === 'n') return conversion === 'n' ? '\n' : '%';
          const [at, letter] = [position ? Number(position) - 1 : next++, conversion.toLowerCase()];
          if (!(at in values))
            throw illegalArgument('MISSING_FORMAT_ARGUMENT', `The format has no argument for '${specifier}'.`);
          const [value, places] = [values[at], precision === undefined ? undefined : Number(precision)];
          let text = letter === 'b' ? String(value !== null && value !== false) : texts[at](value).slice(0, places);
          if (!'sb'.includes(letter) && value !== null)
            text = decorate(convertNumber(letter, value as Long, types[at], places), flags, Number(width));
          if (letter !== conversion) text = text.toUpperCase();
          return flags.includes('-') ? text.padEnd(Number(width)) : text.padStart(Number(width));
        },
      ) ?? null
    );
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
