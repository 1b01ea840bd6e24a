// What the arithmetic operators mean for dates, timestamps and intervals.
import { literal, type Expr, type FunctionCall } from '../expressions/expression.ts';
import { call, convert, type Syntax } from '../expressions/syntax.ts';
import {
  DAY_TIME,
  DOUBLE,
  isDatetime,
  isIntegral,
  isInterval,
  isNumeric,
  TIMESTAMP,
  YEAR_MONTH,
  INT,
  type DataType,
} from '../types/data-type.ts';
import { addMonths, dayOfLocal, localTime, MICROS, timeOfDay } from '../values/calendar.ts';
import { roundDouble } from '../values/decimal.ts';
import { add, multiply, quotient, remainder, subtract, toLong, type Long } from '../values/long.ts';
import { TimeZone } from '../values/time-zone.ts';
import type { CalendarInterval } from '../values/value.ts';
import { family, mismatch, typeList, typesOf, type Run } from './declaration.ts';

const isSpan = (type: DataType): boolean => isInterval(type) || type.kind === 'interval';
export const isTemporal = (type: DataType): boolean => isDatetime(type) || isSpan(type);

function shifted(time: Expr, span: Expr, sign: number): Syntax {
  const isWholeDays = span.type.kind !== 'dayTime' || span.type.end === 'day';
  const keepsType = isDatetime(time.type) && (time.type.kind !== 'date' || isWholeDays);
  return {
    ...call('time_add', keepsType ? time : convert(time, TIMESTAMP), span, literal(sign, INT)),
    namesColumn: keepsType,
  };
}

/** Gives nothing where the ordinary operator applies. */
export function temporalArithmetic(symbol: string, args: Expr[]): Syntax | undefined {
  const [a, b] = args;
  if (!isTemporal(a.type) && !isTemporal(b.type)) return undefined;
  const isTime = ({ type }: Expr): boolean => isDatetime(type) || type.kind === 'string' || type.kind === 'void';
  if (symbol === '+' || symbol === '-') {
    if (isInterval(a.type) && a.type.kind === b.type.kind) return undefined;
    if (isTime(a) && isSpan(b.type)) return shifted(a, b, symbol === '+' ? 1 : -1);
    if (a.type.kind === 'date' && isIntegral(b.type))
      return { ...call(symbol === '+' ? 'date_add' : 'date_sub', a, b), namesColumn: true };
    if (symbol === '-' && isTime(a) && isTime(b)) return call('time_between', a, b);
    if (symbol === '+' && isTime(b) && !isTime(a)) return temporalArithmetic(symbol, [b, a]);
  }
  if (symbol === '*' && isNumeric(a.type) && isInterval(b.type)) return call('scale_interval', b, a);
  if (isInterval(a.type) && isNumeric(b.type) && (symbol === '*' || symbol === '/')) {
    return call('scale_interval', a, symbol === '*' ? b : call('/', literal(1, DOUBLE), b));
  }
  throw mismatch('BINARY_OP_DIFF_TYPES', `The operator ${symbol} cannot combine ${typeList(typesOf(args))}.`);
}

export function partsOf(span: Long | CalendarInterval, type: DataType): CalendarInterval {
  if (Array.isArray(span)) return span;
  if (type.kind === 'yearMonth') return [Number(span), 0, 0];
  return [0, Number(quotient(span, MICROS.day)), Number(remainder(span, MICROS.day))];
}

/** Months and days move the wall clock, so a day across a change of clocks is not 24 hours. */
export function addToTimestamp(instant: Long, [months, days, micros]: CalendarInterval, zone: TimeZone): Long {
  if (months === 0 && days === 0) return add(instant, micros);
  const local = zone.toLocal(instant);
  return add(zone.toInstant(localTime(addMonths(dayOfLocal(local), months) + days, timeOfDay(local))), micros);
}

function timeAdd({ type, args, timeZone }: FunctionCall): Run {
  const zone = TimeZone.forType(type, timeZone);
  return (time: Long, span: Long, sign: number) => {
    const parts = partsOf(span, args[1].type).map((part) => part * sign + 0) as CalendarInterval;
    return type.kind === 'date' ? addMonths(Number(time), parts[0]) + parts[1] : addToTimestamp(time, parts, zone);
  };
}

export const TEMPORAL_ARITHMETIC = family({
  time_add: {
    help: 'A date or time moved by an interval, forwards or backwards.',
    signature: 'time, interval, sign',
    sqlOnly: true,
    text: ([time, span, sign]) => `${time} ${sign === '1' ? '+' : '-'} ${span}`,
    prepare: timeAdd,
  },
  time_between: {
    help: 'The interval from the second date or time to the first.',
    signature: 'end, start',
    sqlOnly: true,
    takes(args) {
      const known = typesOf(args).filter(isDatetime);
      return [known.every(({ kind }) => kind === known[0].kind) ? known[0] : TIMESTAMP];
    },
    returns: ([{ type }]) => (type.kind === 'date' ? { ...DAY_TIME, end: 'day' } : DAY_TIME),
    prepare({ args: [{ type }], timeZone }) {
      if (type.kind === 'date') return (end: number, start: number) => multiply(end - start, MICROS.day);
      const zone = TimeZone.forType(type, timeZone);
      return (end: Long, start: Long) => subtract(zone.toLocal(end), zone.toLocal(start));
    },
  },
  scale_interval: {
    help: 'An interval times a number.',
    signature: 'interval, factor',
    sqlOnly: true,
    takes: ['any', DOUBLE],
    returns: ([{ type }]) => (type.kind === 'dayTime' ? DAY_TIME : YEAR_MONTH),
    run: (span: Long, factor: number) => toLong(BigInt(roundDouble(Number(span) * factor, 0))),
  },
});
