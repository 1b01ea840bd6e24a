import { errors } from '../../messages/en/errors/formats.ts';
import { runtimeError } from '../errors.ts';
import type { Semantics } from '../settings.ts';
import { isDatetime, type DataType, type StructType } from '../types/data-type.ts';
import { dayOfLocal, localTime } from '../values/calendar.ts';
import { casterOf } from '../values/cast.ts';
import { patternFormatter, patternParser } from '../values/datetime-pattern.ts';
import { formatterOf } from '../values/format.ts';
import type { Long } from '../values/long.ts';
import { TimeZone } from '../values/time-zone.ts';
import type { Value } from '../values/value.ts';
import type { PushedFilters } from './parquet/skipping.ts';

/** A reader's or a writer's options, by name in lower case. Those of `sessionOptions` are always there. */
export type Options = Record<string, string | undefined>;

/** What the session's settings add to any options. */
export const sessionOptions = ({ timeZone, isLegacyTime = false }: Semantics): Options => ({
  timezone: timeZone,
  legacytime: String(isLegacyTime),
});

const WRITTEN = {
  timestamp: "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
  timestamp_ntz: "yyyy-MM-dd'T'HH:mm:ss.SSS",
};

export const isSet = (options: Options, name: string, fallback = false): boolean =>
  options[name] === undefined ? fallback : options[name].toLowerCase() === 'true';

export const nameMatcher = (options: Options): ((a: string, b: string) => boolean) =>
  isSet(options, 'casesensitive') ? (a, b) => a === b : (a, b) => a === b || a.toLowerCase() === b.toLowerCase();

export const corruptColumn = (options: Options): string => options.columnnameofcorruptrecord ?? '_corrupt_record';

const patternFor = ({ kind }: DataType, options: Options): string | undefined =>
  options[`${kind.replace('_', '')}format`];
const zoneFor = (type: DataType, { timezone = 'UTC' }: Options): TimeZone =>
  TimeZone.of(type.kind === 'timestamp' ? timezone : 'UTC');

/** Gives null for text that is not a value of the type. */
export function textReader(type: DataType, options: Options): (text: string) => Value {
  const pattern = isDatetime(type) && patternFor(type, options);
  if (!pattern) return casterOf({ kind: 'string' }, type, 'try', options.timezone ?? 'UTC');
  const parse = patternParser(pattern, zoneFor(type, options), { isLegacy: isSet(options, 'legacytime') });
  return (text) => {
    const instant = parse(text);
    return instant !== null && type.kind === 'date' ? dayOfLocal(instant) : instant;
  };
}

export function textWriter(type: DataType, options: Options): (value: Value) => string {
  const isAsCast = !isDatetime(type) || (type.kind === 'date' && !patternFor(type, options));
  if (isAsCast) return formatterOf(type, options.timezone ?? 'UTC', 'java');
  const format = patternFormatter(
    patternFor(type, options) ?? WRITTEN[type.kind as keyof typeof WRITTEN],
    zoneFor(type, options),
    isSet(options, 'legacytime'),
  );
  return (value) => format(type.kind === 'date' ? localTime(value as number) : (value as Long));
}

/** Whether to keep a malformed record, with NULL for what could not be read. */
export function keepsMalformed(record: string, { mode = 'PERMISSIVE' }: Options): boolean {
  if (mode.toUpperCase() !== 'FAILFAST') return mode.toUpperCase() !== 'DROPMALFORMED';
  throw runtimeError('MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION', errors.failFast(record.slice(0, 200)));
}

/** What a reader is asked for. */
export interface Reading {
  schema: StructType;
  ordinals: number[];
  options: Options;
  pushed?: PushedFilters;
  /** Hears of a record that has lost values, with no column to show it. */
  onNulled?(record: string): void;
}
