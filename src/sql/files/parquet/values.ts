// From stored values to those of the type that is asked for. Spark widens some types, and refuses the rest.
import type { SchemaElement } from 'hyparquet';
import { viewOf } from '../../../engine/files/bytes.ts';
import { toColumn, type RecordColumn } from '../../../rdd/records/column.ts';
import { NumberBuilder } from '../../columns/builder.ts';
import { Texts } from '../../columns/texts.ts';
import type { DataType, DecimalType } from '../../types/data-type.ts';
import { rescale } from '../../values/decimal.ts';
import { add, multiply, toLong, wrapToBits, type Long } from '../../values/long.ts';
import type { Value } from '../../values/value.ts';
import { annotationOf, describeStored } from './annotation.ts';
import type { ByteStrings, StoredValues } from './encodings.ts';

export type Converter = (values: StoredValues) => RecordColumn | Texts;
type ConverterOf<Stored> = (values: Stored) => RecordColumn | Texts;

const DAY_MICROS = 86_400_000_000;
const JULIAN_DAY_OF_1970 = 2_440_588;
/** Up to here, the high half of a 64-bit integer leaves it exact as a double. */
const SAFE_HIGH = 2 ** 21 - 1;
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

function tabulate(length: number, valueAt: (at: number) => Value): Value[] {
  const values = new Array<Value>(length);
  for (let at = 0; at < length; at++) values[at] = valueAt(at);
  return values;
}

const mapped = <Item>(items: ArrayLike<Item>, convert: (item: Item) => Value): RecordColumn =>
  toColumn(tabulate(items.length, (at) => convert(items[at])));

const eachString = ({ offsets }: ByteStrings, convert: (start: number, end: number) => Value): RecordColumn =>
  toColumn(tabulate(offsets.length - 1, (at) => convert(offsets[at], offsets[at + 1])));

/** Reads the halves of each, so that no bigint is made for an integer that needs none. */
function longs(stored: BigInt64Array): RecordColumn {
  const halves = new Int32Array(stored.buffer, stored.byteOffset, 2 * stored.length);
  const small = new Int32Array(stored.length);
  let count = 0;
  while (count < small.length && halves[2 * count + 1] === halves[2 * count] >> 31) small[count] = halves[2 * count++];
  if (count === small.length) return small;
  const numbers = new Float64Array(stored.length);
  for (let at = 0; at < numbers.length; at++) {
    const [low, high] = [halves[2 * at], halves[2 * at + 1]];
    if (Math.abs(high) > SAFE_HIGH) return mapped(stored, toLong);
    numbers[at] = high * 2 ** 32 + (low >>> 0);
  }
  return numbers;
}

function isValidUtf8({ bytes, offsets }: ByteStrings): boolean {
  const whole = decoder.decode(bytes);
  if (whole.includes('\uFFFD')) return false;
  return whole.length === bytes.length || offsets.every((offset) => (bytes[offset] & 0xc0) !== 0x80);
}

const texts = (strings: ByteStrings): RecordColumn | Texts =>
  isValidUtf8(strings)
    ? new Texts(strings.bytes, strings.offsets)
    : eachString(strings, (start, end) => decoder.decode(strings.bytes.subarray(start, end)));

const binaries = (strings: ByteStrings): RecordColumn =>
  eachString(strings, (start, end) => new Uint8Array(strings.bytes.subarray(start, end)));

/** Nanoseconds of the day, and then the Julian day. */
function int96Times(strings: ByteStrings): RecordColumn {
  const view = viewOf(strings.bytes);
  return eachString(strings, (start) => {
    const nanos = view.getInt32(start + 4, true) * 2 ** 32 + view.getUint32(start, true);
    const micros = add(
      multiply(view.getInt32(start + 8, true) - JULIAN_DAY_OF_1970, DAY_MICROS),
      Math.trunc(nanos / 1000),
    );
    return typeof micros === 'number' ? micros : wrapToBits(micros, 64);
  });
}

/** Big-endian and signed. Most fit in their last four bytes, and then all before those only repeat the sign. */
function bigIntegers({ bytes, offsets }: ByteStrings): RecordColumn {
  const [view, small] = [viewOf(bytes), new Int32Array(offsets.length - 1)];
  let unequal = 0;
  for (let row = 0; row < small.length && unequal === 0; row++) {
    const last = offsets[row + 1] - 4;
    if (last < offsets[row]) unequal = 1;
    else small[row] = view.getInt32(last);
    for (let at = offsets[row]; at < last; at += 4)
      unequal |= (view.getInt32(at) ^ (small[row] >> 31)) >> (8 * Math.max(0, at + 4 - last));
  }
  if (unequal === 0) return small;
  const integers = new NumberBuilder('long', small.length);
  for (let row = 0; row < small.length; row++) {
    let whole: Long = (bytes[offsets[row]] << 24) >> 31;
    for (let at = offsets[row]; at < offsets[row + 1]; at++) whole = add(multiply(whole, 256), bytes[at]);
    integers.set(row, whole);
  }
  return integers.finish().values;
}

/** The stored number must fit whole, whatever its value: no digit is lost on either side of the point. */
function decimals(element: SchemaElement, wanted: DecimalType): Converter | undefined {
  const [annotation, stored] = [annotationOf(element), describeStored(element)];
  if (stored === 'INT64 (UINT_64)' && wanted.precision === 20 && wanted.scale === 0)
    return (values) => mapped(values as BigInt64Array, (value) => toLong(BigInt.asUintN(64, value)));
  const isPlainInteger = /^INT(32|64)($| \(INT)/.test(stored);
  const plain = { precision: isPlainInteger ? (element.type === 'INT32' ? 10 : 20) : Infinity, scale: 0 };
  const { precision, scale } = annotation?.type === 'DECIMAL' ? annotation : plain;
  if (wanted.scale < scale || wanted.precision - wanted.scale < precision - scale) return undefined;
  return (values) => {
    const whole = 'offsets' in values ? bigIntegers(values) : values instanceof BigInt64Array ? longs(values) : values;
    if (wanted.scale === scale) return whole as RecordColumn;
    return mapped(whole as ArrayLike<Long>, (value) => rescale(value, scale, wanted.scale));
  };
}

const unchanged = (values: RecordColumn): RecordColumn => values;

function fromInt32(stored: string, { kind }: DataType): ConverterOf<Int32Array> | undefined {
  if (kind === 'byte') return (values) => new Int32Array(new Int8Array(values));
  if (kind === 'short') return (values) => new Int32Array(new Int16Array(values));
  if (kind === 'long' && stored === 'INT32 (UINT_32)') return (values) => new Float64Array(new Uint32Array(values));
  if (kind === 'timestamp_ntz' && stored === 'INT32 (DATE)')
    return (values) => mapped(values, (days) => multiply(days, DAY_MICROS));
  return ['integer', 'long', 'double', 'date', 'yearMonth'].includes(kind) ? unchanged : undefined;
}

function fromInt64(stored: string, { kind }: DataType): ConverterOf<BigInt64Array> | undefined {
  if (kind === 'long' || kind === 'dayTime') return longs;
  if (kind !== 'timestamp' && kind !== 'timestamp_ntz') return undefined;
  if (stored === 'INT64 (TIMESTAMP_MILLIS)')
    return (values) => mapped(longs(values) as ArrayLike<Long>, (millis) => multiply(millis, 1000));
  return stored === 'INT64 (TIMESTAMP_MICROS)' ? longs : undefined;
}

function plainConverter(element: SchemaElement, wanted: DataType): ConverterOf<never> | undefined {
  const { kind } = wanted;
  switch (element.type) {
    case 'BOOLEAN':
      return kind === 'boolean' || kind === 'void' ? unchanged : undefined;
    case 'INT32':
      return fromInt32(describeStored(element), wanted);
    case 'INT64':
      return fromInt64(describeStored(element), wanted);
    case 'INT96':
      return kind === 'timestamp' || kind === 'timestamp_ntz' ? int96Times : undefined;
    case 'FLOAT':
      return kind === 'float' || kind === 'double' ? (values: Float32Array) => new Float64Array(values) : undefined;
    case 'DOUBLE':
      return kind === 'double' ? unchanged : undefined;
    default:
      return kind === 'binary' ? binaries : kind === 'string' && element.type === 'BYTE_ARRAY' ? texts : undefined;
  }
}

/** Undefined where Spark cannot read the column as that type. */
export const converterOf = (element: SchemaElement, wanted: DataType): Converter | undefined =>
  wanted.kind === 'decimal' ? decimals(element, wanted) : (plainConverter(element, wanted) as Converter | undefined);
