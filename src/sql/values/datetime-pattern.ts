// Java's date patterns, such as `yyyy-MM-dd HH:mm`, in English.
import { errors } from '../../messages/en/errors/sql.ts';
import { AnalysisException } from '../errors.ts';
import {
  civilDate,
  clockOf,
  DAY_NAMES,
  dayOfLocal,
  dayOfYear,
  daysOf,
  localTime,
  MICROS,
  MONTH_NAMES,
  timeOfDay,
  validDays,
  weekdayOf,
} from './calendar.ts';
import { fractionMicros, pad } from './datetime-text.ts';
import { quoteRegex } from './java-regex.ts';
import { floorMod, type Long } from './long.ts';
import { TimeZone } from './time-zone.ts';

type Moment = ReturnType<typeof civilDate> &
  ReturnType<typeof clockOf> & { era: number; days: number; offset: number; zone: TimeZone; instant: Long };

/** The fields of a text that has none. Starting with all of them keeps the object in one shape, which is far quicker. */
const unread = () => ({
  era: 2,
  year: 1970,
  month: 1,
  day: 1,
  dayOfYear: -1,
  hour: -1,
  halfDay: 1,
  halfDayHour: 0,
  minute: 0,
  second: 0,
  micro: 0,
  zone: undefined as TimeZone | null | undefined,
});
type Parsed = ReturnType<typeof unread>;

/** A run of one letter. One that cannot be read has no `source`. */
interface Piece {
  write(moment: Moment): string;
  source?: string;
  read?(text: string, parsed: Parsed): void;
}

type NumberField = Exclude<keyof Parsed, 'zone'>;

function numeric(
  width: number,
  of: (moment: Moment) => number,
  field: NumberField,
  most = 2,
  adjust = (value: number): number => value,
): Piece {
  return {
    write: (moment) => pad(of(moment), width),
    source: `\\d{${width},${Math.max(width, most)}}`,
    read: (text, parsed) => (parsed[field] = adjust(Number(text))),
  };
}

function named(names: string[], of: (moment: Moment) => number, field?: NumberField): Piece {
  const lower = names.map((name) => name.toLowerCase());
  return {
    write: (moment) => names[of(moment)],
    ...(field && {
      source: names.join('|'),
      read: (text, parsed) => (parsed[field] = lower.indexOf(text.toLowerCase()) + 1),
    }),
  };
}

const shortened = (names: string[], width: number): string[] =>
  width < 4 ? names.map((name) => name.slice(0, 3)) : names;

function zoned(source: string, write: Piece['write']): Piece {
  return { write, source, read: (text, parsed) => (parsed.zone = TimeZone.find(text)) };
}

function offsetPiece(width: number, zero?: string): Piece {
  const separator = width === 3 || width === 5 ? ':' : '';
  return zoned(`${zero ? 'Z|' : ''}[+-]\\d\\d(?:${separator}\\d\\d)${width === 1 ? '?' : ''}`, ({ offset }) => {
    const { hour, minute } = clockOf(Math.abs(offset));
    return (
      (offset === 0 && zero) ||
      `${offset < 0 ? '-' : '+'}${pad(hour)}${width === 1 && minute === 0 ? '' : separator + pad(minute)}`
    );
  });
}

const ZONE_NAME = '[A-Za-z][\\w/+:-]*|[+-][\\d:]+';
const NAMED_SEASONS = [Date.UTC(2020, 0) * 1000, Date.UTC(2020, 6) * 1000];

/** Intl has a zone's abbreviation only in the English of the countries that use it. */
function zoneName({ zone, instant }: Moment, width: number): string {
  if (/^[+-]/.test(zone.id)) return zone.id;
  const options = { timeZone: zone.id, timeZoneName: width < 4 ? 'short' : 'long' } as const;
  const namesAt = (time: number): string[] =>
    ['en-US', 'en-GB', 'en-IN', 'en-AU', 'en-ZA', 'en-SG'].map(
      (locale) => new Intl.DateTimeFormat(locale, options).formatToParts(time / 1000).at(-1)?.value ?? zone.id,
    );
  // It has no names for times before 1970, which Java calls as it does later ones.
  const alike = NAMED_SEASONS.find((time) => zone.offsetAt(time) === zone.offsetAt(Number(instant)));
  const standard = NAMED_SEASONS.reduce((a, b) => (zone.offsetAt(b) < zone.offsetAt(a) ? b : a));
  const names = namesAt(instant < 0 ? (alike ?? standard) : Number(instant));
  return names.find((name) => !/^GMT[+-]/.test(name)) ?? names[0];
}

/** As `GMT+8`, or in full as `GMT+08:00`. */
function localizedOffset(isFull: boolean): Piece {
  return zoned('GMT(?:[+-][\\d:]+)?', (moment) => {
    const offset = offsetPiece(3).write(moment);
    return `GMT${moment.offset === 0 ? '' : isFull ? offset : offset.replace(/(?<=[+-])0|:00$/g, '')}`;
  });
}

function yearPiece(width: number): Piece {
  if (width === 2)
    return numeric(
      2,
      ({ year }) => Math.abs(year) % 100,
      'year',
      2,
      (year) => 2000 + year,
    );
  const write = ({ year }: Moment): string =>
    (year < 0 ? '-' : width >= 4 && year >= 10 ** width ? '+' : '') + pad(Math.abs(year), width);
  const digits = numeric(width, ({ year }) => year, 'year', 4);
  return { ...digits, write, source: width === 4 ? `${digits.source}|\\+\\d{5,6}|-\\d{4,6}` : digits.source };
}

const monthPiece = (width: number): Piece =>
  width < 3
    ? numeric(width, ({ month }) => month, 'month')
    : named(shortened(MONTH_NAMES, width), ({ month }) => month - 1, 'month');

const quarterPiece = (width: number): Piece => ({
  write({ month }) {
    const quarter = Math.ceil(month / 3);
    return width < 3
      ? pad(quarter, width)
      : width === 3
        ? `Q${quarter}`
        : `${['1st', '2nd', '3rd', '4th'][quarter - 1]} quarter`;
  },
});

const LETTERS: Partial<Record<string, (width: number) => Piece>> = {
  G: (width) => named(width < 4 ? ['BC', 'AD'] : ['Before Christ', 'Anno Domini'], ({ era }) => era, 'era'),
  y: yearPiece,
  M: monthPiece,
  L: monthPiece,
  Q: quarterPiece,
  q: quarterPiece,
  d: (width) => numeric(width, ({ day }) => day, 'day'),
  D: (width) => numeric(width, ({ days }) => dayOfYear(days), 'dayOfYear', 3),
  E: (width) => named(shortened(DAY_NAMES, width), ({ days }) => weekdayOf(days)),
  F: () => ({ write: ({ day }) => String(((day - 1) % 7) + 1) }),
  a: () => named(['AM', 'PM'], ({ hour }) => Number(hour >= 12), 'halfDay'),
  H: (width) => numeric(width, ({ hour }) => hour, 'hour'),
  k: (width) =>
    numeric(
      width,
      ({ hour }) => hour || 24,
      'hour',
      2,
      (hour) => (hour === 24 ? 0 : hour || NaN),
    ),
  K: (width) =>
    numeric(
      width,
      ({ hour }) => hour % 12,
      'halfDayHour',
      2,
      (hour) => (hour < 12 ? hour : NaN),
    ),
  h: (width) =>
    numeric(
      width,
      ({ hour }) => hour % 12 || 12,
      'halfDayHour',
      2,
      (hour) => (hour >= 1 && hour <= 12 ? hour % 12 : NaN),
    ),
  m: (width) => numeric(width, ({ minute }) => minute, 'minute'),
  s: (width) => numeric(width, ({ second }) => second, 'second'),
  S: (width) => ({
    write: ({ micro }) => pad(micro, 6).padEnd(width, '0').slice(0, width),
    source: `\\d{1,${width}}`,
    read: (text, parsed) => (parsed.micro = fractionMicros(text)),
  }),
  V: () => zoned(ZONE_NAME, ({ zone }) => zone.id),
  z: (width) => zoned(ZONE_NAME, (moment) => zoneName(moment, width)),
  X: (width) => offsetPiece(width, 'Z'),
  x: (width) => offsetPiece(width),
  Z: (width) => (width < 4 ? offsetPiece(2) : width === 4 ? localizedOffset(true) : offsetPiece(3, 'Z')),
  O: (width) => localizedOffset(width === 4),
};

/** In the United States a week starts on Sunday, and the first is the one that holds the first day. */
const sundayOf = (days: number): number => days - ((weekdayOf(days) + 1) % 7);
const weekYearOf = (days: number): number => civilDate(sundayOf(days) + 6).year;
const weekSince = (first: number, days: number): number => (sundayOf(days) - sundayOf(first)) / 7 + 1;
const written =
  (of: (moment: Moment) => number) =>
  (width: number): Piece => ({ write: (moment) => pad(of(moment), width) });
const anyName = (names: string[]): string => [...names, ...shortened(names, 3)].join('|');

/** Where Java's older SimpleDateFormat differs. */
const LEGACY_LETTERS: typeof LETTERS = {
  u: written(({ days }) => weekdayOf(days) + 1),
  w: written(({ days }) => weekSince(daysOf(weekYearOf(days), 1, 1), days)),
  W: written(({ days, day }) => weekSince(days - day + 1, days)),
  Y: (width) => written(({ days }) => weekYearOf(days) % (width === 2 ? 100 : Infinity))(width),
  E: (width) => ({
    ...named(shortened(DAY_NAMES, width), ({ days }) => weekdayOf(days)),
    source: `(?:${anyName(DAY_NAMES)})`,
  }),
  S: (width) =>
    numeric(
      width,
      ({ micro }) => Math.floor(micro / 1000),
      'micro',
      3,
      (millis) => (millis < 1000 ? millis * 1000 : NaN),
    ),
  M: (width) =>
    width < 3
      ? monthPiece(width)
      : {
          ...monthPiece(width),
          source: anyName(MONTH_NAMES),
          read: (text, parsed) => monthPiece(3).read?.(text.slice(0, 3), parsed),
        },
  y: (width) => ({
    ...yearPiece(width),
    // Two digits are a year from 80 years ago to 20 ahead.
    read(text, parsed) {
      const earliest = new Date().getFullYear() - 80;
      parsed.year = width <= 2 && text.length === 2 ? earliest + floorMod(Number(text) - earliest, 100) : Number(text);
    },
  }),
};

const badPattern = (pattern: string, cause: string, condition = 'INVALID_DATETIME_PATTERN'): AnalysisException =>
  new AnalysisException(condition, errors.badPattern(pattern, cause));

/** A run of a letter that is too long. */
const UNKNOWN_RUN = /^(?:(?:aa|FF|[dHhkKms]{3}|D{4}|[GMLEQqz]{5}|[XxZ]{6}|y{7}|S{10}|V{3}|O{5}).*|V|OO|OOO)$/;

const CHANGED_MEANING = 'INCONSISTENT_BEHAVIOR_CROSS_VERSION';
const unquoted = (pattern: string): string => pattern.replace(/'[^']*'/g, '');

/** For a pattern that Spark 2 took, the error says that its meaning has changed. */
function refusal(pattern: string, cause: string): AnalysisException {
  const wasKnown = !/[^GyMdkHmsSEDFwWahKzZYuXL\W\d_]|XXXX/.test(unquoted(pattern));
  return badPattern(pattern, cause, wasKnown ? CHANGED_MEANING : undefined);
}

function piecesOf(pattern: string, isLegacy: boolean): Piece[] {
  const [weekly] = (isLegacy ? null : /[YwWuec]+/.exec(unquoted(pattern))) ?? [];
  if (weekly) throw badPattern(pattern, errors.weeklyPattern(weekly), CHANGED_MEANING);
  return Array.from(pattern.matchAll(/([a-zA-Z])\1*|'((?:[^']|'')*)'|[^]/gu), ([token, letter, quoted]): Piece => {
    if (token === '[' || token === ']') return { write: () => '', source: token === '[' ? '(?:' : ')?' };
    if (!letter) {
      const text = quoted === undefined ? token : quoted.replaceAll("''", "'") || "'";
      return { write: () => text, source: quoteRegex(text) };
    }
    const piece = ((isLegacy && LEGACY_LETTERS[letter]) || LETTERS[letter])?.(token.length);
    if (piece && (isLegacy || !UNKNOWN_RUN.test(token))) return piece;
    throw refusal(pattern, errors.meaninglessPattern(token));
  });
}

export function patternFormatter(pattern: string, zone: TimeZone, isLegacy = false): (instant: Long) => string {
  const pieces = piecesOf(pattern, isLegacy);
  const hasEra = unquoted(pattern).includes('G');
  return (instant) => {
    const local = zone.toLocal(instant);
    const days = dayOfLocal(local);
    const [{ year, month, day }, { hour, minute, second, micro }] = [civilDate(days), clockOf(timeOfDay(local))];
    const moment = {
      era: Number(year > 0),
      year: hasEra && year <= 0 ? 1 - year : year,
      month,
      day,
      hour,
      minute,
      second,
      micro,
      days,
      offset: zone.offsetAt(Number(instant)),
      zone,
      instant,
    };
    return pieces.reduce((text, piece) => text + piece.write(moment), '');
  };
}

function localOf(parsed: Parsed): Long | null {
  const year = parsed.era === 1 ? 1 - parsed.year : parsed.year;
  const { month, day, halfDay, halfDayHour, minute, second, micro } = parsed;
  const hour = parsed.hour === -1 ? halfDayHour + 12 * (halfDay - 1) : parsed.hour;
  const days = parsed.dayOfYear === -1 ? validDays(year, month, day) : daysOf(year, 1, parsed.dayOfYear);
  if (days === null || civilDate(days).year !== year || !(hour < 24 && minute < 60 && second < 60 && micro >= 0))
    return null;
  return localTime(days, ((hour * 60 + minute) * 60 + second) * MICROS.second + micro);
}

/** The legacy parser takes any number of digits, unless another number follows at once. */
function lenient(pieces: Piece[]): Piece[] {
  const isNumber = (piece?: Piece): boolean => Boolean(piece?.source?.startsWith('\\d'));
  return pieces.map((piece, at) =>
    isNumber(piece)
      ? { ...piece, source: isNumber(pieces[at + 1]) ? piece.source?.replace(/,\d+/, '') : ' *\\d+' }
      : piece,
  );
}

/**
 * The parser gives null for text that does not fit. A zone in the text overrides `zone`, unless zones are to be ignored.
 * A legacy one ignores whatever follows.
 */
export function patternParser(
  pattern: string,
  zone: TimeZone,
  { ignoresZone = false, isLegacy = false } = {},
): (text: string) => Long | null {
  const pieces = isLegacy ? lenient(piecesOf(pattern, true)) : piecesOf(pattern, false);
  if (pieces.some(({ source }) => source === undefined)) throw refusal(pattern, errors.writeOnlyPattern());
  if (pattern.split('[').length !== pattern.split(']').length) throw badPattern(pattern, errors.unmatchedPattern());
  const regex = new RegExp(
    `^${pieces.map(({ source, read }) => (read ? `(${source})` : source)).join('')}${isLegacy ? '' : '$'}`,
    'iu',
  );
  const readers = pieces.flatMap(({ read }) => read ?? []);
  return (text) => {
    const match = regex.exec(text);
    if (!match) return null;
    const parsed = unread();
    readers.forEach((read, at) => match[at + 1] !== undefined && read(match[at + 1], parsed));
    const local = localOf(parsed);
    return local === null || parsed.zone === null ? null : ((!ignoresZone && parsed.zone) || zone).toInstant(local);
  };
}
