// The proleptic Gregorian calendar, over days and microseconds since 1970.
import { add, floorDiv, floorMod, multiply, type Long } from './long.ts';

export const MICROS = {
  microsecond: 1,
  millisecond: 1e3,
  second: 1e6,
  minute: 6e7,
  hour: 36e8,
  day: 864e8,
  week: 6048e8,
};
export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(' ');
export const DAY_NAMES = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');

const DAYS_IN_400_YEARS = 146_097;
/** From 1 March of the year 0 to 1970. Counting years from March puts the leap day last. */
const EPOCH_DAY = 719_468;

export interface CivilDate {
  year: number;
  /** From 1. */
  month: number;
  day: number;
}

const daysBeforeYear = (year: number): number =>
  year * 365 + Math.floor(year / 4) - Math.floor(year / 100) + Math.floor(year / 400);

/** A month past 12 or a day past the month's end carries over. */
export function daysOf(year: number, month: number, day: number): number {
  const months = year * 12 + month - 3;
  const marchYear = Math.floor(months / 12);
  return daysBeforeYear(marchYear) + Math.floor((153 * (months - marchYear * 12) + 2) / 5) + day - 1 - EPOCH_DAY;
}

export function civilDate(days: number): CivilDate {
  const sinceZero = days + EPOCH_DAY;
  let year = Math.floor(((sinceZero + 2) * 400) / DAYS_IN_400_YEARS);
  if (daysBeforeYear(year) > sinceZero) year--;
  const dayOfYear = sinceZero - daysBeforeYear(year);
  const fromMarch = Math.floor((5 * dayOfYear + 2) / 153);
  const day = dayOfYear - Math.floor((153 * fromMarch + 2) / 5) + 1;
  return fromMarch < 10 ? { year, month: fromMarch + 3, day } : { year: year + 1, month: fromMarch - 9, day };
}

export const daysInMonth = (year: number, month: number): number => daysOf(year, month + 1, 1) - daysOf(year, month, 1);

/** Null where there is no such date. */
export function validDays(year: number, month: number, day: number): number | null {
  const isValid = month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= daysInMonth(year, month));
  return isValid ? daysOf(year, month, day) : null;
}

/** Monday is 0. */
export const weekdayOf = (days: number): number => floorMod(days + 3, 7);

export const dayOfYear = (days: number): number => days - daysOf(civilDate(days).year, 1, 0);

/** A day that the new month lacks becomes its last. */
export function addMonths(days: number, months: number): number {
  const { year, month, day } = civilDate(days);
  return daysOf(year, month + months, Math.min(day, daysInMonth(year, month + months)));
}

// A "local" time is what a wall clock shows, counted as if it were UTC.

export const dayOfLocal = (local: Long): number => Number(floorDiv(local, MICROS.day));
export const timeOfDay = (local: Long): number => floorMod(local, MICROS.day);
export const localTime = (days: number, micros: Long = 0): Long => add(multiply(days, MICROS.day), micros);

/** For a time within a day. Its seconds fit 32 bits, where dividing is many times quicker than in doubles. */
export function clockOf(micros: number): { hour: number; minute: number; second: number; micro: number } {
  const seconds = (micros / MICROS.second) | 0;
  const minutes = (seconds / 60) | 0;
  return {
    hour: (minutes / 60) | 0,
    minute: minutes % 60,
    second: seconds % 60,
    micro: micros - seconds * MICROS.second,
  };
}
