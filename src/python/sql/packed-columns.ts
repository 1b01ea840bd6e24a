// Columns in the form that numpy takes without a look at each value. pyspark/sql/pandas/_packing.py is the other side.
import { toArray } from '../../rdd/records/column.ts';
import { inBuffers } from '../../sql/columns/text-functions.ts';
import { Texts } from '../../sql/columns/texts.ts';
import { Vector } from '../../sql/columns/vector.ts';
import type { DataType } from '../../sql/types/data-type.ts';
import type { Value } from '../../sql/values/value.ts';
import { fromPython, toPython } from './tasks.ts';

/** `nulls` has a byte a row, and is left out where no value is NULL. Strings are in UTF-8, with 32-bit offsets. */
export type PackedColumn =
  | { numbers: Uint8Array; form: 'int32' | 'float64'; nulls?: Uint8Array | null }
  | { text: Uint8Array; offsets: Uint8Array; nulls?: Uint8Array | null }
  | { values: Value[] };

const NUMBERS = new Set('boolean byte short integer long float double date timestamp timestamp_ntz dayTime'.split(' '));

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

function nullsOf(values: Value[]): Uint8Array | undefined {
  if (!values.includes(null)) return undefined;
  const nulls = new Uint8Array(values.length);
  for (let row = 0; row < values.length; row++) if (values[row] === null) nulls[row] = 1;
  return nulls;
}

export function packColumn({ dense }: Vector, type: DataType): PackedColumn {
  if (type.kind === 'string') {
    const { storage, isNull: nulls } = inBuffers(dense);
    return { text: storage.bytes, offsets: bytesOf(storage.offsets), nulls };
  }
  const { storage, isNull } = dense;
  if (NUMBERS.has(type.kind) && ArrayBuffer.isView(storage)) {
    const nulls = isNull?.includes(1) ? isNull : null;
    return { numbers: bytesOf(storage), form: storage instanceof Int32Array ? 'int32' : 'float64', nulls };
  }
  const { values } = dense;
  // A double holds every number exactly, but not a bigint.
  if (NUMBERS.has(type.kind) && !values.some((value) => typeof value === 'bigint'))
    return {
      numbers: bytesOf(new Float64Array(values as number[])),
      form: 'float64',
      nulls: nullsOf(values as Value[]),
    };
  return { values: toPython(values, type) };
}

export function unpackColumn(packed: PackedColumn, type: DataType): Vector {
  if ('values' in packed) return new Vector(fromPython(packed.values, type));
  const copyOf = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer;
  if ('text' in packed) return new Vector(new Texts(packed.text, new Int32Array(copyOf(packed.offsets))), packed.nulls);
  const numbers = new Vector(
    new (packed.form === 'int32' ? Int32Array : Float64Array)(copyOf(packed.numbers)),
    packed.nulls,
  );
  if (type.kind !== 'boolean') return numbers;
  return new Vector(toArray(numbers.values).map((bit) => (bit === null ? null : bit !== 0)));
}
