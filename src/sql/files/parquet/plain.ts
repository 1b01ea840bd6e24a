// Values that are not NULL, in Parquet's plain encoding, and their least and greatest.
import type { SchemaElement } from 'hyparquet';
import { viewOf } from '../../../engine/files/bytes.ts';
import { textVector } from '../../columns/builder.ts';
import { copyBytes, Texts } from '../../columns/texts.ts';
import type { Vector } from '../../columns/vector.ts';
import type { Long } from '../../values/long.ts';
import { joinStrings, type ByteStrings } from './encodings.ts';

function byteStrings({ dense }: Vector, { converted_type: meaning }: SchemaElement): ByteStrings {
  if (meaning !== 'UTF8') return joinStrings(dense.values as Uint8Array[]);
  return (dense.storage instanceof Texts ? dense : textVector(dense)).storage as Texts;
}

/** Each follows its length. */
function measured({ bytes, offsets }: ByteStrings): Uint8Array {
  const page = new Uint8Array(bytes.length + 4 * (offsets.length - 1));
  const [from, to] = [viewOf(bytes), viewOf(page)];
  for (let row = 0; row < offsets.length - 1; row++) {
    to.setInt32(offsets[row] + 4 * row, offsets[row + 1] - offsets[row], true);
    copyBytes(from, offsets[row], offsets[row + 1], to, offsets[row] + 4 * row + 4);
  }
  return page;
}

/** Writes the halves of each, so that no bigint is made. */
function int64s(values: ArrayLike<Long>): Int32Array {
  const halves = new Int32Array(2 * values.length);
  const wholes = new BigInt64Array(halves.buffer);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (typeof value === 'bigint') wholes[row] = value;
    else {
      halves[2 * row] = value;
      halves[2 * row + 1] = Math.floor(value / 2 ** 32);
    }
  }
  return halves;
}

/** Big-endian and signed. */
function int128s(values: ArrayLike<Long>): DataView {
  const view = new DataView(new ArrayBuffer(16 * values.length));
  for (let row = 0; row < values.length; row++) {
    const value = BigInt(values[row]);
    view.setBigInt64(16 * row, value >> 64n);
    view.setBigInt64(16 * row + 8, value);
  }
  return view;
}

function bits(truths: boolean[]): Uint8Array {
  const bytes = new Uint8Array((truths.length + 7) >> 3);
  for (let row = 0; row < truths.length; row++) bytes[row >> 3] |= Number(truths[row]) << (row & 7);
  return bytes;
}

const FIXED_WIDTH: Record<string, (values: never) => ArrayBufferView> = {
  BOOLEAN: bits,
  INT32: (values: number[]) => new Int32Array(values),
  INT64: int64s,
  FLOAT: (values: number[]) => new Float32Array(values),
  DOUBLE: (values: number[]) => new Float64Array(values),
  FIXED_LEN_BYTE_ARRAY: int128s,
};

export function encodePlain(vector: Vector, element: SchemaElement): Uint8Array {
  if (element.type === 'BYTE_ARRAY') return measured(byteStrings(vector, element));
  return new Uint8Array(FIXED_WIDTH[element.type as string](vector.values as never).buffer);
}

function compareBytes({ bytes, offsets }: ByteStrings, a: number, b: number): number {
  let left = offsets[a];
  let right = offsets[b];
  for (; left < offsets[a + 1] && right < offsets[b + 1]; left++, right++)
    if (bytes[left] !== bytes[right]) return bytes[left] - bytes[right];
  return offsets[a + 1] - left - (offsets[b + 1] - right);
}

function boundsOfBytes(strings: ByteStrings): Uint8Array[] {
  const { bytes, offsets } = strings;
  let [least, most] = [0, 0];
  for (let row = 1; row < offsets.length - 1; row++) {
    if (compareBytes(strings, row, least) < 0) least = row;
    else if (compareBytes(strings, row, most) > 0) most = row;
  }
  return [least, most].map((row) => bytes.slice(offsets[row], offsets[row + 1]));
}

/** There are none with NaN, since readers disagree on where it belongs. A zero is given the sign that covers both. */
export function boundsOf(vector: Vector, element: SchemaElement): (Long | Uint8Array)[] {
  if (vector.length === 0) return [];
  if (element.type === 'BYTE_ARRAY') return boundsOfBytes(byteStrings(vector, element));
  const values = vector.values as ArrayLike<Long>;
  let [least, most] = [values[0], values[0]];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) return [];
    if (value < least) least = value;
    if (value > most) most = value;
  }
  // To the footer's writer, a decimal that is a number still has its point.
  if (element.converted_type === 'DECIMAL') return [BigInt(least), BigInt(most)];
  return [least === 0 ? -0 : least, most === 0 ? 0 : most];
}
