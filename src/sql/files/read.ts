// Files as a source of rows. A schema that is not given is inferred at once, on the driver.
import { message } from '../../engine/events/message.ts';
import type { Site } from '../../engine/events/schema.ts';
import type { FileSystem } from '../../engine/files/file-system.ts';
import { globToRegExp } from '../../engine/files/glob.ts';
import { baseName } from '../../engine/files/paths.ts';
import { readSplit } from '../../engine/files/read-text.ts';
import type { Frame } from '../api/frame.ts';
import { isVolatile } from '../codegen/evaluate.ts';
import { selection } from '../codegen/programs.ts';
import { AnalysisException } from '../errors.ts';
import { allOf } from '../expressions/build.ts';
import { attributesOf, type Attribute, type Expr } from '../expressions/expression.ts';
import { readsOnly } from '../expressions/traverse.ts';
import { Batch } from '../operators/batch.ts';
import { scan, type Plan } from '../plan/plan.ts';
import type { Source } from '../plan/source.ts';
import type { Engine } from '../planner/execution.ts';
import { batchSource, layoutOf } from '../planner/sources.ts';
import { asNullable, field, structOf, type Field, type StructType } from '../types/data-type.ts';
import { utf8 } from '../values/format.ts';
import type { Value } from '../values/value.ts';
import { checkOptions } from './check-options.ts';
import { inferType } from './csv-cells.ts';
import { formatNamed, hasHeader, isPlain, recordsOf, TEXT_FORMATS } from './formats.ts';
import { listDataFiles, packFiles, type DataFile } from './listing.ts';
import { corruptColumn, isSet, sessionOptions, textReader, type Options } from './options.ts';
import { parquetSchemaOf } from './parquet-read.ts';
import { scanFiles, type Piece } from './read-tasks.ts';
import { decodeAs, encodingOf } from './text.ts';

export interface ReadRequest {
  format: string;
  paths: string[];
  schema?: StructType | null;
  /** Columns that are known to be in folders' names. */
  partitionBy?: string[];
  options: Options;
}

/** Enough of a file to see how it is laid out. */
const HEAD_BYTES = 2 ** 16;

/** The records that start in a file's first `most` bytes, some at a time. */
function* firstRecords(
  files: FileSystem,
  file: DataFile,
  most: number,
  format: string,
  options: Options,
): Iterable<string[]> {
  const [bytes, encoding] = [
    readSplit(files, { ...file, start: 0, end: Math.min(most, file.size) }),
    encodingOf(options),
  ];
  yield* recordsOf(format, encoding ? decodeAs(encoding, bytes, options) : utf8.decoder.decode(bytes), options);
}

function noteSurprise({ application }: Engine, format: string, [file]: DataFile[], options: Options): void {
  const { surprise } = TEXT_FORMATS[format] ?? {};
  if (!file || !surprise) return;
  const { files } = application.driver.host;
  const records = [...firstRecords(files, file, HEAD_BYTES, format, options)].flat().slice(0, 1000);
  const cause = records[0]?.includes('\0')
    ? message('files.utf16', { path: file.path })
    : surprise(file.path, records, options);
  if (cause) application.log.notice(cause);
}

function inferSchema({ application }: Engine, format: string, found: DataFile[], options: Options): StructType {
  const { files } = application.driver.host;
  if (found.length === 0 && format !== 'text')
    throw new AnalysisException(
      'UNABLE_TO_INFER_SCHEMA',
      `There is no file to infer a ${format} schema from. Give a schema.`,
    );
  if (format === 'parquet') return parquetSchemaOf(files, found[0]);
  const most = format === 'csv' && !isSet(options, 'inferschema') ? HEAD_BYTES : Infinity;
  function* records(): Iterable<string[]> {
    for (const file of found) yield* firstRecords(files, file, most, format, options);
  }
  return TEXT_FORMATS[format].infer(records(), options);
}

/** Whether a record is malformed depends on the columns that are read, so Spark will not read that column alone. */
function checkNotOnlyCorrupt(format: string, [only, ...others]: Field[], options: Options): void {
  if (others.length > 0 || only?.name !== corruptColumn(options) || (format !== 'csv' && format !== 'json')) return;
  throw new AnalysisException(
    'UNSUPPORTED_FEATURE.QUERY_ONLY_CORRUPT_RECORD_COLUMN',
    `A query on raw ${format} files cannot read only the column ${only.name}. Cache the DataFrame first. If it has no other column, no record could be read: JSON that spans lines needs the option multiLine=true.`,
  );
}

/** Leaves out the files whose folders' values fail a filter. */
function pruned<File extends { constants: Value[] }>(files: File[], columns: Attribute[], filters: Expr[]): File[] {
  const end = filters.findIndex((filter) => isVolatile(filter) || !readsOnly(filter, columns));
  const condition = allOf(filters.slice(0, end < 0 ? undefined : end));
  if (!condition) return files;
  const folders = Batch.ofRows(
    files.map(({ constants }) => constants),
    columns.length,
  );
  return Array.from(selection(condition, columns).instantiate(0)(folders), (at) => files[at]);
}

export function readFiles(engine: Engine, request: ReadRequest): Plan {
  const { application, conf } = engine;
  const { files } = application.driver.host;
  const [format, options] = [formatNamed(request.format), { ...sessionOptions(conf.semantics), ...request.options }];
  checkOptions('read', format, options, conf);
  const glob = request.options.pathglobfilter && globToRegExp(request.options.pathglobfilter);
  const found = listDataFiles(files, request.paths, isSet(options, 'recursivefilelookup')).filter(
    ({ path }) => !glob || glob.test(baseName(path)),
  );
  noteSurprise(engine, format, found, options);
  const whole = request.schema ? asNullable(request.schema) : inferSchema(engine, format, found, options);
  const folderFields = [
    ...new Set([...(request.partitionBy ?? []), ...found.flatMap(({ folderValues }) => Object.keys(folderValues))]),
  ].map(
    (name): Field =>
      request.schema?.fields.find((own) => own.name === name) ??
      field(
        name,
        inferType(
          found.map(({ folderValues }) => folderValues[name] ?? ''),
          options,
        ),
      ),
  );
  const schema = structOf(whole.fields.filter(({ name }) => !folderFields.some((each) => each.name === name)));
  const canSplit = format === 'parquet' || (isPlain(options) && !encodingOf(options));
  const source: Source = {
    name: `Scan ${format}`,
    detail: request.paths.join(', '),
    bytes: found.reduce((sum, { size }) => sum + size, 0),
    files: found.map(({ path }) => path),
    define({ define }, { ordinals: wanted, columns, filters }) {
      const ordinals = wanted.filter((ordinal) => ordinal < schema.fields.length);
      const fields = ordinals.map((ordinal) => schema.fields[ordinal]);
      checkNotOnlyCorrupt(format, fields, options);
      const fromFolders = columns.slice(ordinals.length);
      const valuesOf = ({ folderValues }: DataFile): Value[] =>
        fromFolders.map(({ name, type }) =>
          folderValues[name] == null ? null : textReader(type, options)(folderValues[name]),
        );
      const kept = pruned(
        found.map((file) => ({ path: file.path, size: file.size, constants: valuesOf(file) })),
        fromFolders,
        filters,
      );
      const partitions: Piece[][] = packFiles(kept, canSplit, application.settings.defaultParallelism, conf);
      return define(
        scanFiles(format, { schema, ordinals, options }),
        [],
        layoutOf(partitions.length, (partition) => partitions[partition]),
      );
    },
  };
  return scan(source, attributesOf([...schema.fields, ...folderFields]));
}

/** Parses a column of lines as CSV or JSON, on the driver. */
export async function readLines(lines: Frame, site: Site | null, request: ReadRequest): Promise<Plan> {
  const [format, options] = [
    formatNamed(request.format),
    { ...sessionOptions(lines.state.conf.semantics), ...request.options },
  ];
  checkOptions('read', format, options, lines.state.conf);
  const { records, infer, parse } = TEXT_FORMATS[format];
  const texts = Array.from((await lines.rows(site, format)).column(0), (line) => (line ?? '') as string);
  const all = records(texts, options);
  const schema = request.schema ?? infer([all], options);
  const data = hasHeader(format, options) ? all.filter((record) => record !== all[0]) : all;
  const rows = parse(data, { schema, ordinals: [...schema.fields.keys()], options });
  return scan(
    batchSource(schema.fields, Batch.concat(rows, schema.fields.length)),
    attributesOf(asNullable(schema).fields),
  );
}
