import { ansiError, illegalArgument, type SqlError } from '../errors.ts';
import {
  DOUBLE,
  innerTypes,
  INTEGRAL_BITS,
  isDatetime,
  isFloating,
  isInterval,
  isNested,
  sameType,
  type DataType,
  type DecimalType,
  type IntervalType,
} from '../types/data-type.ts';
import { sqlName } from '../types/type-text.ts';
import { dayOfLocal, localTime, MICROS } from './calendar.ts';
import { INTERVAL_UNITS, parseDate, parseDuration, parseInterval, parseTimestamp } from './datetime-text.ts';
import {
  decimalToNumber,
  digitCount,
  fitsPrecision,
  parseDecimal,
  rescale,
  roundedUnlessNearTie,
  type Scaled,
} from './decimal.ts';
import { formatterOf, utf8 } from './format.ts';
import {
  fitsBits,
  floorDiv,
  multiply,
  parseLong,
  quotient,
  remainder,
  subtract,
  toLong,
  wrapToBits,
  type Long,
} from './long.ts';
import { checkedMicros } from './micros.ts';
import { TimeZone } from './time-zone.ts';
import type { MapValue, Value } from './value.ts';

/** What a value that does not convert does: `ansi` throws, `try` gives NULL, and `legacy` wraps around or gives NULL. */
export type CastMode = 'ansi' | 'try' | 'legacy';

/** Is never given NULL. */
export type Caster = (value: Value) => Value;
type Attempt = (value: never) => Value;

const INTEGER_TEXT = { strict: /^[+-]?\d+$/, lenient: /^[+-]?\d+(?=(?:\.\d*)?$)/ };
const DOUBLE_TEXT = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?[df]?$/i;
const SPECIAL_DOUBLE = /^(?:([+-]?)inf(?:inity)?|nan)$/i;

/** Reads up to 15 digits with perhaps a sign and a point, which is most numbers and exact in doubles. Otherwise NaN. */
function parseShortNumber(text: string, mayHavePoint: boolean): number {
  const start = text.charCodeAt(0) === 45 ? 1 : 0;
  let digits = text.length > start && text.length <= 15 ? 0 : NaN;
  let divisor = 0;
  for (let at = start; at < text.length && digits >= 0; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit === -2 && mayHavePoint && divisor === 0 && at > start) divisor = 1;
    else {
      digits = digit >= 0 && digit <= 9 ? 10 * digits + digit : NaN;
      divisor *= 10;
    }
  }
  return (start === 1 ? -digits : digits) / (divisor || 1);
}

function parseDouble(text: string): number | null {
  const short = parseShortNumber(text, true);
  if (!Number.isNaN(short)) return short;
  const trimmed = text.trim();
  if (DOUBLE_TEXT.test(trimmed)) return Number.parseFloat(trimmed);
  const special = SPECIAL_DOUBLE.exec(trimmed);
  return special && (special[1] === undefined ? NaN : Number(`${special[1]}Infinity`));
}

function parseBoolean(text: string): boolean | null {
  return /^(t|true|y|yes|1)$/i.test(text.trim()) ? true : /^(f|false|n|no|0)$/i.test(text.trim()) ? false : null;
}

function toIntegral(from: DataType, bits: number, wraps: boolean): Attempt {
  const checked = (value: Long): Long | null => (fitsBits(value, bits) ? value : null);
  const fit = wraps ? (value: Long): Long => checked(value) ?? wrapToBits(value, bits) : checked;
  if (from.kind === 'string') {
    const form = INTEGER_TEXT[wraps ? 'lenient' : 'strict'];
    return (text: string) => {
      const short = parseShortNumber(text, false);
      if (!Number.isNaN(short)) return checked(short + 0);
      const digits = form.exec(text.trim());
      return digits && checked(parseLong(digits[0]));
    };
  }
  if (isFloating(from)) {
    // Java saturates at the ends of an int or a long, and then drops the high bits.
    const limit = 2n ** BigInt(Math.max(bits, 32) - 1);
    return (value: number) => {
      if (Math.abs(value) < 2 ** 31) return fit(Math.trunc(value) + 0);
      if (value >= -limit && value < limit) return fit(toLong(BigInt(Math.trunc(value))));
      return wraps ? fit(Number.isNaN(value) ? 0 : toLong(value < 0 ? -limit : limit - 1n)) : null;
    };
  }
  if (from.kind === 'decimal') return (value: Long) => fit(rescale(value, from.scale, 0, 'down'));
  if (from.kind === 'timestamp') return (value: Long) => checked(floorDiv(value, MICROS.second));
  if (isInterval(from)) return (value: Long) => checked(quotient(value, INTERVAL_UNITS[from.kind][from.end]));
  return from.kind === 'boolean' ? Number : fit;
}

function toDouble(from: DataType): (value: never) => number | null {
  if (from.kind === 'string') return parseDouble;
  if (from.kind === 'decimal') return (value: Long) => decimalToNumber(value, from.scale);
  return from.kind === 'timestamp' ? (value: Long) => Number(value) / MICROS.second : Number;
}

function toScaled(from: DataType): (value: never) => Scaled | null {
  if (from.kind === 'string') return (text: string) => parseDecimal(text.trim());
  if (isFloating(from)) return (value) => parseDecimal(String(value));
  if (isInterval(from) && from.end !== 'second')
    return (value: Long) => ({ unscaled: quotient(value, INTERVAL_UNITS[from.kind][from.end]), scale: 0 });
  const scale = from.kind === 'decimal' ? from.scale : from.kind === 'timestamp' || from.kind === 'dayTime' ? 6 : 0;
  return (value: Long | boolean) => ({ unscaled: typeof value === 'boolean' ? Number(value) : value, scale });
}

function toDecimal(from: DataType, { precision, scale }: DecimalType): Attempt {
  const read = toScaled(from);
  return (value) => {
    const quick = from.kind === 'double' ? roundedUnlessNearTie(value, scale) : null;
    const exact = quick === null ? read(value) : null;
    const result = quick ?? (exact && rescale(exact.unscaled, exact.scale, scale));
    return result !== null && fitsPrecision(result, precision) ? result : null;
  };
}

/** Scala's BigDecimal keeps 34 digits of a product. */
function toDecimal128(value: Long): Long {
  const extra = Math.max(0, digitCount(value) - 34);
  return rescale(rescale(value, extra, 0, 'halfEven'), 0, extra);
}

function toDatetime(from: DataType, to: DataType, wraps: boolean, timeZone: string): Attempt {
  const [source, target] = [TimeZone.forType(from, timeZone), TimeZone.forType(to, timeZone)];
  if (from.kind === 'string') {
    return to.kind === 'date' ? parseDate : (text: string) => parseTimestamp(text, target, to.kind === 'timestamp_ntz');
  }
  if (from.kind === 'date') return (days: number) => checkedMicros(target.toInstant(localTime(days)));
  if (to.kind === 'date') return (instant: Long) => dayOfLocal(source.toLocal(instant));
  if (isDatetime(from)) return (instant: Long) => checkedMicros(target.toInstant(source.toLocal(instant)));
  if (from.kind === 'boolean') return Number;
  if (from.kind === 'decimal')
    return (seconds: Long) => wrapToBits(rescale(toDecimal128(seconds), from.scale, 6, 'down'), 64);
  const toMicros = toIntegral(DOUBLE, 64, wraps);
  return (seconds: Long) => {
    const micros = isFloating(from) ? Number(seconds) * MICROS.second : multiply(seconds, MICROS.second);
    if (!isFloating(from)) return fitsBits(micros, 64) ? micros : micros < 0 ? -(2n ** 63n) : 2n ** 63n - 1n;
    return Number.isFinite(seconds) ? toMicros(micros as never) : null;
  };
}

function toInterval(from: DataType, to: IntervalType): Attempt {
  const unit = INTERVAL_UNITS[to.kind][to.end];
  const truncated = (span: Long): Long => (to.end === 'second' ? span : subtract(span, remainder(span, unit)));
  if (isInterval(from)) return truncated;
  if (from.kind === 'string') return (text: string) => parseInterval(text, to);
  const scale = from.kind === 'decimal' ? from.scale : 0;
  return (amount: Long) => {
    const span = rescale(multiply(amount, unit), scale, 0);
    return fitsBits(span, to.kind === 'dayTime' ? 64 : 32) ? truncated(span) : null;
  };
}

function bigEndianBytes({ kind }: DataType): Attempt {
  const length = Number(INTEGRAL_BITS[kind]) / 8;
  return (value: Long) =>
    Uint8Array.from({ length }, (_, at) => Number((BigInt(value) >> BigInt(8 * (length - 1 - at))) & 255n));
}

/** Gives null for a value that does not convert. */
function attemptOf(from: DataType, to: DataType, wraps: boolean, timeZone: string): Attempt {
  const bits = INTEGRAL_BITS[to.kind];

  if (to.kind === 'string') return formatterOf(from, timeZone, wraps ? 'java' : 'cast');
  if (from.kind === 'date' && !isDatetime(to)) return () => null;
  if (bits) return toIntegral(from, bits, wraps);
  if (isDatetime(to)) return toDatetime(from, to, wraps, timeZone);
  switch (to.kind) {
    case 'boolean':
      return from.kind === 'string' ? parseBoolean : (value: Long) => Number(value) !== 0;
    case 'double':
      return toDouble(from);
    case 'float': {
      const read = toDouble(from);
      return (value) => {
        const double = read(value);
        return double === null ? null : Math.fround(double);
      };
    }
    case 'decimal':
      return toDecimal(from, to);
    case 'dayTime':
    case 'yearMonth':
      return toInterval(from, to);
    case 'interval':
      return (text: string) => parseDuration(text)?.interval ?? null;
    default:
      return from.kind === 'string' ? (text: string) => utf8.encoder.encode(text) : bigEndianBytes(from);
  }
}

export const outOfRange = (text: string, { precision, scale }: DecimalType): SqlError =>
  ansiError(
    'ArithmeticException',
    'NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION',
    `${text} cannot be represented as Decimal(${precision}, ${scale}).`,
  );

function castError(text: string, from: DataType, to: DataType): SqlError {
  if (to.kind === 'decimal' && (from.kind !== 'string' || parseDecimal(text.trim()))) return outOfRange(text, to);
  if (isInterval(to) && from.kind === 'string')
    return illegalArgument('INVALID_INTERVAL_FORMAT', `'${text}' is not an ${sqlName(to)}.`);
  const cannot = `of the type "${sqlName(from)}" cannot be cast to "${sqlName(to)}"`;
  if (from.kind !== 'string' && !(isDatetime(to) && /NaN|Inf/.test(text))) {
    return ansiError(
      'ArithmeticException',
      'CAST_OVERFLOW',
      `The value ${text} ${cannot} due to an overflow.`,
      'try_cast',
    );
  }
  const name = isDatetime(to)
    ? 'DateTimeException'
    : to.kind === 'boolean'
      ? 'SparkRuntimeException'
      : 'NumberFormatException';
  return ansiError(name, 'CAST_INVALID_INPUT', `The value '${text}' ${cannot} because it is malformed.`, 'try_cast');
}

/** Whether the cast leaves every value as it is held. */
export function isFreeCast(from: DataType, to: DataType): boolean {
  const bits = INTEGRAL_BITS[from.kind] ?? Infinity;
  const isWidening = bits <= (INTEGRAL_BITS[to.kind] ?? (to.kind === 'double' ? 32 : 0));
  return isWidening || from.kind === 'void' || (from.kind === 'float' && to.kind === 'double') || sameType(from, to);
}

function nestedCaster(from: DataType, to: DataType, mode: CastMode, timeZone: string): Attempt {
  const targets = innerTypes(to);
  const inner = innerTypes(from).map((type, at): Caster => {
    const cast = casterOf(type, targets[at], mode, timeZone);
    return (value) => (value === null ? null : cast(value));
  });
  if (to.kind === 'map')
    return ({ keys, values }: MapValue) => ({ keys: keys.map(inner[0]), values: values.map(inner[1]) });
  return (values: Value[]) => values.map((value, at) => (inner[at] ?? inner[0])(value));
}

/** The pair must be one that `canCast` allows. */
export function casterOf(from: DataType, to: DataType, mode: CastMode, timeZone: string): Caster {
  if (isFreeCast(from, to)) return (value) => value;
  if (isNested(to)) return nestedCaster(from, to, mode, timeZone) as Caster;
  const attempt = attemptOf(from, to, mode === 'legacy', timeZone) as Caster;
  const throws = mode === 'ansi' || (mode === 'legacy' && (isInterval(from) || isInterval(to)));
  if (!throws || to.kind === 'string') return attempt;
  return (value) => {
    const result = attempt(value);
    if (result !== null || (to.kind === 'decimal' && isFloating(from) && !Number.isFinite(value))) return result;
    throw castError(formatterOf(from, timeZone, 'cast')(value), from, to);
  };
}
