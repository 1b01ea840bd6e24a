// Dates, timestamps and intervals in the forms that casts read and write.
import type { IntervalType } from '../types/data-type.ts';
import { civilDate, clockOf, dayOfLocal, localTime, MICROS, timeOfDay, validDays } from './calendar.ts';
import type { Long } from './long.ts';
import { TimeZone } from './time-zone.ts';
import type { CalendarInterval } from './value.ts';

const DATE = /^([+-]?\d{4,7})(?:-(\d\d?)(?:-(\d\d?)(?:[ T](.*))?)?)?$/s;
const TIME = /^(\d\d?)(?::(\d\d?)(?::(\d\d?)(?:\.(\d*))?\s*(\S.*)?)?)?$/;

export const pad = (value: number, width = 2): string => String(value).padStart(width, '0');

const fractionText = (micro: number): string => (micro ? `.${pad(micro, 6).replace(/0+$/, '')}` : '');

export const fractionMicros = (digits: string): number => Number(digits.slice(0, 6).padEnd(6, '0'));

export function parseDate(text: string): number | null {
  const [, year, month = 1, day = 1] = DATE.exec(text.trim()) ?? [];
  return year === undefined ? null : validDays(Number(year), Number(month), Number(day));
}

/** A zone in the text overrides `zone`, unless zones are to be ignored. A time with no date is today's. */
export function parseTimestamp(text: string, zone: TimeZone, ignoresZone = false): Long | null {
  const isToday = !ignoresZone && /^\s*\d\d?:/.test(text);
  const days = isToday ? dayOfLocal(zone.toLocal(Date.now() * 1000)) : parseDate(text);
  const time = TIME.exec(isToday ? text.trim() : (DATE.exec(text.trim())?.[4] ?? '0'));
  if (days === null || !time) return null;
  const [hour, minute, second] = [1, 2, 3].map((group) => Number(time[group] ?? 0));
  const given = time[5] === undefined ? zone : TimeZone.find(time[5]);
  if (!given || hour > 23 || minute > 59 || second > 59) return null;
  const micros = ((hour * 60 + minute) * 60 + second) * MICROS.second + fractionMicros(time[4] ?? '');
  return (ignoresZone ? zone : given).toInstant(localTime(days, micros));
}

export function formatDate(days: number): string {
  const { year, month, day } = civilDate(days);
  return `${year < 0 ? '-' : year > 9999 ? '+' : ''}${pad(Math.abs(year), 4)}-${pad(month)}-${pad(day)}`;
}

export function formatTimestamp(instant: Long, zone: TimeZone): string {
  const local = zone.toLocal(instant);
  const { hour, minute, second, micro } = clockOf(timeOfDay(local));
  return `${formatDate(dayOfLocal(local))} ${pad(hour)}:${pad(minute)}:${pad(second)}${fractionText(micro)}`;
}

/** The size of each unit of an interval type, largest first: in months, or in microseconds. */
export const INTERVAL_UNITS: Record<IntervalType['kind'], Record<string, number>> = {
  yearMonth: { year: 12, month: 1 },
  dayTime: { day: MICROS.day, hour: MICROS.hour, minute: MICROS.minute, second: MICROS.second },
};
const SEPARATORS: Record<string, string> = { month: '-', hour: ' ', minute: ':', second: ':' };

function unitsOf({ kind, start, end }: IntervalType): [string, number][] {
  const names = Object.keys(INTERVAL_UNITS[kind]);
  return Object.entries(INTERVAL_UNITS[kind]).slice(names.indexOf(start), names.indexOf(end) + 1);
}

/** As `INTERVAL '1 02:03' DAY TO MINUTE`. */
export function formatInterval(value: Long, type: IntervalType): string {
  let rest = Math.abs(Number(value));
  const parts = unitsOf(type).map(([unit, size], at) => {
    const amount = Math.floor(rest / size);
    rest %= size;
    const digits = type.kind === 'dayTime' && unit !== 'day' ? pad(amount) : String(amount);
    return (at > 0 ? SEPARATORS[unit] : '') + digits + (unit === 'second' ? fractionText(rest) : '');
  });
  const units = type.start === type.end ? type.start : `${type.start} to ${type.end}`;
  return `INTERVAL '${value < 0 ? '-' : ''}${parts.join('')}' ${units.toUpperCase()}`;
}

/** Reads the quoted part of what `formatInterval` writes, or all of it. */
export function parseInterval(text: string, type: IntervalType): number | null {
  const [, sign, body = ''] = /^(?:interval\s+')?([+-]?)([\d.: -]+)(?:'[a-z ]+)?$/i.exec(text.trim()) ?? [];
  const amounts = body.split(/[-: ]/).map((part) => (part ? Number(part) : NaN));
  const units = unitsOf(type);
  const total = units.reduce((sum, [, size], at) => sum + Math.round(amounts[at] * size), 0);
  return amounts.length !== units.length || Number.isNaN(total) ? null : (sign === '-' ? -total : total) + 0;
}

/** Reads a list of amounts and units such as `1 day 2 hours`, and says which units it had. */
export function parseDuration(text: string): { interval: CalendarInterval; units: string[] } | null {
  const interval: CalendarInterval = [0, 0, 0];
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
    hours: Math.trunc(micros / MICROS.hour),
    minutes: Math.trunc(micros / MICROS.minute) % 60,
    seconds: (micros % MICROS.minute) / MICROS.second,
  };
  const parts = Object.entries(amounts).filter(([, amount]) => amount !== 0);
  return parts.map(([unit, amount]) => `${amount} ${unit}`).join(' ') || '0 seconds';
}
