import { SqlError } from '../errors.ts';
import type { DataType } from '../types/data-type.ts';
import { MICROS } from './calendar.ts';
import { add, subtract, type Long } from './long.ts';

const OFFSET = /^(?:(?:UTC|GMT|UT)?([+-])(\d\d?)(?::?(\d\d))?(?::?(\d\d))?|Z|(?:Etc\/)?(?:UTC|GMT|UT))$/;
/** Intl takes these for regions, with their history. In Java 17 and 21 they never change. */
const FIXED_NAMES = new Map([
  ['EST', '-05'],
  ['MST', '-07'],
  ['HST', '-10'],
]);
const LATEST_MILLIS = 8e15;
/** After 400 years the calendar repeats, and with it the days on which clocks change. */
const CYCLE_MILLIS = 146_097 * 86_400_000;

/** Microseconds east of UTC, for text such as `+02:00`; null for a region. */
function parseOffset(text: string): number | null {
  const match = OFFSET.exec(text);
  if (!match) return null;
  const [, sign, hours = 0, minutes = 0, seconds = 0] = match;
  return (sign === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) * MICROS.second + 0;
}

function regionOffsets(timeZone: string): (instant: number) => number {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  // Intl takes a name in any case, and Java does not.
  const { timeZone: spelling } = format.resolvedOptions();
  if (spelling !== timeZone && spelling.toLowerCase() === timeZone.toLowerCase()) throw new RangeError(timeZone);
  const lookUp = (instant: number): number => {
    const given = Math.max(-LATEST_MILLIS, Math.floor(instant / 1000));
    const millis = given - CYCLE_MILLIS * Math.max(0, Math.ceil((given - LATEST_MILLIS) / CYCLE_MILLIS));
    return parseOffset(format.format(millis).split(' ').at(-1) ?? '') ?? 0;
  };
  // Asking Intl is slow, so it is asked again only within a day on which the offset changes.
  const atMidnight = new Map<number, number>();
  const ofDay = (day: number): number => {
    if (!atMidnight.has(day)) atMidnight.set(day, lookUp(day * MICROS.day));
    return atMidnight.get(day) as number;
  };
  return (instant) => {
    const day = Math.floor(instant / MICROS.day);
    return ofDay(day) === ofDay(day + 1) ? ofDay(day) : lookUp(instant);
  };
}

/** Converts between instants and wall-clock times, both in microseconds. */
export class TimeZone {
  private static readonly known = new Map<string, TimeZone>();

  private constructor(
    readonly id: string,
    readonly offsetAt: (instant: number) => number,
  ) {}

  static find(id: string): TimeZone | null {
    if (!TimeZone.known.has(id)) {
      const fixed = parseOffset(FIXED_NAMES.get(id) ?? id);
      if (Math.abs(fixed ?? 0) > 18 * MICROS.hour) return null;
      try {
        TimeZone.known.set(id, new TimeZone(id, fixed === null ? regionOffsets(id) : () => fixed));
      } catch {
        return null;
      }
    }
    return TimeZone.known.get(id) ?? null;
  }

  static of(id: string): TimeZone {
    const zone = TimeZone.find(id);
    if (zone) return zone;
    const message = `The timezone ${id} is invalid. Use a region such as America/Los_Angeles or an offset such as +01:00.`;
    throw new SqlError('DateTimeException', 'INVALID_TIMEZONE', message);
  }

  /** The zone in which values of a type are read: a timestamp without one is its own wall-clock time. */
  static forType(type: DataType, sessionZone: string): TimeZone {
    return TimeZone.of(type.kind === 'timestamp_ntz' ? 'UTC' : sessionZone);
  }

  toLocal(instant: Long): Long {
    return add(instant, this.offsetAt(Number(instant)));
  }

  /** A time that the clocks skip or repeat is read with the offset from before the change. */
  toInstant(local: Long): Long {
    const time = Number(local);
    const before = this.offsetAt(time - MICROS.day);
    const after = this.offsetAt(time + MICROS.day);
    const isAfter =
      before !== after && this.offsetAt(time - before) !== before && this.offsetAt(time - after) === after;
    return subtract(local, isAfter ? after : before);
  }
}
