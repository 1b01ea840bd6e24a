// Dates, timestamps and intervals in the forms that casts read and write.
import type { IntervalType } from '../types/data-type.ts';
import { civilDate, clockOf, dayOfLocal, localTime, MICROS, timeOfDay, validDays } from './calendar.ts';
import { add, fitsBits, multiply, parseLong, quotient, remainder, subtract, type Long } from './long.ts';
import { TimeZone } from './time-zone.ts';
import type { CalendarInterval } from './value.ts';

const DATE = /^([+-]?\d{4,7})(?:-(\d\d?)(?:-(\d\d?)(?:[ T](.*))?)?)?$/s;
const TIME = /^(\d\d?)(?::(\d\d?)(?::(\d\d?)(?:\.(\d*))?\s*(\S.*)?)?)?$/;

const UTC = TimeZone.find('Z') as TimeZone;
const TWO_DIGITS = Array.from({ length: 100 }, (_, value) => String(value).padStart(2, '0'));

export const pad = (value: number, width = 2): string =>
  (width === 2 && TWO_DIGITS[value]) || String(value).padStart(width, '0');

const fractionText = (micro: number): string => (micro ? `.${pad(micro, 6).replace(/0+$/, '')}` : '');

export const fractionMicros = (digits: string): number => Number(digits.slice(0, 6).padEnd(6, '0'));

/** The number that digits at a place spell; NaN if any is not one, or the character `before` does not come first. */
function digitsAt(text: string, start: number, count: number, before = ''): number {
  if (before && text[start - 1] !== before) return NaN;
  let number = 0;
  for (let at = start; at < start + count; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (!(digit >= 0 && digit <= 9)) return NaN;
    number = 10 * number + digit;
  }
  return number;
}

// Nearly all text has the form 2024-03-01 12:30:00, which is read without a regular expression.

const usualDate = (text: string): number | null => {
  const year = digitsAt(text, 0, 4);
  return year >= 0 ? validDays(year, digitsAt(text, 5, 2, '-'), digitsAt(text, 8, 2, '-')) : null;
};

function instantOf(
  days: number | null,
  hour: number,
  minute: number,
  second: number,
  micro: number,
  zone: TimeZone,
): Long | null {
  if (days === null || !(hour < 24 && minute < 60 && second < 60)) return null;
  return zone.toInstant(localTime(days, ((hour * 60 + minute) * 60 + second) * MICROS.second + micro));
}

export function parseDate(text: string): number | null {
  const usual = text.length === 10 ? usualDate(text) : null;
  if (usual !== null) return usual;
  const date = DATE.exec(text.trim());
  return date && validDays(Number(date[1]), Number(date[2] ?? 1), Number(date[3] ?? 1));
}

const MICROS_OF_LAST_PLACE = [1e6, 1e5, 1e4, 1000, 100, 10, 1];

/** There may be a `T` in the middle, up to six places of a second, and a `Z` at the end, which stands for `utc`. */
function usualTimestamp(text: string, zone: TimeZone, utc: TimeZone): Long | null {
  const end = text.endsWith('Z') ? text.length - 1 : text.length;
  if (end < 19 || end > 26) return null;
  const micro = end === 19 ? 0 : digitsAt(text, 20, end - 20, '.') * MICROS_OF_LAST_PLACE[end - 20];
  const hour = digitsAt(text, 11, 2, text[10] === 'T' ? 'T' : ' ');
  const [minute, second] = [digitsAt(text, 14, 2, ':'), digitsAt(text, 17, 2, ':')];
  return micro >= 0 ? instantOf(usualDate(text), hour, minute, second, micro, end < text.length ? utc : zone) : null;
}

/** A zone in the text overrides `zone`, unless zones are to be ignored. */
export function parseTimestamp(text: string, zone: TimeZone, ignoresZone = false): Long | null {
  const usual = usualTimestamp(text, zone, ignoresZone ? zone : UTC);
  if (usual !== null) return usual;
  const time = TIME.exec(DATE.exec(text.trim())?.[4] ?? '0');
  const given = time?.[5] === undefined ? zone : TimeZone.find(time[5]);
  if (!time || !given) return null;
  const [hour, minute, second] = [Number(time[1]), Number(time[2] ?? 0), Number(time[3] ?? 0)];
  return instantOf(parseDate(text), hour, minute, second, fractionMicros(time[4] ?? ''), ignoresZone ? zone : given);
}

/** A column's dates mostly lie within a few years, so each text is kept in a slot chosen by its day. */
const recentDates = new Array<{ days: number; text: string } | undefined>(4096);

export function formatDate(days: number): string {
  const slot = days & (recentDates.length - 1);
  if (recentDates[slot]?.days !== days) recentDates[slot] = { days, text: dateText(days) };
  return recentDates[slot].text;
}

function dateText(days: number): string {
  const { year, month, day } = civilDate(days);
  return `${year < 0 ? '-' : year > 9999 ? '+' : ''}${pad(Math.abs(year), 4)}-${pad(month)}-${pad(day)}`;
}

/** Each minute of the day, as ` 12:30:`. */
const minuteTexts: string[] = new Array(24 * 60);

export function formatTimestamp(instant: Long, zone: TimeZone): string {
  const local = zone.toLocal(instant);
  const { hour, minute, second, micro } = clockOf(timeOfDay(local));
  const clock = (minuteTexts[60 * hour + minute] ??= ` ${pad(hour)}:${pad(minute)}:`) + pad(second);
  return formatDate(dayOfLocal(local)) + clock + fractionText(micro);
}

/** The size of each unit of an interval type, largest first: in months, or in microseconds. */
export const INTERVAL_UNITS: Record<IntervalType['kind'], Record<string, number>> = {
  yearMonth: { year: 12, month: 1 },
  dayTime: { day: MICROS.day, hour: MICROS.hour, minute: MICROS.minute, second: MICROS.second },
};
const SEPARATORS: Record<string, string> = { month: '-', hour: ' ', minute: ':', second: ':' };

export function unitsOf({ kind, start, end }: IntervalType): [string, number][] {
  const names = Object.keys(INTERVAL_UNITS[kind]);
  return Object.entries(INTERVAL_UNITS[kind]).slice(names.indexOf(start), names.indexOf(end) + 1);
}

/** As `INTERVAL '1 02:03' DAY TO MINUTE`. */
export function formatInterval(value: Long, type: IntervalType): string {
  let rest = value < 0 ? subtract(0, value) : value;
  const parts = unitsOf(type).map(([unit, size], at) => {
    const amount = Number(quotient(rest, size));
    rest = remainder(rest, size);
    const digits = type.kind === 'dayTime' && unit !== 'day' ? pad(amount) : String(amount);
    return (at > 0 ? SEPARATORS[unit] : '') + digits + (unit === 'second' ? fractionText(Number(rest)) : '');
  });
  const units = type.start === type.end ? type.start : `${type.start} to ${type.end}`;
  return `INTERVAL '${value < 0 ? '-' : ''}${parts.join('')}' ${units.toUpperCase()}`;
}

/** Reads the quoted part of what `formatInterval` writes, or all of it. */
export function parseInterval(text: string, type: IntervalType): Long | null {
  const [, sign, body = ''] = /^(?:interval\s+')?([+-]?)([\d.: -]+)(?:'[a-z ]+)?$/i.exec(text.trim()) ?? [];
  const units = unitsOf(type);
  const form = units.map(([unit], at) => `${at > 0 ? SEPARATORS[unit] : ''}(\\d+)`).join('');
  const amounts = new RegExp(`^${form}${type.end === 'second' ? '(?:\\.(\\d{1,9}))?' : ''}$`).exec(body)?.slice(1);
  // Only the first amount can be as large as the unit before it.
  if (!amounts || units.some(([, size], at) => at > 0 && Number(amounts[at]) * size >= units[at - 1][1])) return null;
  const fraction = fractionMicros(amounts[units.length] ?? '');
  const total = units.reduce((sum: Long, [, size], at) => add(sum, multiply(parseLong(amounts[at]), size)), fraction);
  return fitsBits(total, type.kind === 'dayTime' ? 64 : 32) ? multiply(total, sign === '-' ? -1 : 1) : null;
}

/** The usual text for a word such as `today`, which a constant may be. */
export function specialTime(text: string, isInstant: boolean, zone: TimeZone): string | undefined {
  const word = text.trim().toLowerCase();
  if (word === 'epoch') return isInstant ? '1970-01-01 00:00:00Z' : '1970-01-01';
  const now = Date.now() * MICROS.millisecond;
  if (word === 'now') return formatTimestamp(now, zone);
  const place = ['yesterday', 'today', 'tomorrow'].indexOf(word);
  return place < 0 ? undefined : formatDate(dayOfLocal(zone.toLocal(now)) + place - 1);
}

/** Reads a list of amounts and units such as `1 day 2 hours`, and says which units it had. */
export function parseDuration(text: string): { interval: CalendarInterval; units: string[] } | null {
  const interval: [number, number, number] = [0, 0, 0];
  const units: string[] = [];
  const rest = text.toLowerCase().replace(/([+-]?)\s*(\d+(?:\.\d+)?)\s*([a-z]+?)s?\b/g, (whole, sign, digits, unit) => {
    const amount = Number(sign + digits);
    if (unit === 'year' || unit === 'month') interval[0] += amount * INTERVAL_UNITS.yearMonth[unit];
    else if (unit === 'week' || unit === 'day') interval[1] += amount * (unit === 'week' ? 7 : 1);
    else if (Object.hasOwn(MICROS, unit)) interval[2] += Math.round(amount * MICROS[unit as keyof typeof MICROS]);
    else return whole;
    units.push(unit);
    return '';
  });
  return units.length > 0 && /^\s*(interval)?\s*$/.test(rest) ? { interval, units } : null;
}

export function formatDuration([months, days, micros]: CalendarInterval): string {
  const amounts = {
    years: Math.trunc(months / 12),
    months: months % 12,
    days,
    hours: quotient(micros, MICROS.hour),
    minutes: remainder(quotient(micros, MICROS.minute), 60),
    seconds: Number(remainder(micros, MICROS.minute)) / MICROS.second,
  };
  const parts = Object.entries(amounts).filter(([, amount]) => amount !== 0);
  return parts.map(([unit, amount]) => `${amount} ${unit}`).join(' ') || '0 seconds';
}
