// What a task does with its rows to write them.
import { partName } from '../../engine/files/save-parts.ts';
import { stageFile } from '../../engine/files/staging.ts';
import { Grouping } from '../../rdd/keys/grouping.ts';
import { Batch } from '../operators/batch.ts';
import { KeyTable } from '../operators/key-table.ts';
import { rowAction, type Rows } from '../operators/operator.ts';
import { structOf, type StructType } from '../types/data-type.ts';
import type { Value } from '../values/value.ts';
import { encoderOf } from './encoders.ts';
import { folderOf } from './folder-values.ts';
import type { Options } from './options.ts';

interface Layout {
  format: string;
  options: Options;
  schema: StructType;
  /** The positions of the columns that name folders. */
  keys: number[];
  /** Whether the last column is the number of each row's bucket. */
  isBucketed: boolean;
}

/** The rows for each of the values of the columns `keys`, without those columns. */
function grouped(input: Rows, { fields }: StructType, keys: number[]): [values: Value[], Rows][] {
  if (keys.length === 0) return [[[], input]];
  const all = Batch.concat(input, fields.length);
  const table = new KeyTable(keys.map((key) => fields[key].dataType));
  const numbers = table.numberRows(
    keys.map((key) => all.slots[key]),
    all.length,
    true,
  );
  const groups = new Grouping(numbers, table.size);
  return Array.from({ length: table.size }, (_, group) => {
    const rows = all.pick(groups.rowsOf(group));
    const values = keys.map((key) => rows.valueAt(key, 0));
    return [values, [rows.withSlots(rows.slots.filter((_, at) => !keys.includes(at)))]];
  });
}

/** The rows of each file, which holds at most so many if that is above 0. */
function inFiles(rows: Rows, { fields }: StructType, most: number): Rows[] {
  if (!(most > 0)) return [rows];
  const all = Batch.concat(rows, fields.length);
  return Array.from({ length: Math.ceil(all.length / most) || 1 }, (_, file) => [
    all.slice(file * most, Math.min(all.length, (file + 1) * most)),
  ]);
}

/** Gives the files that it staged. `job` makes their names differ from those of other saves. */
export const writePartition = rowAction(
  'writeFiles',
  (input, { task }, { format, options, schema, keys, isBucketed }: Layout, job: string, staging: string) => {
    const { suffix, encode } = encoderOf(format, options);
    let isEmpty = true;
    function* watched(): Rows {
      for (const batch of input) {
        isEmpty = false;
        yield batch;
      }
    }
    const apart = isBucketed ? [...keys, schema.fields.length - 1] : keys;
    const data = structOf(schema.fields.filter((_, at) => !apart.includes(at)));
    return grouped(watched(), schema, apart).flatMap(([values, rows]) => {
      const folders = keys.map((key, at) => folderOf(schema.fields[key], values[at], options.timezone ?? 'UTC'));
      const bucket = isBucketed ? `_${String(values.at(-1)).padStart(5, '0')}` : '';
      const contents = inFiles(rows, data, Number(options.maxrecordsperfile)).map((part) => encode(part, data));
      // As in Spark, of the empty partitions only the first leaves a file.
      if (isEmpty && task.partition > 0) return [];
      return contents.map((bytes, count) => {
        const name = `${partName(task.partition)}-${job}${bucket}${apart.length > 0 ? '.' : '-'}c${String(count).padStart(3, '0')}${suffix}`;
        return stageFile(task.host.files, staging, [...folders, name].join('/'), bytes);
      });
    });
  },
);

export const discardRows = rowAction('discard', (rows) => {
  for (const batch of rows) batch.columns();
});
