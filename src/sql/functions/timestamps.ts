// Reading, writing, making and moving timestamps.
import { ansiError, illegalArgument, overflow, unsupported } from '../errors.ts';
import { literal, type Expr, type FunctionCall } from '../expressions/expression.ts';
import { call, convert, type Syntax } from '../expressions/syntax.ts';
import { canCast, castMayGiveNull } from '../types/coercion.ts';
import {
  CALENDAR_INTERVAL,
  DATE,
  DAY_TIME,
  decimalOf,
  INT,
  isDatetime,
  isFloating,
  isIntegral,
  LONG,
  STRING,
  TIMESTAMP,
  TIMESTAMP_NTZ,
  YEAR_MONTH,
  type DataType,
} from '../types/data-type.ts';
import { civilDate, dayOfLocal, localTime, MICROS, timeOfDay, validDays } from '../values/calendar.ts';
import { casterOf } from '../values/cast.ts';
import { patternFormatter, patternParser } from '../values/datetime-pattern.ts';
import { rescale } from '../values/decimal.ts';
import { add, fitsBits, floorDiv, multiply, quotient, subtract, wrapToBits, type Long } from '../values/long.ts';
import { checkedMicros } from '../values/micros.ts';
import { TimeZone } from '../values/time-zone.ts';
import type { CalendarInterval } from '../values/value.ts';
import { integerFit } from './arithmetic.ts';
import { timeTypeOf } from './dates.ts';
import { exactly, family, nullUnlessAnsi, type Declaration, type Run } from './declaration.ts';
import { orNull } from './or-null.ts';
import { rememberLast } from './remember-last.ts';
import { addToTimestamp } from './temporal-arithmetic.ts';

const USUAL_FORMAT = '"yyyy-MM-dd HH:mm:ss"';

/** A cast that is a function, so that its column is named after the call and not after its argument. */
const casting = ({ args, type, ansi, timeZone }: FunctionCall, isSafe = false): Run =>
  casterOf(args[0].type, type, ansi && !isSafe ? 'ansi' : 'try', timeZone);

function parser({ type, ansi, timeZone, isLegacyTime }: FunctionCall, isSafe: boolean): Run {
  const zone = TimeZone.forType(type, timeZone);
  const parserOf = rememberLast((pattern) =>
    patternParser(pattern, zone, { ignoresZone: type.kind === 'timestamp_ntz', isLegacy: isLegacyTime }),
  );
  return (text: string, pattern: string) => {
    const instant = parserOf(pattern)(text);
    if (instant !== null) return type.kind === 'date' ? dayOfLocal(zone.toLocal(instant)) : instant;
    if (isSafe || !ansi) return null;
    const remedy = type.kind === 'date' ? 'try_to_date' : 'try_to_timestamp';
    throw ansiError(
      'DateTimeException',
      'CANNOT_PARSE_TIMESTAMP',
      `Text '${text}' could not be parsed with the pattern '${pattern}'.`,
      remedy,
    );
  };
}

function timeWriter({ timeZone, isLegacyTime }: FunctionCall): (instant: Long, pattern: string) => string {
  const formatterOf = rememberLast((pattern) => patternFormatter(pattern, TimeZone.of(timeZone), isLegacyTime));
  return (instant, pattern) => formatterOf(pattern)(instant);
}

function parsing(type: DataType, noun: string, signature: string, isSafe = false): Declaration {
  return {
    help: `Reads ${noun}, as a cast does or by a pattern such as 'dd/MM/yyyy'.${isSafe ? ' Gives NULL for bad input.' : ''}`,
    signature,
    takes: ([{ type: given }, format]) => [
      isDatetime(given) || (!format && canCast(given, type, true)) ? given : STRING,
      STRING,
    ],
    returns: type,
    nullable:
      isSafe ||
      ((args, semantics) =>
        nullUnlessAnsi(args, semantics) || (args.length === 1 && castMayGiveNull(args[0].type, type))),
    rewrite: ([text, format]) => (!format && text.kind === 'literal' && !isSafe ? convert(text, type) : undefined),
    prepare: (parsed) =>
      parsed.args.length > 1 && !isDatetime(parsed.args[0].type) ? parser(parsed, isSafe) : casting(parsed, isSafe),
  };
}

const now = (): Syntax => call('current_timestamp');

/** A time without a zone is taken to be in UTC. */
const instantOf = (time: Expr, format: Expr): Syntax =>
  time.type.kind === 'timestamp_ntz'
    ? { kind: 'cast', args: [time], type: TIMESTAMP, nullable: time.nullable, mode: 'ansi', timeZone: 'UTC' }
    : call('to_timestamp', time, format);

const unixSeconds = (signature: string): Declaration => ({
  help: 'The seconds since 1970 of a time, which a pattern reads if it is text.',
  signature,
  text: (args, name) =>
    `${name}(${(args.length > 0 ? args : ['current_timestamp()', JSON.parse(USUAL_FORMAT)]).join(', ')})`,
  takes: ([time]) => (time ? [isDatetime(time.type) ? time.type : exactly(time, STRING), STRING] : []),
  rewrite: ([time, format]) =>
    time?.type.kind === 'timestamp' ? undefined : call('unix_timestamp', time ? instantOf(time, format) : now()),
  returns: LONG,
  nullable: nullUnlessAnsi,
  acceptsNull: true,
  // Unlike `unix_seconds`, it rounds towards 1970.
  run: (instant: Long | null) => instant && quotient(instant, MICROS.second),
});

const sinceEpoch = (unit: keyof typeof MICROS): Declaration => ({
  help: `The ${unit}s since 1970.`,
  signature: 'col',
  takes: ([time]) => [exactly(time, TIMESTAMP)],
  returns: LONG,
  run: (instant: Long) => floorDiv(instant, MICROS[unit]),
});

const afterEpoch = (unit: keyof typeof MICROS): Declaration => ({
  help: `The time so many ${unit}s after the start of 1970.`,
  signature: 'col',
  takes: ([count]) => [exactly(count, LONG, isIntegral)],
  returns: TIMESTAMP,
  run: (count: Long) => checkedMicros(multiply(count, MICROS[unit])),
});

function spanOf(unit: string, count: number): CalendarInterval {
  const name = unit.toLowerCase().replace('dayofyear', 'day');
  const months = ['month', 'quarter', 'year'].indexOf(name);
  if (months >= 0) return [count * [1, 3, 12][months], 0, 0];
  if (!Object.hasOwn(MICROS, name))
    throw illegalArgument(
      'INVALID_PARAMETER_VALUE.DATETIME_UNIT',
      `The unit must be one from YEAR to MICROSECOND, but is ${unit}.`,
    );
  const micros = count * MICROS[name as keyof typeof MICROS];
  return name === 'day' || name === 'week' ? [0, micros / MICROS.day, 0] : [0, 0, micros];
}

/** Whole units between two wall-clock times. */
function unitsBetween(unit: string, start: Long, end: Long): Long {
  const [months, days, micros] = spanOf(unit, 1);
  if (months === 0) return quotient(subtract(end, start), localTime(days, micros));
  // With every month taken as 32 days, a month is complete exactly when the day and time come round again.
  const [from, to] = [start, end].map((local) => {
    const { year, month, day } = civilDate(dayOfLocal(local));
    return localTime((year * 12 + month) * 32 + day, timeOfDay(local));
  });
  return quotient(subtract(to, from), months * 32 * MICROS.day);
}

const SECONDS = decimalOf(18, 6);

function making(type: DataType): Declaration {
  return {
    help: 'A timestamp, from its six fields or from a date.',
    signature: `years, months?, days?, hours?, mins?, secs?${type === TIMESTAMP ? ', timezone?' : ''}`,
    takes(args) {
      if (args.length === 1) return [DATE];
      if (args.length < 6) throw unsupported('Making a timestamp from a date and a TIME');
      return [INT, INT, INT, INT, INT, SECONDS, STRING];
    },
    rewrite: (args) => (args.length === 1 ? convert(args[0], type) : undefined),
    returns: type,
    nullable: nullUnlessAnsi,
    prepare:
      ({ ansi, timeZone }) =>
      (year: number, month: number, day: number, hour: number, minute: number, micros: Long, zone = timeZone) => {
        const days = validDays(year, month, day);
        if (
          days !== null &&
          hour >= 0 &&
          hour < 24 &&
          minute >= 0 &&
          minute < 60 &&
          micros >= 0 &&
          micros <= MICROS.minute
        ) {
          return TimeZone.forType(type, zone).toInstant(
            localTime(days, (hour * 60 + minute) * MICROS.minute + Number(micros)),
          );
        }
        if (!ansi) return null;
        const message = `There is no time ${year}-${month}-${day} ${hour}:${minute}:${Number(micros) / MICROS.second}.`;
        throw ansiError('DateTimeException', 'DATETIME_FIELD_OUT_OF_BOUNDS', message, 'try_make_timestamp');
      },
  };
}

const IN_ZONE = { signature: 'timestamp, tz: value', takes: [TIMESTAMP, STRING] };
const clockMicros = (hours: number, minutes: number, micros: Long): Long =>
  checkedMicros(add(multiply(hours * 60 + minutes, MICROS.minute), micros));
/** Spark's default for the seconds is a decimal, which shows in a column's name. */
const withSeconds = (args: string[], name: string): string =>
  `${name}(${args.join(', ').replace(/, 0$/, ', 0.000000')})`;

const MAKE_INTERVAL: Declaration = {
  help: 'An interval of any units.',
  signature: 'years = 0, months = 0, weeks = 0, days = 0, hours = 0, mins = 0, secs = 0',
  takes: [INT, INT, INT, INT, INT, INT, SECONDS],
  returns: CALENDAR_INTERVAL,
  nullable: nullUnlessAnsi,
  text: withSeconds,
  prepare:
    ({ ansi }) =>
    (years: number, months: number, weeks: number, days: number, hours: number, minutes: number, micros: Long) => {
      const counts = [years * 12 + months, weeks * 7 + days];
      const fits = [years * 12, weeks * 7, ...counts].every((count) => fitsBits(count, 32));
      if (fits) return [...counts, clockMicros(hours, minutes, micros)];
      if (ansi) throw overflow('integer', 'try_make_interval');
      return null;
    },
};

export const TIMESTAMPS = family({
  current_timestamp: {
    help: 'The time at which the action began.',
    signature: '',
    aliases: 'now',
    returns: TIMESTAMP,
    run: () => Date.now() * MICROS.millisecond,
  },
  localtimestamp: {
    help: 'The time at which the action began, without a zone.',
    signature: '',
    rewrite: () => convert(now(), TIMESTAMP_NTZ),
  },
  current_date: {
    help: 'The date on which the action began.',
    signature: '',
    aliases: 'curdate',
    text: () => 'current_date()',
    rewrite: () => convert(now(), DATE),
  },
  current_timezone: {
    help: "The session's time zone.",
    signature: '',
    rewrite: (_args, { timeZone }) => literal(timeZone, STRING),
  },
  to_date: parsing(DATE, 'a date', 'col, format?: value'),
  try_to_date: parsing(DATE, 'a date', 'col, format?: value', true),
  to_timestamp: parsing(TIMESTAMP, 'a timestamp', 'col, format?: value'),
  try_to_timestamp: parsing(TIMESTAMP, 'a timestamp', 'col, format?', true),
  to_timestamp_ltz: parsing(TIMESTAMP, 'a timestamp', 'timestamp, format?'),
  to_timestamp_ntz: parsing(TIMESTAMP_NTZ, 'a timestamp without a zone', 'timestamp, format?'),
  date_format: {
    help: "Writes a date or time by a pattern such as 'dd/MM/yyyy'.",
    signature: 'date, format: value',
    takes: [TIMESTAMP, STRING],
    returns: STRING,
    prepare: timeWriter,
  },
  from_unixtime: {
    help: 'Writes the time so many seconds after the start of 1970.',
    signature: `timestamp, format: value = ${USUAL_FORMAT}`,
    takes: [LONG, STRING],
    returns: STRING,
    nullable: true,
    prepare(written) {
      const write = timeWriter(written);
      return (seconds: Long, pattern: string) => write(wrapToBits(multiply(seconds, MICROS.second), 64), pattern);
    },
  },
  unix_timestamp: unixSeconds(`timestamp?, format: value = ${USUAL_FORMAT}`),
  to_unix_timestamp: unixSeconds(`timestamp, format = ${USUAL_FORMAT}`),
  unix_seconds: sinceEpoch('second'),
  unix_millis: sinceEpoch('millisecond'),
  unix_micros: sinceEpoch('microsecond'),
  timestamp_seconds: {
    help: 'The time so many seconds after the start of 1970.',
    signature: 'col',
    takes: ['numeric'],
    returns: TIMESTAMP,
    nullable: ([{ type, nullable }]) => nullable || isFloating(type),
    prepare({ args: [{ type }], timeZone }) {
      if (isFloating(type)) return casterOf(type, TIMESTAMP, 'legacy', timeZone);
      const scale = type.kind === 'decimal' ? type.scale : 0;
      return (seconds: Long) => {
        const micros = rescale(seconds, scale, 6);
        if (rescale(micros, 6, scale) === seconds) return checkedMicros(micros);
        throw illegalArgument('INVALID_FRACTION_OF_SECOND', 'A timestamp holds no fraction of a microsecond.');
      };
    },
  },
  timestamp_millis: afterEpoch('millisecond'),
  timestamp_micros: afterEpoch('microsecond'),
  from_utc_timestamp: {
    ...IN_ZONE,
    help: 'What clocks in a zone show when those in UTC show this time.',
    run: (time: Long, zone: string) => TimeZone.of(zone).toLocal(time),
  },
  to_utc_timestamp: {
    ...IN_ZONE,
    help: 'What clocks in UTC show when those in a zone show this time.',
    run: (time: Long, zone: string) => TimeZone.of(zone).toInstant(time),
  },
  convert_timezone: {
    help: 'What clocks in the second zone show when those in the first show this time.',
    signature: 'sourceTz, targetTz, sourceTs?',
    takes: (args) => args.map((_, at) => (at === args.length - 1 ? TIMESTAMP_NTZ : STRING)),
    // Without a first zone, it is the session's.
    rewrite: (args) =>
      args.length === 2
        ? { ...call('convert_timezone', call('current_timezone'), ...args), namesColumn: true }
        : undefined,
    returns: TIMESTAMP_NTZ,
    run: (source: string, target: string, time: Long) =>
      TimeZone.of(target).toLocal(TimeZone.of(source).toInstant(time)),
  },
  timestamp_add: {
    help: 'The time so many units later.',
    signature: 'unit: value, quantity, ts',
    sqlAliases: 'timestampadd',
    takes: (args) => [STRING, LONG, timeTypeOf(args[2])],
    returns: (args) => args[2].type,
    text: (args) => `timestampadd(${args.join(', ')})`,
    prepare:
      ({ type, timeZone }) =>
      (unit: string, count: Long, time: Long) =>
        addToTimestamp(time, spanOf(unit, Number(count)), TimeZone.forType(type, timeZone), 'DATETIME_OVERFLOW'),
  },
  timestamp_diff: {
    help: 'The whole units from the first time to the second.',
    signature: 'unit: value, start, end',
    sqlAliases: 'timestampdiff',
    takes: [STRING, TIMESTAMP],
    returns: LONG,
    text: (args) => `timestampdiff(${args.join(', ')})`,
    prepare({ timeZone }) {
      const zone = TimeZone.of(timeZone);
      return (unit: string, start: Long, end: Long) => unitsBetween(unit, zone.toLocal(start), zone.toLocal(end));
    },
  },
  make_timestamp: { ...making(TIMESTAMP), aliases: 'make_timestamp_ltz' },
  make_timestamp_ntz: making(TIMESTAMP_NTZ),
  try_make_timestamp: {
    ...orNull(making(TIMESTAMP)),
    text: (args) => `try_make_timestamp(${args.slice(0, 6).join(', ')})`,
  },
  try_make_timestamp_ltz: orNull(making(TIMESTAMP)),
  try_make_timestamp_ntz: orNull(making(TIMESTAMP_NTZ)),
  make_ym_interval: {
    help: 'An interval of years and months.',
    signature: 'years = 0, months = 0',
    takes: [INT],
    returns: YEAR_MONTH,
    run: (years: number, months: number) => integerFit(YEAR_MONTH, 'ansi')(years * 12 + months),
  },
  make_dt_interval: {
    help: 'An interval of days, hours, minutes and seconds.',
    signature: 'days = 0, hours = 0, mins = 0, secs = 0',
    takes: [INT, INT, INT, SECONDS],
    returns: DAY_TIME,
    text: withSeconds,
    run: (days: number, hours: number, minutes: number, micros: Long) =>
      integerFit(DAY_TIME, 'ansi')(add(localTime(days), clockMicros(hours, minutes, micros))),
  },
  make_interval: MAKE_INTERVAL,
  try_make_interval: orNull(MAKE_INTERVAL),
});
