import { gzipSync } from 'fflate';
import type { Site } from '../../engine/events/schema.ts';
import type { FileSystem } from '../../engine/files/file-system.ts';
import { childOf, parentOf } from '../../engine/files/paths.ts';
import { partFile } from '../../engine/files/save-parts.ts';
import { Grouping } from '../../rdd/keys/grouping.ts';
import { columnsOf } from '../api/cleaning.ts';
import type { Frame } from '../api/frame.ts';
import { AnalysisException, illegalArgument, unsupported } from '../errors.ts';
import { Batch } from '../operators/batch.ts';
import { KeyTable } from '../operators/key-table.ts';
import { rowAction } from '../operators/operator.ts';
import { nodesOf } from '../plan/traverse.ts';
import { isNested, structOf, type StructType } from '../types/data-type.ts';
import { charsetOf } from '../values/charsets.ts';
import { formatterOf } from '../values/format.ts';
import { checkOptions } from './check-options.ts';
import { formatCsv } from './csv.ts';
import { jsonWriter } from './json.ts';
import { folderName } from './listing.ts';
import type { Options } from './options.ts';
import { writeParquet } from './parquet.ts';
import { formatNamed } from './read.ts';
import { encodingOf } from './text.ts';

export interface WriteRequest {
  format: string;
  path: string;
  mode: string;
  partitionBy: string[];
  options: Options;
}

const asLines = (lines: string[], { linesep = '\n' }: Options, encoding = 'UTF-8'): Uint8Array =>
  charsetOf(encoding).encode(lines.map((line) => line + linesep).join(''));

const WRITERS: Record<string, [extension: string, (rows: Batch, schema: StructType, options: Options) => Uint8Array]> =
  {
    csv: ['csv', (rows, schema, options) => asLines(formatCsv(rows, schema, options), options, encodingOf(options))],
    json: [
      'json',
      (rows, schema, options) => asLines(rows.rows().map(jsonWriter(schema, options)), options, encodingOf(options)),
    ],
    text: [
      'txt',
      (rows, _, options) =>
        asLines(
          rows.rows().map(([text]) => (text as string | null) ?? ''),
          options,
        ),
    ],
    parquet: ['snappy.parquet', writeParquet],
  };

/** Gives the paths that it wrote. `keys` are the columns that become folders. */
const writePartition = rowAction(
  'writeFiles',
  (input, { task }, { format, path, options }: WriteRequest, { fields }: StructType, keys: number[], job: string) => {
    const all = Batch.concat(input, fields.length);
    const table = new KeyTable(keys.map((key) => fields[key].dataType));
    const groups = new Grouping(
      table.numberRows(
        keys.map((key) => all.column(key)),
        all.length,
        true,
      ),
      table.size,
    );
    const [extension, encode] = WRITERS[format];
    const isData = (_: unknown, at: number): boolean => !keys.includes(at);
    const zips = options.compression === 'gzip' && format !== 'parquet';
    // As in Spark, of the empty partitions only the first leaves a file.
    return Array.from({ length: all.length === 0 && task.partition > 0 ? 0 : table.size }, (_, group) => {
      const rows = all.pick(groups.rowsOf(group));
      const folders = keys.map((key) => {
        const value = rows.valueAt(key, 0);
        return folderName(
          fields[key].name,
          value === null ? null : formatterOf(fields[key].dataType, options.timezone ?? 'UTC', 'cast')(value),
        );
      });
      const file = `${partFile(folders.reduce(childOf, path), task.partition)}-${job}-c000.${extension}${zips ? '.gz' : ''}`;
      const bytes = encode(new Batch(rows.length, rows.slots.filter(isData)), structOf(fields.filter(isData)), options);
      task.host.files.write(file, zips ? gzipSync(bytes) : bytes);
      return file;
    });
  },
);

/** Removes the files under a path for which the test holds, and the folders that are then empty. */
function removeWhere(files: FileSystem, path: string, test: (file: string) => boolean): void {
  const isFolder = files.stat(path)?.isFolder;
  if (isFolder) for (const name of files.list(path)) removeWhere(files, childOf(path, name), test);
  if (isFolder ? files.list(path).length === 0 : files.stat(path) && test(path)) files.remove(path);
}

function checkWritable(
  frame: Frame,
  { format, path, options }: WriteRequest,
  keys: number[],
  overwrites: boolean,
): void {
  const data = frame.output.filter((_, at) => !keys.includes(at));
  const isUnfit =
    format === 'text'
      ? data.length !== 1 || data[0].type.kind !== 'string'
      : format === 'csv' && data.some(({ type }) => isNested(type));
  if (isUnfit) {
    const need =
      format === 'text'
        ? 'Text needs exactly one column, of strings.'
        : 'CSV cannot hold arrays, maps or structs. Use to_json on them, or write JSON or Parquet.';
    throw new AnalysisException('UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE', need);
  }
  if (format !== 'parquet' && !/^(none|uncompressed|gzip)$/.test(options.compression ?? 'none'))
    throw unsupported(`The compression ${options.compression}`);
  const inputs = nodesOf(frame.plan).flatMap((node) => (node.kind === 'scan' && node.source.files) || []);
  if (overwrites && inputs.some((file) => `${file}/`.startsWith(childOf(path, '')))) {
    throw new AnalysisException(
      'UNSUPPORTED_OVERWRITE.PATH',
      `Can't overwrite ${path}, which is also being read from.`,
    );
  }
}

/** Old files are removed only once the new ones are all written, so a job that fails loses nothing. */
export async function writeFiles(frame: Frame, site: Site | null, given: WriteRequest): Promise<void> {
  const { application, conf } = frame.state;
  const { files } = application.driver.host;
  const mode = given.mode.toLowerCase();
  if (!/^(append|overwrite|ignore|error|errorifexists|default)$/.test(mode))
    throw illegalArgument('INVALID_SAVE_MODE', `Unknown save mode ${mode}. Use append, overwrite, ignore or error.`);
  if (!given.path) throw illegalArgument('PATH_NOT_SPECIFIED', 'Writing needs a path.');
  const options: Options = { timezone: conf.semantics.timeZone, ...given.options };
  const request = { ...given, format: formatNamed(given.format), path: files.resolve(given.path), options };
  checkOptions('write', request.format, options, conf);
  const keys = columnsOf(frame, given.partitionBy).map(({ id }) => frame.output.findIndex((own) => own.id === id));
  checkWritable(frame, request, keys, mode === 'overwrite');
  const { path } = request;
  const existing = files.stat(path);
  if (existing && mode === 'ignore') return;
  if (existing && mode !== 'overwrite' && mode !== 'append')
    throw new AnalysisException(
      'PATH_ALREADY_EXISTS',
      `Path ${given.path} already exists. Set mode as "overwrite" to overwrite it.`,
    );
  if (existing && !existing.isFolder && mode === 'overwrite') files.remove(path);
  const job = Math.random().toString(16).slice(2);
  try {
    const node = await frame.rdd(site, 'save');
    const written = await application.runJob(node, writePartition(request, frame.schema, keys, job), {
      action: 'save',
      site,
    });
    const isDynamic =
      keys.length > 0 &&
      /^dynamic$/i.test(options.partitionoverwritemode ?? conf.get('spark.sql.sources.partitionOverwriteMode'));
    const folders = new Set(written.flat().map(parentOf));
    if (mode === 'overwrite')
      removeWhere(files, path, (file) => !file.includes(job) && (!isDynamic || folders.has(parentOf(file))));
  } catch (error) {
    removeWhere(files, path, (file) => file.includes(job));
    throw error;
  }
  files.write(childOf(path, '_SUCCESS'), new Uint8Array());
}
