// What the arithmetic operators mean for dates, timestamps and intervals.
import { illegalArgument, intervalOverflow, overflow, SqlError } from '../errors.ts';
import { literal, type Expr, type FunctionCall } from '../expressions/expression.ts';
import { call, convert, type CallSyntax, type Syntax } from '../expressions/syntax.ts';
import { widerType } from '../types/coercion.ts';
import {
  DAY_TIME,
  INT,
  isDatetime,
  isFloating,
  isInterval,
  isNumeric,
  TIMESTAMP,
  widestInterval,
  type DataType,
} from '../types/data-type.ts';
import { addMonths, dayOfLocal, localTime, MICROS, timeOfDay } from '../values/calendar.ts';
import { divideRounded, rescale, roundDouble } from '../values/decimal.ts';
import { add, fitsBits, multiply, quotient, remainder, subtract, toLong, type Long } from '../values/long.ts';
import { checkedMicros } from '../values/micros.ts';
import { TimeZone } from '../values/time-zone.ts';
import type { CalendarInterval } from '../values/value.ts';
import { family, infix, mismatch, typeList, typesOf, unify, type Declaration, type Run } from './declaration.ts';

const isSpan = (type: DataType): boolean => isInterval(type) || type.kind === 'interval';
export const isTemporal = (type: DataType): boolean => isDatetime(type) || isSpan(type);

/** Two intervals of one kind meet in a type with the units of both. NULL beside an interval is one too. */
export function temporalOperands(symbol: string, [a, b]: DataType[]): DataType[] {
  const common = symbol === '*' || symbol === '/' ? null : widerType(a, b, true);
  return common && isInterval(common) ? [common] : [a, b];
}

function shifted(time: Expr, span: Expr, sign: number): Syntax | undefined {
  const { kind } = time.type;
  const moved = (start: Syntax): CallSyntax => ({
    ...call('time_add', start, span, literal(sign, INT)),
    namesColumn: true,
  });
  if (kind === 'date' && span.type.kind === 'dayTime') {
    if (span.type.end !== 'day') return moved(convert(time, TIMESTAMP, false, 'function'));
    const days = call('extractansiintervaldays', span);
    return { ...call('date_add', time, sign > 0 ? days : call('unary -', days)), namesColumn: true };
  }
  if (isDatetime(time.type)) return moved(time);
  if (span.type.kind === 'yearMonth') return undefined;
  return convert(moved(convert(time, TIMESTAMP, false, 'function')), time.type, false, 'function');
}

function sumOrDifference(symbol: string, a: Expr, b: Expr): Syntax | undefined {
  const isTime = ({ type }: Expr): boolean => isDatetime(type) || type.kind === 'string' || type.kind === 'void';
  if (a.type.kind === 'interval' && b.type.kind === 'interval')
    return call('interval_add', a, b, literal(symbol === '+' ? 1 : -1, INT));
  if (isTime(a) && isSpan(b.type)) return shifted(a, b, symbol === '+' ? 1 : -1);
  if (a.type.kind === 'date' && isNumeric(b.type))
    return { ...call(symbol === '+' ? 'date_add' : 'date_sub', a, b), namesColumn: true };
  if (symbol === '-') return isTime(a) && isTime(b) ? call('time_between', a, b) : undefined;
  if (isDatetime(a.type) && b.type.kind === 'void') return shifted(a, literal(null, DAY_TIME), 1);
  return isTime(b) && !isDatetime(a.type) ? sumOrDifference(symbol, b, a) : undefined;
}

function combined(symbol: string, a: Expr, b: Expr): Syntax | undefined {
  if (symbol === '+' || symbol === '-') return sumOrDifference(symbol, a, b);
  if (symbol === '*' && isInterval(b.type) && !isInterval(a.type)) return combined(symbol, b, a);
  if (!isInterval(a.type) || (symbol !== '*' && symbol !== '/')) return undefined;
  return { ...call(`interval ${symbol}`, a, b), namesColumn: true };
}

/** Gives nothing where the ordinary operator applies. */
export function temporalArithmetic(symbol: string, [a, b]: Expr[]): Syntax | undefined {
  if (!isTemporal(a.type) && !isTemporal(b.type)) return undefined;
  if (isInterval(a.type) && a.type.kind === b.type.kind && ['+', '-', 'div'].includes(symbol)) return undefined;
  const result = combined(symbol, a, b);
  if (result) return result;
  throw mismatch('BINARY_OP_DIFF_TYPES', `The operator ${symbol} cannot combine ${typeList([a.type, b.type])}.`);
}

export function partsOf(span: Long | CalendarInterval, type: DataType): CalendarInterval {
  if (Array.isArray(span)) return span;
  if (type.kind === 'yearMonth') return [Number(span), 0, 0];
  return [0, Number(quotient(span, MICROS.day)), Number(remainder(span, MICROS.day))];
}

export const timesOf = ([months, days, micros]: CalendarInterval, count: number): CalendarInterval => [
  months * count + 0,
  days * count + 0,
  multiply(micros, count),
];

/** Months and days move the wall clock, so a day across a change of clocks is not 24 hours. */
export function addToTimestamp(
  instant: Long,
  [months, days, micros]: CalendarInterval,
  zone: TimeZone,
  condition?: string,
): Long {
  if (months === 0 && days === 0) return checkedMicros(add(instant, micros), condition);
  const local = zone.toLocal(instant);
  const moved = zone.toInstant(localTime(addMonths(dayOfLocal(local), months) + days, timeOfDay(local)));
  return checkedMicros(add(moved, micros), condition);
}

function addToDate(date: number, [months, days, micros]: CalendarInterval, ansi: boolean): number {
  if (micros !== 0 && ansi)
    throw illegalArgument(
      'INVALID_INTERVAL_WITH_MICROSECONDS_ADDITION',
      'A date cannot move by a part of a day. Cast it to a timestamp.',
    );
  const moved = addMonths(date, months) + days + dayOfLocal(micros);
  if (months !== 0 && !fitsBits(moved, 32)) throw overflow('integer');
  return moved | 0;
}

function timeAdd({ type, args, timeZone, ansi }: FunctionCall): Run {
  const zone = TimeZone.forType(type, timeZone);
  return (time: Long, span: Long, sign: number) => {
    const parts = timesOf(partsOf(span, args[1].type), sign);
    return type.kind === 'date' ? addToDate(Number(time), parts, ansi) : addToTimestamp(time, parts, zone);
  };
}

function scaling(symbol: '*' | '/'): Declaration {
  return {
    help: `An interval ${symbol === '*' ? 'times' : 'divided by'} a number.`,
    signature: 'interval, number',
    sqlOnly: true,
    takes: ['any', 'numeric'],
    returns: ([{ type }]) => widestInterval(type),
    text: infix(symbol),
    prepare:
      ({ type, args: [, { type: by }] }) =>
      (span: Long, number: Long) => {
        if (symbol === '/' && Number(number) === 0)
          throw new SqlError(
            'ArithmeticException',
            'INTERVAL_DIVIDED_BY_ZERO',
            'Division by zero. Use `try_divide` to get NULL instead.',
          );
        const result = isFloating(by)
          ? scaledRoughly(Number(span), symbol, Number(number))
          : scaledExactly(span, symbol, number, by.kind === 'decimal' ? by.scale : 0);
        if (result !== null && fitsBits(result, type.kind === 'dayTime' ? 64 : 32)) return result;
        throw intervalOverflow();
      },
  };
}

function scaledRoughly(span: number, symbol: string, number: number): Long | null {
  const result = symbol === '*' ? span * number : span / number;
  return Number.isFinite(result) ? toLong(BigInt(roundDouble(result, 0))) : null;
}

const scaledExactly = (span: Long, symbol: string, unscaled: Long, scale: number): Long =>
  symbol === '*' ? rescale(multiply(span, unscaled), scale, 0) : divideRounded(rescale(span, 0, scale), unscaled);

export const TEMPORAL_ARITHMETIC = family({
  time_add: {
    help: 'A date or time moved by an interval, forwards or backwards.',
    signature: 'time, interval, sign',
    sqlOnly: true,
    text: ([time, span, sign]) => `${time} ${sign === '1' ? '+' : '-'} ${span}`,
    prepare: timeAdd,
  },
  extractansiintervaldays: {
    help: 'The whole days in an interval.',
    signature: 'interval',
    sqlOnly: true,
    takes: [DAY_TIME],
    returns: INT,
    run: (span: Long) => quotient(span, MICROS.day),
  },
  interval_add: {
    help: 'The sum or the difference of two intervals of any units.',
    signature: 'left, right, sign',
    sqlOnly: true,
    run: (left: CalendarInterval, right: CalendarInterval, sign: number) =>
      timesOf(right, sign).map((part, at) => add(left[at], part)),
  },
  time_between: {
    help: 'The interval from the second date or time to the first.',
    signature: 'end, start',
    sqlOnly: true,
    takes(args, semantics) {
      const known = typesOf(args).filter(isDatetime);
      return [unify(known, semantics)];
    },
    returns: ([{ type }]) => (type.kind === 'date' ? { ...DAY_TIME, end: 'day' } : DAY_TIME),
    prepare({ args: [{ type }], timeZone }) {
      if (type.kind === 'date') return (end: number, start: number) => checkedMicros(multiply(end - start, MICROS.day));
      const zone = TimeZone.forType(type, timeZone);
      return (end: Long, start: Long) => checkedMicros(subtract(zone.toLocal(end), zone.toLocal(start)));
    },
  },
  'interval *': scaling('*'),
  'interval /': scaling('/'),
});
