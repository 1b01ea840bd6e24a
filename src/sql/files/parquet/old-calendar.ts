// Before version 3, Spark stored early dates by the Julian calendar. They are refused, since they would read days off.
import type { FileMetaData } from 'hyparquet';
import type { Vector } from '../../columns/vector.ts';
import { unsupported } from '../../errors.ts';
import { isDatetime, type DataType } from '../../types/data-type.ts';
import type { Long } from '../../values/long.ts';
import { noteIn } from './footer.ts';

/** From 1582-10-15 for days, and from 1900 for instants, the calendars agree. */
const [FIRST_DAY, FIRST_MICROSECOND] = [-141_427, -2_208_988_800_000_000];

export const hasOldCalendar = (footer: FileMetaData): boolean =>
  /^[12]\./.test(noteIn(footer, 'org.apache.spark.version') ?? '') ||
  Boolean(footer.key_value_metadata?.some(({ key }) => key.startsWith('org.apache.spark.legacy')));

export function checkCalendarsAgree(vector: Vector, type: DataType, path: string): void {
  const first = type.kind === 'date' ? FIRST_DAY : FIRST_MICROSECOND;
  if (isDatetime(type) && vector.values.some((value) => (value as Long) < first))
    throw unsupported(`Reading the early dates that Spark 2's calendar gave to ${path}`);
}
