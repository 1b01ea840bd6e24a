// Files as a source of rows. A schema that is not given is inferred at once, on the driver.
import type { Site } from '../../engine/events/schema.ts';
import type { RunningTask } from '../../engine/executor/running-task.ts';
import { decodeText, readSplit, splitLines } from '../../engine/files/read-text.ts';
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
import { csvRecords, inferCsvSchema, inferType, parseCsv } from './csv.ts';
import { inferJsonSchema, jsonRecords, parseJson } from './json.ts';
import { listDataFiles, packFiles, type DataFile } from './listing.ts';
import { checkOptions, isSet, textReader, type Options, type Reading } from './options.ts';
import { parquetSchemaOf, readParquet } from './parquet.ts';

export interface ReadRequest {
  format: string;
  paths: string[];
  schema?: StructType | null;
  /** Columns that are known to be in folders' names. */
  partitionBy?: string[];
  options: Options;
}

interface TextFormat {
  records(text: string, options: Options): string[];
  infer(files: Iterable<string[]>, options: Options, notice: (cause: string) => void): StructType;
  parse(records: string[], reading: Reading): Rows;
}

const TEXT_FORMATS: Record<string, TextFormat> = {
  csv: { records: csvRecords, infer: inferCsvSchema, parse: parseCsv },
  json: { records: jsonRecords, infer: inferJsonSchema, parse: parseJson },
  text: {
    records: (text, options) => (isSet(options, 'wholetext') ? [text] : splitLines(text)),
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

const isByLine = (options: Options): boolean => !isSet(options, 'multiline') && !isSet(options, 'wholetext');
const encodingOf = (options: Options): string | undefined => options.encoding ?? options.charset;

function recordsOf(format: string, text: string, options: Options, isFileStart: boolean): string[] {
  const records = TEXT_FORMATS[format].records(text, options);
  if (format === 'csv' && isFileStart && isSet(options, 'header')) records.shift();
  return records;
}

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
  const { options } = reading;
  const [bytes, encoding] = [readSplit(task.host.files, piece), encodingOf(options)];
  const text = encoding ? new TextDecoder(encoding).decode(bytes) : decodeText(bytes, piece.path, task);
  let isFileStart = piece.start === 0;
  for (const part of isByLine(options) ? partsOf(text) : [text]) {
    yield* TEXT_FORMATS[format].parse(recordsOf(format, part, options, isFileStart), reading);
    isFileStart = false;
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

function inferSchema({ application }: Engine, format: string, found: DataFile[], options: Options): StructType {
  const { files } = application.driver.host;
  if (found.length === 0 && format !== 'text')
    throw new AnalysisException(
      'UNABLE_TO_INFER_SCHEMA',
      `There is no file to infer a ${format} schema from. Give a schema.`,
    );
  if (format === 'parquet') return parquetSchemaOf(files.read(found[0].path), found[0].path);
  // A header needs only the start of a file.
  const most = format === 'csv' && !isSet(options, 'inferschema') ? 2 ** 16 : Infinity;
  const decoder = encodingOf(options) ? new TextDecoder(encodingOf(options)) : utf8.decoder;
  function* records(): Iterable<string[]> {
    for (const file of found)
      yield TEXT_FORMATS[format].records(
        decoder.decode(readSplit(files, { ...file, start: 0, end: Math.min(most, file.size) })),
        options,
      );
  }
  return TEXT_FORMATS[format].infer(records(), options, (cause) => application.log.notice(`${found[0].path} ${cause}`));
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
  checkOptions(options);
  const found = listDataFiles(files, request.paths, isSet(options, 'recursivefilelookup'));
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
  const canSplit = format !== 'parquet' && isByLine(options) && !encodingOf(options);
  const source: Source = {
    name: `Scan ${format}`,
    detail: request.paths.join(', '),
    bytes: found.reduce((sum, { size }) => sum + size, 0),
    files: found.map(({ path }) => path),
    async define({ define }, { ordinals: wanted, columns, filters }) {
      const ordinals = wanted.filter((ordinal) => ordinal < schema.fields.length);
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
        const rows = await readParquet(
          files.read(piece.path),
          piece.path,
          ordinals.map((ordinal) => schema.fields[ordinal]),
        );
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
  const text = (await lines.rows(site, format)).column(0).join('\n');
  const { records, infer, parse } = TEXT_FORMATS[format];
  const schema = request.schema ?? infer([records(text, options)], options, () => {});
  const rows = parse(recordsOf(format, text, options, true), { schema, ordinals: [...schema.fields.keys()], options });
  return scan(
    batchSource(schema.fields, Batch.concat(rows, schema.fields.length)),
    attributesOf(asNullable(schema).fields),
  );
}
