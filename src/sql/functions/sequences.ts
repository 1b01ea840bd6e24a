// Evenly spaced values, and the windows of time that a timestamp falls in.
import { AnalysisException, illegalArgument, unsupported } from '../errors.ts';
import { literal, type Expr, type FunctionCall } from '../expressions/expression.ts';
import { call, convert, type Syntax } from '../expressions/syntax.ts';
import {
  arrayOf,
  field,
  INT,
  isDatetime,
  isIntegral,
  LONG,
  STRING,
  structOf,
  TIMESTAMP,
  type DataType,
} from '../types/data-type.ts';
import { casterOf } from '../values/cast.ts';
import { MICROS } from '../values/calendar.ts';
import { parseDuration } from '../values/datetime-text.ts';
import { add, floorMod, multiply, quotient, subtract, type Long } from '../values/long.ts';
import { TimeZone } from '../values/time-zone.ts';
import type { CalendarInterval, Value } from '../values/value.ts';
import { arrayOfLength } from './arrays.ts';
import { timeTypeOf } from './dates.ts';
import { constant, exactly, family, typesOf, unify, type Run } from './declaration.ts';
import { addToTimestamp, partsOf, timesOf } from './temporal-arithmetic.ts';

/** How many steps, counting the start, fit between the ends. */
function stepCount(start: Long, stop: Long, step: Long): number {
  if (start === stop) return 1;
  if (step !== 0 && step > 0 === stop > start) return Number(quotient(subtract(stop, start), step)) + 1;
  throw illegalArgument(
    'ILLEGAL_SEQUENCE_BOUNDARIES',
    'The step of a sequence must lead from its start towards its stop.',
  );
}

function integerSequence(start: Long, stop: Long, step: Long = start <= stop ? 1 : -1): Value[] {
  return arrayOfLength(stepCount(start, stop, step), (at) => add(start, multiply(step, at)));
}

/** No month or day is shorter, so a step reckoned by these never makes too few elements. */
const SHORTEST = { month: 27 * MICROS.day, day: 23 * MICROS.hour };

function timeSequence({ args: [{ type }, , stepArg], timeZone }: FunctionCall): Run {
  const zone = TimeZone.forType(type, timeZone);
  const timeType = type.kind === 'date' ? TIMESTAMP : type;
  const [toTime, fromTime] = [casterOf(type, timeType, 'ansi', timeZone), casterOf(timeType, type, 'ansi', timeZone)];
  return (first: Long, last: Long, step?: Long) => {
    const [start, stop] = [toTime(first), toTime(last)] as Long[];
    const parts: CalendarInterval = step === undefined ? [0, start <= stop ? 1 : -1, 0] : partsOf(step, stepArg.type);
    const most = stepCount(start, stop, parts[0] * SHORTEST.month + parts[1] * SHORTEST.day + Number(parts[2]));
    const times = arrayOfLength(most, (at) => addToTimestamp(start, timesOf(parts, at), zone)) as Long[];
    return times.filter((time) => (start <= stop ? time <= stop : time >= stop)).map(fromTime);
  };
}

function durationMicros(arg: Expr): number {
  const [months, days, micros] = parseDuration(constant(arg) ?? 'NULL')?.interval ?? [1, 0, 0];
  if (months === 0) return days * MICROS.day + Number(micros);
  throw new AnalysisException(
    'CANNOT_PARSE_INTERVAL',
    `'${constant(arg)}' is not a fixed length of time, such as '10 minutes' or '1 week'.`,
  );
}

function windowing([time, duration, slideArg = duration, startArg]: Expr[]): Syntax {
  const [size, slide, offset] = [
    durationMicros(duration),
    durationMicros(slideArg),
    startArg ? durationMicros(startArg) : 0,
  ];
  if (slide <= 0 || slide > size || Math.abs(offset) >= slide) {
    throw new AnalysisException(
      'DATATYPE_MISMATCH.PARAMETER_CONSTRAINT_VIOLATION',
      "A window's slide must be positive, at most its duration, and more than its start time.",
    );
  }
  return call('time_windows', time, ...[size, slide, offset].map((micros) => literal(micros, LONG)));
}

function windowsAround(time: Long, size: number, slide: number, offset: number): Value[][] {
  const sinceLatest = floorMod(subtract(time, offset), slide);
  return arrayOfLength(Math.ceil((size - sinceLatest) / slide), (back) => {
    const start = subtract(time, sinceLatest + back * slide);
    return [[start, add(start, size)]];
  }) as Value[][];
}

/** As in Spark, a row whose gap is not a length of time above zero has no session. */
function sessionFrom(time: Long, gap: string | CalendarInterval): Value[][] {
  const [months, days, micros] = typeof gap === 'string' ? (parseDuration(gap)?.interval ?? [0, 0, 0]) : gap;
  if (months !== 0) throw unsupported('A gap of months in session_window');
  const length = days * MICROS.day + Number(micros);
  return length > 0 ? [[[time, add(time, length)]]] : [];
}

const windowType = (time: DataType): DataType => structOf([field('start', time), field('end', time)]);

export const SEQUENCES = family({
  sequence: {
    help: 'The integers, dates or times from a start to a stop, both included.',
    signature: 'start, stop, step?',
    takes(args, semantics) {
      const ends = unify(typesOf(args.slice(0, 2)), semantics);
      if (isDatetime(ends))
        return [ends, ends, args[2]?.type.kind.match(/^(dayTime|yearMonth)$/) ? 'any' : { kind: 'interval' }];
      const type = unify(typesOf(args), semantics);
      return [isIntegral(type) ? type : 'integral'];
    },
    returns: ([{ type }]) => arrayOf(type, false),
    prepare: (sequence) => (isDatetime(sequence.args[0].type) ? timeSequence(sequence) : integerSequence),
  },
  window: {
    help: 'A row for each window of time, a struct of start and end, that a timestamp falls in.',
    signature: 'timeColumn, windowDuration: value, slideDuration?: value, startTime?: value',
    takes: ([time]) => [timeTypeOf(time), STRING],
    text: () => 'window',
    rewrite: windowing,
  },
  time_windows: {
    help: 'A row for each window that a time falls in, given their size, slide and offset in microseconds.',
    signature: 'time, size, slide, offset',
    sqlOnly: true,
    returns: ([{ type }]) => windowType(type),
    nullable: false,
    generate: { columns: ([{ type }]) => [field('window', windowType(type), false)], prepare: () => windowsAround },
  },
  session_window: {
    help: 'As a key to group by: a struct of start and end for the rows that follow one another within a gap.',
    signature: 'timeColumn, gapDuration: value',
    takes: ([time, gap]) => [timeTypeOf(time), gap.type.kind === 'interval' ? 'any' : exactly(gap, STRING)],
    text: () => 'session_window',
    returns: ([{ type }]) => windowType(type),
    nullable: false,
    generate: {
      columns: ([{ type }]) => [field('session_window', windowType(type), false)],
      prepare: () => sessionFrom,
    },
  },
  window_time: {
    help: 'The last instant of a window.',
    signature: 'windowColumn',
    takes: ['struct'],
    rewrite: ([window]) =>
      call(
        'timestamp_add',
        literal('microsecond', STRING),
        literal(-1, INT),
        convert(call('get_field', window, literal('end', STRING)), TIMESTAMP),
      ),
  },
});
