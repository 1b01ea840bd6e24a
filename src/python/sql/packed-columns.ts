// Columns in the form that numpy takes without a look at each value. pyspark/sql/pandas/_packing.py is the other side.
import { toArray, toColumn, type RecordColumn } from '../../rdd/records/column.ts';
import type { DataType } from '../../sql/types/data-type.ts';
import type { Value } from '../../sql/values/value.ts';
import { fromPython, toPython } from './tasks.ts';

/** `nulls` has a byte a row, and is left out where no value is NULL. */
export type PackedColumn =
  | { numbers: Uint8Array; form: 'int32' | 'float64'; nulls?: Uint8Array | null }
  | { text: string; nulls?: Uint8Array | null }
  | { values: Value[] };

const SEPARATOR = '\0';
const NUMBERS = new Set('boolean byte short integer long float double date timestamp timestamp_ntz dayTime'.split(' '));

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

function nullsOf(values: Value[]): Uint8Array | undefined {
  if (!values.includes(null)) return undefined;
  const nulls = new Uint8Array(values.length);
  for (let row = 0; row < values.length; row++) if (values[row] === null) nulls[row] = 1;
  return nulls;
}

export function packColumn(column: RecordColumn, type: DataType): PackedColumn {
  if (NUMBERS.has(type.kind) && !Array.isArray(column)) {
    return { numbers: bytesOf(column), form: column instanceof Int32Array ? 'int32' : 'float64' };
  }
  const values = toArray(column);
  // A double holds every number exactly, but not a bigint.
  if (NUMBERS.has(type.kind) && !values.some((value) => typeof value === 'bigint')) {
    return { numbers: bytesOf(new Float64Array(values as number[])), form: 'float64', nulls: nullsOf(values) };
  }
  if (type.kind === 'string' && values.length > 0 && !values.some((text) => (text as string)?.includes(SEPARATOR))) {
    return { text: values.join(SEPARATOR), nulls: nullsOf(values) };
  }
  return { values: toPython(column, type) };
}

function withNulls(values: Value[], nulls: Uint8Array): Value[] {
  for (let row = 0; row < nulls.length; row++) if (nulls[row]) values[row] = null;
  return values;
}

export function unpackColumn(packed: PackedColumn, type: DataType): RecordColumn {
  if ('values' in packed) return fromPython(packed.values, type);
  let column: RecordColumn;
  if ('text' in packed) column = packed.text.split(SEPARATOR);
  else column = new (packed.form === 'int32' ? Int32Array : Float64Array)(packed.numbers.slice().buffer);
  if (type.kind === 'boolean') column = toArray(column).map(Boolean);
  return packed.nulls ? toColumn(withNulls(toArray(column), packed.nulls)) : column;
}
