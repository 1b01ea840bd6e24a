import { errors } from '../../messages/en/errors/sql.ts';
import { ParseException } from '../errors.ts';
import { literal, type Literal } from '../expressions/expression.ts';
import {
  BINARY,
  BYTE,
  DAY_TIME,
  decimalOf,
  DOUBLE,
  FLOAT,
  INT,
  INTEGRAL_BITS,
  LONG,
  MAX_PRECISION,
  SHORT,
  type DataType,
} from '../types/data-type.ts';
import { localTime } from '../values/calendar.ts';
import { parseDuration, parseInterval } from '../values/datetime-text.ts';
import { digitCount, parseDecimal, rescale, type Scaled } from '../values/decimal.ts';
import { fitsBits, parseLong, subtract, type Long } from '../values/long.ts';
import type { Tokens } from './tokens.ts';
import { intervalOfUnits, readIntervalUnits } from './types.ts';

const SUFFIXES: Record<string, DataType> = { Y: BYTE, S: SHORT, L: LONG };
const UNIT = /^(YEAR|MONTH|WEEK|DAY|HOUR|MINUTE|(MILLI|MICRO)?SECOND)S?$/;

/** Null if it has too many digits. */
function decimalLiteral({ unscaled, scale: given }: Scaled): Literal | null {
  const scale = Math.max(given, 0);
  const value = rescale(unscaled, given, scale);
  const precision = Math.max(digitCount(value), scale);
  return precision > MAX_PRECISION ? null : literal(value, decimalOf(precision, scale));
}

/** A whole number is an int if it fits; one with a point is a decimal, and one with an exponent a double. */
export function readNumber(tokens: Tokens, sign = ''): Literal {
  const { position } = tokens.place;
  const [, digits, suffix] = /^(.*?)(BD|[LSYDF]|)$/.exec(sign + tokens.take('number').toUpperCase()) as string[];
  if (suffix === 'F') return literal(Math.fround(Number(digits)), FLOAT);
  if (suffix === 'D' || (!suffix && digits.includes('E'))) return literal(Number(digits), DOUBLE);
  if (/^-?\d+$/.test(digits) && suffix !== 'BD') {
    const value = parseLong(digits);
    const type = (suffix ? [SUFFIXES[suffix]] : [INT, LONG]).find(({ kind }) =>
      fitsBits(value, INTEGRAL_BITS[kind] ?? 0),
    );
    if (type) return literal(value, type);
  }
  const exact = suffix in SUFFIXES ? null : parseDecimal(digits);
  const result = exact && decimalLiteral(exact);
  if (result) return result;
  throw new ParseException(
    `The number ${digits}${suffix} is outside the range of its type.`,
    tokens.source,
    position,
    'INVALID_NUMERIC_LITERAL_RANGE',
  );
}

export function readBytes(tokens: Tokens): Literal {
  if (!/^[\da-f]*$/i.test(tokens.peek().text)) tokens.fail('expected hexadecimal digits');
  const digits = tokens.take('string');
  const pairs = (digits.length % 2 ? `0${digits}` : digits).match(/../g) ?? [];
  return literal(
    Uint8Array.from(pairs, (pair) => Number.parseInt(pair, 16)),
    BINARY,
  );
}

const startsAmount = (tokens: Tokens, signs: number): boolean =>
  (signs === 0 || tokens.at('-', '+')) &&
  /^(number|string)$/.test(tokens.peek(signs).kind) &&
  UNIT.test(tokens.peek(signs + 1).key);

/** What follows the word INTERVAL: `1 DAY 2 HOURS`, `'1 day'` or `'1 02' DAY TO HOUR`. */
export function readInterval(tokens: Tokens): Literal {
  if (tokens.at('-') && tokens.peek(3).key === 'TO' && tokens.next()) {
    const { value, type } = readInterval(tokens);
    return literal(subtract(0, value as Long), type);
  }
  if (tokens.peek().kind === 'string' && tokens.peek(2).key === 'TO') {
    const [text, type] = [tokens.next().text, readIntervalUnits(tokens)];
    return literal(parseInterval(text, type) ?? tokens.fail(`'${text}' does not match the interval's units`), type);
  }
  let text = '';
  do
    text += ` ${tokens.accept('-', '+') ?? ''}${tokens.next().text} ${UNIT.test(tokens.peek().key) ? tokens.next().text : ''}`;
  while ([0, 1].some((signs) => startsAmount(tokens, signs)));
  const { interval, units } = parseDuration(text) ?? tokens.fail(errors.notAnInterval(text.trim()));
  const [months, days, micros] = interval;
  const type = intervalOfUnits(
    units.map((unit) => (unit === 'week' ? DAY_TIME.start : unit.replace(/^m.*second/, 'second'))),
  );
  if (!type)
    return tokens.fail('an interval cannot have both months and days. Add two intervals, or use make_interval');
  return literal(type.kind === 'yearMonth' ? months : localTime(days, micros), type);
}
