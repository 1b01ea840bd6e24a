import type { Long } from './long.ts';

/**
 * How a value of each type is held inside a query. NULL is `null`, never `undefined`.
 *
 * | Type | Value |
 * | --- | --- |
 * | boolean, string, integers up to int, float, double | the JavaScript primitive |
 * | bigint | a `Long` |
 * | decimal | a `Long` of up to 38 digits, without the point; the type has the scale |
 * | binary | a Uint8Array |
 * | date | days since 1970 |
 * | timestamp, day-time interval | microseconds, as a `Long` |
 * | year-month interval | months |
 * | calendar interval | `[months, days, microseconds]` |
 * | array, struct | an array, a struct's by position |
 * | map | a `MapValue` |
 * | variant | JSON text, in the form that variant.ts describes |
 * | user-defined | the library's object |
 */
export type Value = unknown;

export interface MapValue {
  keys: Value[];
  values: Value[];
}

export type CalendarInterval = [months: number, days: number, micros: Long];
