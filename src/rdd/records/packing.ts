// Turns a column into a few typed arrays and long strings, which serialise far faster than its many small values.
import { ColumnBuilder, joinArrays, toArray, toColumn, type RecordColumn } from './column.ts';

export type Packed =
  | RecordColumn
  | { text: string | Uint8Array; ends: Int32Array }
  | { fields: Packed[] }
  | { items: Packed; ends: Int32Array }
  | { present: Packed; isNull: Uint8Array };

/** A shorter column is not worth taking apart. */
const SHORTEST = 16;
/** Arrays of one length up to this are taken for tuples, whose fields have a type each. */
const WIDEST_TUPLE = 8;
/** Bounds the work on arrays that contain themselves. */
const DEEPEST = 4;

const isString = (value: unknown): value is string => typeof value === 'string';
/** The result of a pattern match has properties that its elements alone would lose. */
export const isPlainArray = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.constructor === Array && !('groups' in value);

const LONE_SURROGATE = /\p{Cs}/u;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];

/** UTF-8 is the quickest form, but cannot hold half a surrogate pair. */
const encodeText = (text: string): string | Uint8Array => (LONE_SURROGATE.test(text) ? text : encoder.encode(text));
const decodeText = (text: string | Uint8Array): string => (typeof text === 'string' ? text : decoder.decode(text));

function isAll<T>(values: unknown[], test: (value: unknown) => value is T): values is T[] {
  for (let row = 0; row < values.length; row++) if (!test(values[row])) return false;
  return true;
}

export function pack(column: RecordColumn, depth = 0): Packed {
  if (!Array.isArray(column) || column.length < SHORTEST) return column;
  if (isAll(column, isString)) return { text: encodeText(column.join('')), ends: endsOf(column) };
  if (column.includes(null)) return packAroundNulls(column, depth);
  if (depth === DEEPEST || !isAll(column, isPlainArray)) return toColumn(column);
  const width = column[0].length;
  const isTuples = width > 0 && width <= WIDEST_TUPLE && column.every((tuple) => tuple.length === width);
  if (!isTuples) return { items: pack(joinArrays(column), depth + 1), ends: endsOf(column) };
  const field = (index: number): unknown[] => column.map((tuple) => tuple[index]);
  return { fields: Array.from({ length: width }, (_, index) => pack(field(index), depth + 1)) };
}

function packAroundNulls(column: unknown[], depth: number): Packed {
  const [present, isNull] = [new ColumnBuilder(column.length), new Uint8Array(column.length)];
  for (let row = 0; row < column.length; row++) {
    if (column[row] === null) isNull[row] = 1;
    else present.push(column[row]);
  }
  return { present: pack(present.finish(), depth), isNull };
}

function withNulls(present: RecordColumn, isNull: Uint8Array): unknown[] {
  const values: unknown[] = new Array(isNull.length);
  for (let row = 0, at = 0; row < values.length; row++) values[row] = isNull[row] ? null : present[at++];
  return values;
}

export function unpack(packed: Packed): RecordColumn {
  if ('length' in packed) return packed;
  if ('isNull' in packed) return withNulls(unpack(packed.present), packed.isNull);
  if ('fields' in packed) return zipColumns(packed.fields.map(unpack));
  return cut('text' in packed ? decodeText(packed.text) : toArray(unpack(packed.items)), packed.ends);
}

function endsOf(parts: readonly { length: number }[]): Int32Array {
  const ends = new Int32Array(parts.length);
  for (let row = 0, end = 0; row < parts.length; row++) ends[row] = end += parts[row].length;
  return ends;
}

/** The slices of `whole` that end at these positions. */
export function cut<Whole extends string | unknown[]>(whole: Whole, ends: Int32Array): Whole[] {
  const parts: Whole[] = new Array(ends.length);
  for (let row = 0, start = 0; row < ends.length; start = ends[row++])
    parts[row] = whole.slice(start, ends[row]) as Whole;
  return parts;
}

/** A tuple for each row. */
export function zipColumns(fields: RecordColumn[]): unknown[][] {
  const [first, second] = fields;
  const tuples: unknown[][] = new Array(first.length);
  for (let row = 0; row < first.length; row++) {
    tuples[row] = fields.length === 2 ? [first[row], second[row]] : fields.map((field) => field[row]);
  }
  return tuples;
}
