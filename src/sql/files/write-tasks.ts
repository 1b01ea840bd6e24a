// What a task does with its rows to write them.
import { gzipSync } from 'fflate';
import { partName } from '../../engine/files/save-parts.ts';
import { stageFile } from '../../engine/files/staging.ts';
import { Grouping } from '../../rdd/keys/grouping.ts';
import { Batch } from '../operators/batch.ts';
import { KeyTable } from '../operators/key-table.ts';
import { rowAction, type Rows } from '../operators/operator.ts';
import { structOf, type StructType } from '../types/data-type.ts';
import { charsetOf } from '../values/charsets.ts';
import { formatterOf } from '../values/format.ts';
import { csvHeader, csvWriter } from './csv.ts';
import { jsonWriter } from './json.ts';
import { folderName } from './listing.ts';
import { isSet, type Options } from './options.ts';
import { writeParquet } from './parquet-write.ts';
import { encodingOf } from './text.ts';

export interface WriteRequest {
  format: string;
  path: string;
  mode: string;
  partitionBy: string[];
  options: Options;
}

type Encoder = (batches: Rows, schema: StructType, options: Options) => Uint8Array;

/** Each batch's lines are joined at once, so that they are garbage while that is cheap to collect. */
function asLines(
  batches: Rows,
  linesOf: (batch: Batch) => string[],
  options: Options,
  head: string[] = [],
): Uint8Array {
  const [parts, { linesep = '\n' }] = [[...head], options];
  for (const batch of batches) for (const slice of batch.inSlices()) parts.push(linesOf(slice).join(linesep));
  return charsetOf(encodingOf(options) ?? 'UTF-8').encode([...parts, ''].join(linesep));
}

const WRITERS: Record<string, [extension: string, Encoder]> = {
  csv: [
    'csv',
    (batches, schema, options) =>
      asLines(
        batches,
        csvWriter(schema, options),
        options,
        isSet(options, 'header') ? [csvHeader(schema, options)] : [],
      ),
  ],
  json: [
    'json',
    (batches, schema, options) => asLines(batches, (batch) => batch.rows().map(jsonWriter(schema, options)), options),
  ],
  text: ['txt', (batches, _, { linesep }) => asLines(batches, (batch) => batch.column(0) as string[], { linesep })],
  parquet: ['snappy.parquet', writeParquet],
};

/** The rows that go to each folder, without the columns `keys`, whose values name the folders. */
function byFolder(input: Rows, { fields }: StructType, keys: number[], timeZone: string): [folders: string[], Rows][] {
  if (keys.length === 0) return [[[], input]];
  const all = Batch.concat(input, fields.length);
  const table = new KeyTable(keys.map((key) => fields[key].dataType));
  const numbers = table.numberRows(
    keys.map((key) => all.column(key)),
    all.length,
    true,
  );
  const groups = new Grouping(numbers, table.size);
  return Array.from({ length: table.size }, (_, group) => {
    const rows = all.pick(groups.rowsOf(group));
    const folders = keys.map((key) => {
      const [{ name, dataType }, value] = [fields[key], rows.valueAt(key, 0)];
      return folderName(name, value === null ? null : formatterOf(dataType, timeZone, 'cast')(value));
    });
    return [folders, [rows.withSlots(rows.slots.filter((_, at) => !keys.includes(at)))]];
  });
}

/** Gives the files that it staged. `job` makes their names differ from those of other saves. */
export const writePartition = rowAction(
  'writeFiles',
  (
    input,
    { task },
    { format, options }: WriteRequest,
    schema: StructType,
    keys: number[],
    job: string,
    staging: string,
  ) => {
    const [extension, encode] = WRITERS[format];
    const zips = options.compression === 'gzip' && format !== 'parquet';
    let isEmpty = true;
    function* watched(): Rows {
      for (const batch of input) {
        isEmpty = false;
        yield batch;
      }
    }
    return byFolder(watched(), schema, keys, options.timezone ?? 'UTC').flatMap(([folders, rows]) => {
      const bytes = encode(rows, structOf(schema.fields.filter((_, at) => !keys.includes(at))), options);
      // As in Spark, of the empty partitions only the first leaves a file.
      if (isEmpty && task.partition > 0) return [];
      const name = `${partName(task.partition)}-${job}-c000.${extension}${zips ? '.gz' : ''}`;
      return [stageFile(task.host.files, staging, [...folders, name].join('/'), zips ? gzipSync(bytes) : bytes)];
    });
  },
);

export const discardRows = rowAction('discard', (rows) => {
  for (const batch of rows) batch.columns();
});
