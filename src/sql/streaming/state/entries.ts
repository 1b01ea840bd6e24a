// The rows of a state's RDD, and its files. A row is an entry: its fate, whether it gives a row, its stored values and
// the row that it gives. A batch has entries only for the keys that it concerns, unless it is a whole one.
import type { FileSystem } from '../../../engine/files/file-system.ts';
import { childOf } from '../../../engine/files/paths.ts';
import { partName } from '../../../engine/files/save-parts.ts';
import { deserialize, serialize } from '../../../engine/serialization/index.ts';
import type { RecordColumn } from '../../../rdd/records/column.ts';
import { pack, unpack, type Packed } from '../../../rdd/records/packing.ts';
import { runtimeError } from '../../errors.ts';
import { Batch } from '../../operators/batch.ts';
import { operator } from '../../operators/operator.ts';
import { toLong } from '../../values/long.ts';
import type { Value } from '../../values/value.ts';
import type { Entry, Fate } from './table.ts';

const LEADING_COLUMNS = 2;

/** One of these is written last in a batch's folder. */
export const MARKERS = { whole: '_SUCCESS', changes: '_CHANGES' };

export const stateFolderOf = (folder: string, batch: number): string => childOf(folder, String(batch));

export function batchOfEntries(entries: Entry[], storedWidth: number, width: number): Batch {
  const [noState, noOutput] = [storedWidth, width - LEADING_COLUMNS - storedWidth].map((length) =>
    Array<Value>(length).fill(null),
  );
  const rows = entries.map(({ fate, stored = noState, output }) => [
    fate,
    output !== undefined,
    ...stored,
    ...(output ?? noOutput),
  ]);
  return Batch.ofRows(rows, width);
}

export const entryOf = ([fate, isGiven, ...values]: Value[], storedWidth: number): Entry => ({
  fate: fate as Fate,
  stored: values.slice(0, storedWidth),
  output: isGiven ? values.slice(storedWidth) : undefined,
});

/** The stored form, which stays as it is whatever becomes of the form that rows have in a shuffle. */
export const encodeEntries = (entries: Batch): Uint8Array =>
  serialize({ length: entries.length, columns: entries.columns().map((column) => pack(column)) });

/** In version 1, every decimal is a bigint. */
function upgraded(value: Value): Value {
  if (typeof value === 'bigint') return toLong(value);
  if (Array.isArray(value)) return value.map(upgraded);
  if (value instanceof Map) return new Map(upgraded([...value]) as [Value, Value][]);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(upgraded(Object.entries(value)) as [string, Value][]);
}

export function decodeEntries(bytes: Uint8Array): Batch {
  const { length, columns } = deserialize(bytes) as { length: number; columns: Packed[] };
  return new Batch(
    length,
    columns.map((column) => upgraded(unpack(column)) as RecordColumn),
  );
}

/** A partition without entries has no file. */
export function readEntries(files: FileSystem, folder: string, partition: number): Batch | undefined {
  const path = childOf(folder, partName(partition));
  if (!Object.values(MARKERS).some((marker) => files.stat(childOf(folder, marker))))
    throw runtimeError('CANNOT_LOAD_STATE_STORE', `The stream's state is no longer in ${folder}.`);
  return files.stat(path) ? decodeEntries(files.read(path)) : undefined;
}

export const readState = operator('stream.restore', function* ({ task, partition, tap }, folder: string) {
  const entries = readEntries(task.host.files, folder, partition);
  tap.source = 'checkpoint';
  if (entries) yield entries;
});

/** The rows that a step gives. */
export const givenRows = operator('stream.given', function* (scope, storedWidth: number) {
  for (const batch of scope.input()) {
    const given = batch.pick(
      Int32Array.from({ length: batch.length }, (_, row) => row).filter((row) => batch.valueAt(1, row)),
    );
    yield new Batch(given.length, given.slots.slice(LEADING_COLUMNS + storedWidth), given.parents);
  }
});
