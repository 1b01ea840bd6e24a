// The parts of dates and times, and counting in days and months.
import { errors } from '../../messages/en/errors/functions.ts';
import { AnalysisException, ansiError, illegalArgument } from '../errors.ts';
import { literal, type Expr } from '../expressions/expression.ts';
import { call, convert, type Syntax } from '../expressions/syntax.ts';
import {
  BOOLEAN,
  BYTE,
  DATE,
  decimalOf,
  DOUBLE,
  INT,
  isInterval,
  STRING,
  TIMESTAMP,
  type DataType,
  type IntervalType,
} from '../types/data-type.ts';
import {
  addMonths,
  civilDate,
  clockOf,
  DAY_NAMES,
  dayOfLocal,
  dayOfYear,
  daysInMonth,
  daysOf,
  localTime,
  MICROS,
  MONTH_NAMES,
  timeOfDay,
  validDays,
  weekdayOf,
} from '../values/calendar.ts';
import { INTERVAL_UNITS, unitsOf } from '../values/datetime-text.ts';
import { roundDouble } from '../values/decimal.ts';
import { floorMod, quotient, remainder, subtract, type Long } from '../values/long.ts';
import { TimeZone } from '../values/time-zone.ts';
import type { Value } from '../values/value.ts';
import { constant, exactly, family, nullUnlessAnsi, type Declaration } from './declaration.ts';
import { rememberLast } from './remember-last.ts';

/** The type as which an argument is a time: one without a zone stays so. */
export const timeTypeOf = ({ type }: Expr): DataType => (type.kind === 'timestamp_ntz' ? type : TIMESTAMP);

const ofDate = (help: string, run: (days: number) => Value, returns = INT): Declaration => ({
  help,
  signature: 'col',
  takes: [DATE],
  returns,
  run,
});

function ofClock(help: string, read: (micros: number) => Value, returns = INT): Declaration {
  return {
    help,
    signature: 'col',
    takes: ([time]) => [timeTypeOf(time)],
    returns,
    prepare({ args: [{ type }], timeZone }) {
      const zone = TimeZone.forType(type, timeZone);
      return (instant: Long) => read(timeOfDay(zone.toLocal(instant)));
    },
  };
}

/** An ISO week belongs to the year of its Thursday. */
const thursdayOf = (days: number): number => days - weekdayOf(days) + 3;

const SPELLINGS: Record<string, string> = {
  year: 'y years yr yrs',
  quarter: 'qtr',
  month: 'mon mons months',
  week: 'w weeks',
  day: 'd days',
  hour: 'h hours hr hrs',
  minute: 'm min mins minutes',
  second: 's sec seconds secs',
  dayofweek: 'dow',
  dayofweek_iso: 'dow_iso',
};
const UNITS = new Map(
  Object.entries(SPELLINGS).flatMap(([unit, others]) => others.split(' ').map((other) => [other, unit])),
);
const unitOf = (spelling: string): string => UNITS.get(spelling.toLowerCase()) ?? spelling.toLowerCase();

const PERIODS: Record<string, string> = { yy: 'year', yyyy: 'year', mm: 'month', mon: 'month', dd: 'day' };
const periodOf = (spelling: string): string => PERIODS[spelling.toLowerCase()] ?? spelling.toLowerCase();

function startOfPeriod(days: number, unit: string): number | null {
  if (unit === 'week') return days - weekdayOf(days);
  const { year, month } = civilDate(days);
  const months = unit === 'year' ? 12 : unit === 'quarter' ? 3 : unit === 'month' ? 1 : null;
  return months && daysOf(year, month - ((month - 1) % months), 1);
}

function timeTruncator(unit: string, zone: TimeZone): (instant: Long) => Long | null {
  if (unit !== 'day' && unit !== 'week' && Object.hasOwn(MICROS, unit)) {
    const size = MICROS[unit as keyof typeof MICROS];
    return (instant) => subtract(instant, floorMod(zone.toLocal(instant), size));
  }
  const startOf = rememberLast((days: number) => {
    const start = unit === 'day' ? days : startOfPeriod(days, unit);
    return start === null ? null : zone.toInstant(localTime(start));
  });
  return (instant) => startOf(dayOfLocal(zone.toLocal(instant)));
}

const SECONDS = decimalOf(8, 6);
const FIELD_FUNCTIONS = new Map([
  ...['year', 'quarter', 'month', 'day', 'dayofweek', 'yearofweek', 'hour', 'minute'].map(
    (name) => [name, name] as const,
  ),
  ['week', 'weekofyear'],
  ['doy', 'dayofyear'],
  ['second', 'second_with_fraction'],
]);

function extraction([field, source]: Expr[]): Syntax {
  const unit = unitOf(constant<string | null>(field) ?? '');
  if (field.kind === 'literal' && field.value === null) return literal(null, DOUBLE);
  if (isInterval(source.type)) {
    const units = unitsOf(source.type).map(([name]) => name);
    if (units.includes(unit)) return call('interval_part', source, literal(unit, STRING));
    throw new AnalysisException(
      'INVALID_EXTRACT_FIELD',
      `Cannot extract \`${constant(field)}\`. The interval has ${units.join(', ')}.`,
    );
  }
  if (unit === 'dayofweek_iso') return call('+', call('weekday', source), literal(1, INT));
  const name = FIELD_FUNCTIONS.get(unit);
  if (name) return call(name, source);
  throw new AnalysisException(
    'INVALID_EXTRACT_FIELD',
    errors.noField(constant(field), [...FIELD_FUNCTIONS.keys()].join(', ')),
  );
}

function intervalPart(span: Long, { kind }: IntervalType, unit: string): Value {
  const sizes = Object.values(INTERVAL_UNITS[kind]);
  const size = INTERVAL_UNITS[kind][unit];
  const larger = sizes[sizes.indexOf(size) - 1];
  const within = larger ? remainder(span, larger) : span;
  return unit === 'second' ? within : quotient(within, size);
}

function monthsBetween(end: Long, start: Long, rounds: boolean, zone: TimeZone): number {
  const dayOf = (instant: Long): number => dayOfLocal(zone.toLocal(instant));
  const sinceMidnight = (instant: Long): number =>
    Number(quotient(subtract(instant, zone.toInstant(localTime(dayOf(instant)))), MICROS.second));
  const [a, b] = [end, start].map((instant) => civilDate(dayOf(instant)));
  const months = (a.year - b.year) * 12 + a.month - b.month;
  if (a.day === b.day || [a, b].every(({ year, month, day }) => day === daysInMonth(year, month))) return months;
  const seconds = (a.day - b.day) * 86_400 + sinceMidnight(end) - sinceMidnight(start);
  const exact = months + seconds / (31 * 86_400);
  return rounds ? roundDouble(exact, 8) : exact;
}

function nextDay(days: number, name: string, ansi: boolean): number | null {
  const weekday = DAY_NAMES.findIndex((day) =>
    [day, day.slice(0, 2), day.slice(0, 3)].some((form) => form.toLowerCase() === name.toLowerCase()),
  );
  if (weekday < 0 && ansi) throw illegalArgument('ILLEGAL_DAY_OF_WEEK', `Illegal input for day of week: ${name}.`);
  return weekday < 0 ? null : days + 1 + floorMod(weekday - weekdayOf(days + 1), 7);
}

const BY_DAYS: Pick<Declaration, 'signature' | 'takes'> = {
  signature: 'start, days',
  takes: ([, days]) => [DATE, exactly(days, INT, ({ kind }) => ['byte', 'short', 'integer', 'string'].includes(kind))],
};
const EXTRACT = {
  help: 'A field, such as YEAR or HOUR, of a date, time or interval.',
  signature: 'field, source',
  takes: [STRING, 'any' as const],
  rewrite: extraction,
};

export const DATES = family({
  year: ofDate('The year.', (days) => civilDate(days).year),
  quarter: ofDate('The quarter, from 1 to 4.', (days) => Math.ceil(civilDate(days).month / 3)),
  month: ofDate('The month, from 1 to 12.', (days) => civilDate(days).month),
  dayofmonth: { ...ofDate('The day of the month.', (days) => civilDate(days).day), aliases: 'day' },
  dayofyear: ofDate('The day of the year.', dayOfYear),
  dayofweek: ofDate('The day of the week, from 1 for Sunday.', (days) => weekdayOf(days + 1) + 1),
  weekday: ofDate('The day of the week, from 0 for Monday.', weekdayOf),
  weekofyear: ofDate('The ISO week.', (days) => Math.ceil(dayOfYear(thursdayOf(days)) / 7)),
  yearofweek: {
    ...ofDate('The year that the ISO week belongs to.', (days) => civilDate(thursdayOf(days)).year),
    sqlOnly: true,
  },
  monthname: ofDate(
    'The month in three letters.',
    (days) => MONTH_NAMES[civilDate(days).month - 1].slice(0, 3),
    STRING,
  ),
  dayname: ofDate('The day of the week in three letters.', (days) => DAY_NAMES[weekdayOf(days)].slice(0, 3), STRING),
  hour: ofClock('The hour.', (micros) => clockOf(micros).hour),
  minute: ofClock('The minute.', (micros) => clockOf(micros).minute),
  second: ofClock('The second.', (micros) => clockOf(micros).second),
  second_with_fraction: {
    ...ofClock('The second, to six places.', (micros) => micros % MICROS.minute, SECONDS),
    sqlOnly: true,
  },
  extract: { ...EXTRACT, text: ([field, source]) => `extract(${field} FROM ${source})` },
  date_part: EXTRACT,
  datepart: { ...EXTRACT, text: ([field, source]) => `datepart(${field} FROM ${source})` },
  interval_part: {
    help: 'A field of an interval.',
    signature: 'interval, unit',
    sqlOnly: true,
    returns: ([, unit]) => ({ year: INT, day: INT, second: SECONDS })[constant<string>(unit)] ?? BYTE,
    prepare:
      ({ args: [{ type }] }) =>
      (span: Long, unit: string) =>
        intervalPart(span, type as IntervalType, unit),
  },
  unix_date: ofDate('The days since 1970.', (days) => days),
  date_from_unix_date: {
    help: 'The date so many days after the start of 1970.',
    signature: 'days',
    takes: [INT],
    returns: DATE,
    run: (days: number) => days,
  },
  date: {
    help: 'Casts to a date.',
    signature: 'col',
    sqlOnly: true,
    text: ([value]) => value,
    rewrite: ([value]) => convert(value, DATE),
  },
  make_date: {
    help: 'A date, from its year, month and day.',
    signature: 'year, month, day',
    takes: [INT],
    returns: DATE,
    nullable: nullUnlessAnsi,
    prepare:
      ({ ansi }) =>
      (year: number, month: number, day: number) => {
        const days = Math.abs(year) < 5_879_000 ? validDays(year, month, day) : null;
        if (days === null && ansi)
          throw ansiError('DateTimeException', 'DATETIME_FIELD_OUT_OF_BOUNDS', errors.noDate(year, month, day));
        return days;
      },
  },
  date_add: {
    ...BY_DAYS,
    help: 'The date so many days later.',
    aliases: 'dateadd',
    text: (args) => `date_add(${args.join(', ')})`,
    run: (date: number, days: number) => (date + days) | 0,
  },
  date_sub: {
    ...BY_DAYS,
    help: 'The date so many days earlier.',
    run: (date: number, days: number) => (date - days) | 0,
  },
  add_months: {
    takes: [DATE, INT],
    help: 'The date so many months later.',
    signature: 'start, months',
    run: addMonths,
  },
  datediff: {
    help: 'The days from the second date to the first.',
    signature: 'end, start',
    aliases: 'date_diff',
    takes: [DATE],
    returns: INT,
    run: (end: number, start: number) => (end - start) | 0,
  },
  months_between: {
    help: 'The months from the second time to the first, taking a month as 31 days for the fraction.',
    signature: 'date1, date2, roundOff: value = true',
    takes: [TIMESTAMP, TIMESTAMP, BOOLEAN],
    returns: DOUBLE,
    prepare({ timeZone }) {
      const zone = TimeZone.of(timeZone);
      return (end: Long, start: Long, rounds: boolean) => monthsBetween(end, start, rounds, zone);
    },
  },
  last_day: {
    ...ofDate('The last day of the month.', (days) => addMonths(days - civilDate(days).day + 1, 1) - 1, DATE),
    signature: 'date',
  },
  next_day: {
    help: 'The first later date that is the named day of the week.',
    signature: 'date, dayOfWeek: value',
    takes: [DATE, STRING],
    nullable: true,
    prepare:
      ({ ansi }) =>
      (days: number, name: string) =>
        nextDay(days, name, ansi),
  },
  trunc: {
    help: "The first day of a date's year, quarter, month or week.",
    signature: 'date, format: value',
    takes: [DATE, STRING],
    nullable: true,
    run: (days: number, unit: string) => startOfPeriod(days, periodOf(unit)),
  },
  date_trunc: {
    help: "The start of a time's year, month, day, hour or other unit.",
    signature: 'format: value, timestamp',
    takes: [STRING, TIMESTAMP],
    returns: TIMESTAMP,
    nullable: true,
    prepare({ timeZone }) {
      const zone = TimeZone.of(timeZone);
      const truncatorOf = rememberLast((unit) => timeTruncator(periodOf(unit), zone));
      return (unit: string, instant: Long) => truncatorOf(unit)(instant);
    },
  },
});
