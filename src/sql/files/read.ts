// Files as a source of rows. A schema that is not given is inferred at once, on the driver.
import type { Site } from '../../engine/events/schema.ts';
import type { RunningTask } from '../../engine/executor/running-task.ts';
import { decodeText, readSplit, readWholeFile } from '../../engine/files/read-text.ts';
import type { FileSystem } from '../../engine/files/file-system.ts';
import { globToRegExp } from '../../engine/files/glob.ts';
import { baseName } from '../../engine/files/paths.ts';
import type { FileSplit } from '../../engine/files/splits.ts';
import type { Frame } from '../api/frame.ts';
import { selection } from '../codegen/programs.ts';
import { AnalysisException, unsupported } from '../errors.ts';
import { allOf } from '../expressions/build.ts';
import { attributesOf, type Attribute, type Expr } from '../expressions/expression.ts';
import { readsOnly } from '../expressions/traverse.ts';
import { isVolatile } from '../codegen/evaluate.ts';
import { Batch } from '../operators/batch.ts';
import { decodeRows, encodeRows, operator, type Rows } from '../operators/operator.ts';
import { scan, type Plan } from '../plan/plan.ts';
import type { Source } from '../plan/source.ts';
import type { Engine } from '../planner/execution.ts';
import { batchSource, layoutOf } from '../planner/sources.ts';
import { asNullable, field, STRING, structOf, type Field, type StructType } from '../types/data-type.ts';
import { utf8 } from '../values/format.ts';
import type { Value } from '../values/value.ts';
import { checkOptions } from './check-options.ts';
import { inferType } from './csv-cells.ts';
import { csvRecords, cutCsv } from './csv-fields.ts';
import { inferCsvSchema, parseCsv } from './csv.ts';
import { inferJsonSchema } from './json-schema.ts';
import { jsonRecords, parseJson } from './json.ts';
import { listDataFiles, packFiles, type DataFile } from './listing.ts';
import { corruptColumn, isSet, textReader, type Options, type Reading } from './options.ts';
import { parquetSchemaOf, readParquet } from './parquet.ts';
import { csvSurprise, jsonSurprise } from './surprises.ts';
import { decodeAs, encodingOf, isByLine, linesOf } from './text.ts';

export interface ReadRequest {
  format: string;
  paths: string[];
  schema?: StructType | null;
  /** Columns that are known to be in folders' names. */
  partitionBy?: string[];
  options: Options;
}

interface TextFormat {
  cut(text: string, options: Options): string[];
  /** Those of the pieces of text that are records. */
  records(pieces: string[], options: Options): string[];
  surprise?(records: string[], options: Options): string | undefined;
  infer(files: Iterable<string[]>, options: Options): StructType;
  parse(records: string[], reading: Reading): Rows;
}

const cutLines = (text: string, options: Options): string[] => (isByLine(options) ? linesOf(text, options) : [text]);

const TEXT_FORMATS: Record<string, TextFormat> = {
  csv: { cut: cutCsv, records: csvRecords, surprise: csvSurprise, infer: inferCsvSchema, parse: parseCsv },
  json: { cut: cutLines, records: jsonRecords, surprise: jsonSurprise, infer: inferJsonSchema, parse: parseJson },
  text: {
    cut: cutLines,
    records: (lines) => lines,
    infer: () => structOf([field('value', STRING)]),
    parse: (records, { ordinals }) => [
      new Batch(
        records.length,
        ordinals.map(() => records),
      ),
    ],
  },
};

export function formatNamed(given: string): string {
  const name = given.toLowerCase().replace(/.*\./, '');
  if (name === 'parquet' || Object.hasOwn(TEXT_FORMATS, name)) return name;
  throw unsupported(`The format ${given} (there are csv, json, parquet and text)`);
}

const PART_LENGTH = 2 ** 17;
/** Enough of a file to see how it is laid out. */
const HEAD_BYTES = 2 ** 16;

function recordsOf(format: string, text: string, options: Options): string[] {
  const { cut, records } = TEXT_FORMATS[format];
  return records(cut(text, options), options);
}

const hasHeader = (format: string, options: Options): boolean => format === 'csv' && isSet(options, 'header');
/** Whether any line end is the end of a record. */
const isPlain = (options: Options): boolean => isByLine(options) && options.linesep === undefined;

/** `constants` are the values of the wanted columns that come from folders' names. Parquet arrives as `decoded`. */
type Piece = FileSplit & { constants: Value[]; decoded?: Uint8Array };

/** Cuts text after line ends. The strings made from one part are garbage before the next, which is cheap to collect. */
function* partsOf(text: string): Iterable<string> {
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = text.indexOf('\n', start + PART_LENGTH) + 1 || text.length;
    yield text.slice(start, end);
  }
}

function* parsePiece(piece: Piece, task: RunningTask, format: string, reading: Reading): Rows {
  const [{ options }, { path }, { files }] = [reading, piece, task.host];
  const bytes = isSet(options, 'wholetext') ? readWholeFile(files, path) : readSplit(files, piece);
  const encoding = format !== 'text' && encodingOf(options);
  const text = encoding ? decodeAs(encoding, bytes, options) : decodeText(bytes, path, task);
  let isTold = options.mode !== undefined || piece.start > 0;
  const onNulled = (record: string): void => {
    if (isTold) return;
    isTold = true;
    const start = JSON.stringify(record.slice(0, 100));
    task.printer.notice(
      `${path} has records that do not fit the schema, such as ${start}. Spark gives NULL for what it cannot read.`,
    );
  };
  let skips = piece.start === 0 && hasHeader(format, options);
  for (const part of isPlain(options) ? partsOf(text) : [text]) {
    const records = recordsOf(format, part, options);
    if (skips) skips = records.shift() === undefined;
    yield* TEXT_FORMATS[format].parse(records, { ...reading, onNulled });
  }
}

const scanFiles = operator('scanFiles', function* ({ split, task }, format: string, reading: Reading) {
  for (const piece of split as Piece[]) {
    for (const { length, slots } of piece.decoded
      ? decodeRows(piece.decoded).inSlices()
      : parsePiece(piece, task, format, reading)) {
      yield new Batch(length, [...slots, ...piece.constants.map((value) => new Array<Value>(length).fill(value))]);
    }
  }
});

/** The records that start in a file's first `most` bytes. */
function firstRecords(files: FileSystem, file: DataFile, most: number, format: string, options: Options): string[] {
  const [bytes, encoding] = [
    readSplit(files, { ...file, start: 0, end: Math.min(most, file.size) }),
    encodingOf(options),
  ];
  return recordsOf(format, encoding ? decodeAs(encoding, bytes, options) : utf8.decoder.decode(bytes), options);
}

function noteSurprise({ application }: Engine, format: string, [file]: DataFile[], options: Options): void {
  const { surprise } = TEXT_FORMATS[format] ?? {};
  if (!file || !surprise) return;
  const { files } = application.driver.host;
  const records = firstRecords(files, file, HEAD_BYTES, format, options).slice(0, 1000);
  const cause = records[0]?.includes('\0')
    ? 'looks like UTF-16. Save it as UTF-8, or use the options encoding=UTF-16 and multiLine=true.'
    : surprise(records, options);
  if (cause) application.log.notice(`${file.path} ${cause}`);
}

function inferSchema({ application }: Engine, format: string, found: DataFile[], options: Options): StructType {
  const { files } = application.driver.host;
  if (found.length === 0 && format !== 'text')
    throw new AnalysisException(
      'UNABLE_TO_INFER_SCHEMA',
      `There is no file to infer a ${format} schema from. Give a schema.`,
    );
  if (format === 'parquet') return parquetSchemaOf(files.read(found[0].path), found[0].path);
  const most = format === 'csv' && !isSet(options, 'inferschema') ? HEAD_BYTES : Infinity;
  function* records(): Iterable<string[]> {
    for (const file of found) yield firstRecords(files, file, most, format, options);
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
  const [format, options] = [formatNamed(request.format), { timezone: conf.semantics.timeZone, ...request.options }];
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
  const canSplit = format !== 'parquet' && isPlain(options) && !encodingOf(options);
  const source: Source = {
    name: `Scan ${format}`,
    detail: request.paths.join(', '),
    bytes: found.reduce((sum, { size }) => sum + size, 0),
    files: found.map(({ path }) => path),
    async define({ define }, { ordinals: wanted, columns, filters }) {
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
      for (const piece of format === 'parquet' ? partitions.flat() : []) {
        const rows = await readParquet(files.read(piece.path), piece.path, fields);
        piece.decoded = encodeRows(Batch.ofRows(rows, ordinals.length));
      }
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
    { timezone: lines.state.conf.semantics.timeZone, ...request.options },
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
