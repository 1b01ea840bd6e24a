// What a footer says of the values in each row group, where that can be relied on.
import type { FileMetaData, SchemaElement } from 'hyparquet';
import { Vector } from '../../columns/vector.ts';
import { isDatetime, isFloating, type DataType } from '../../types/data-type.ts';
import { comparatorOf } from '../../values/compare.ts';
import type { Value } from '../../values/value.ts';
import { describeStored } from './annotation.ts';
import { decodeValues } from './encodings.ts';
import type { RawFooter, RawStatistics } from './footer.ts';
import type { StoredLeaf } from './layout.ts';
import { hasOldCalendar } from './old-calendar.ts';
import { converterOf } from './values.ts';

/** What a column may hold in one row group. */
export interface Extent {
  mayHaveNull: boolean;
  mayHaveValue: boolean;
  /** No value lies outside these, which need not be values themselves. */
  bounds?: [least: Value, most: Value];
}

export const ANYTHING: Extent = { mayHaveNull: true, mayHaveValue: true };
export const ONLY_NULL: Extent = { mayHaveNull: true, mayHaveValue: false };

/** Before version 4, Arrow's writer put decimals that are stored as bytes in the wrong order. */
const MISORDERS_DECIMALS = /^parquet-cpp(-arrow)? version [0-3]\./;
/** Spark's writer takes NaN for the largest number, as SQL does. Others leave it out of the bounds. */
const ORDERS_NAN = /^parquet-mr version 1\.1[0-6]\./;

/** Whether the values, once read as the type, are in the order in which the writer had them. */
function keepsOrder(element: SchemaElement, type: DataType, footer: FileMetaData): boolean {
  const stored = describeStored(element);
  if (stored === 'INT96' || (isDatetime(type) && hasOldCalendar(footer))) return false;
  if (type.kind === 'byte') return stored === 'INT32 (INT_8)';
  if (type.kind === 'short') return /\((U?INT_8|INT_16)\)/.test(stored);
  if (!stored.includes('BYTE_ARRAY')) return true;
  if (type.kind === 'decimal') return !MISORDERS_DECIMALS.test(footer.created_by ?? '');
  return !/DECIMAL|FLOAT16|INTERVAL|GEO/.test(stored);
}

/** The older pair of fields is always in signed order, which is wrong for bytes and for unsigned integers. */
function storedBounds(raw: RawStatistics, element: SchemaElement, hasOrder: boolean): (Uint8Array | undefined)[] {
  if (hasOrder && raw.field_6) return [raw.field_6, raw.field_5];
  return /BYTE_ARRAY|UINT/.test(describeStored(element)) ? [] : [raw.field_2, raw.field_1];
}

/** Undefined for one that is cut short, as in the middle of a character. */
function decodeBound(bytes: Uint8Array | undefined, element: SchemaElement, type: DataType): Value {
  const width = { BOOLEAN: 1, INT32: 4, FLOAT: 4, INT64: 8, DOUBLE: 8 }[element.type as string] ?? element.type_length;
  const isString = element.type === 'BYTE_ARRAY';
  if (!bytes || (!isString && bytes.length !== width)) return undefined;
  const stored = isString
    ? { bytes, offsets: Int32Array.of(0, bytes.length) }
    : decodeValues(bytes, 'PLAIN', element, 1);
  const converted = converterOf(element, type)?.(stored);
  const value = converted && new Vector(converted).at(0);
  return typeof value === 'string' && value.includes('\uFFFD') ? undefined : value;
}

/** For a column that is not nested, in the row group at that place. */
export function extentOf(
  footer: FileMetaData,
  raw: RawFooter,
  group: number,
  leaf: StoredLeaf,
  type: DataType,
): Extent {
  const [{ element, chunk }, rows] = [leaf, footer.row_groups[group].num_rows];
  const statistics = raw.field_4[group].field_1[chunk].field_3?.field_12;
  // A column of the wrong type is read, so that it is refused.
  if (!statistics || !converterOf(element, type)) return ANYTHING;
  const { field_3: nulls, field_9: nans } = statistics;
  const extent = { mayHaveNull: nulls !== 0n, mayHaveValue: nulls !== rows };
  if (!keepsOrder(element, type, footer)) return extent;
  const hasOrder = Boolean(raw.field_7?.[chunk]?.field_1);
  const [least, most] = storedBounds(statistics, element, hasOrder).map((bytes) => decodeBound(bytes, element, type));
  if (least === undefined || most === undefined || Number.isNaN(least) || Number.isNaN(most)) return extent;
  if (comparatorOf(type)(least, most) > 0) return extent;
  const mayHideNaN = isFloating(type) && nans !== 0n && !ORDERS_NAN.test(footer.created_by ?? '');
  return { ...extent, bounds: [least, mayHideNaN ? NaN : most] };
}
