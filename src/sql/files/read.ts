// Files as a source of rows. A schema that is not given is inferred at once, on the driver.
import { message } from '../../engine/events/message.ts';
import type { Site } from '../../engine/events/schema.ts';
import type { Frame } from '../api/frame.ts';
import { selection } from '../codegen/programs.ts';
import { AnalysisException } from '../errors.ts';
import { allOf } from '../expressions/build.ts';
import { attributesOf, type Attribute, type Expr } from '../expressions/expression.ts';
import { Batch } from '../operators/batch.ts';
import { scan, type Plan } from '../plan/plan.ts';
import type { Source } from '../plan/source.ts';
import type { Engine } from '../planner/execution.ts';
import { batchSource, layoutOf } from '../planner/sources.ts';
import { asNullable, field, structOf, type Field, type StructType } from '../types/data-type.ts';
import type { Value } from '../values/value.ts';
import { checkedOptions } from './check-options.ts';
import { folderValueReader, inferFolderType } from './folder-values.ts';
import { canSplit, formatNamed, hasHeader, TEXT_FORMATS } from './formats.ts';
import { inferSchema, noteSurprise } from './infer-schema.ts';
import { listDataFiles, type Listing } from './listing.ts';
import { corruptColumn, nameMatcher, type Options } from './options.ts';
import { bucketOf, packBuckets, packFiles } from './pack-files.ts';
import { scanFiles, type Piece } from './read-tasks.ts';
import { isSampled, samplerOf } from './sampling.ts';
import { bucketColumns, decidesFiles, planFileScan, pushedText } from './scan-plan.ts';
import type { Buckets } from './storage.ts';

export interface ReadRequest {
  format: string;
  paths: string[];
  schema?: StructType | null;
  /** Columns that are known to be in folders' names. */
  partitionBy?: string[];
  /** The full name of the table that the files are, and how they are in buckets. */
  table?: string;
  buckets?: Buckets;
  /** Which of the files that are found to read. */
  keeps?(path: string): boolean;
  /** For a database: the condition on the rows of each partition. */
  predicates?: string[];
  options: Options;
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
  const condition = allOf(filters.filter((filter) => decidesFiles(filter, columns)));
  if (!condition) return files;
  const folders = Batch.ofRows(
    files.map(({ constants }) => constants),
    columns.length,
  );
  return Array.from(selection(condition, columns).instantiate(0)(folders), (at) => files[at]);
}

/** The columns that folders' names hold, with each file's values for them. A given schema decides their types. */
function folderColumns(
  { files, columns, folders }: Listing,
  request: ReadRequest,
  options: Options,
): [Field, Value[]][] {
  const isSame = nameMatcher(options);
  const twin = columns.find((name, at) => columns.findIndex((other) => isSame(name, other)) < at);
  if (twin) throw new AnalysisException('COLUMN_ALREADY_EXISTS', `Folders at two depths name the column \`${twin}\`.`);
  return (request.partitionBy?.length ? request.partitionBy : columns).map((name) => {
    const at = columns.findIndex((own) => isSame(own, name));
    const written = folders.map((values) => values[at]);
    const type = request.schema?.fields.find((own) => isSame(own.name, name));
    const own = type ? { ...type, nullable: true } : field(name, inferFolderType(written, options));
    const read = folderValueReader(own, options);
    return [own, files.map(({ folderValues }) => read(folderValues[at]))];
  });
}

export function readFiles(engine: Engine, request: ReadRequest): Plan {
  const { application, conf } = engine;
  const format = formatNamed(request.format);
  const options = checkedOptions(engine, 'read', format, request.options);
  const listing = listDataFiles(application.driver.host.files, request.paths, options);
  if (request.keeps) listing.files = listing.files.filter(({ path }) => request.keeps?.(path));
  const { files: found, skipped, uncommitted } = listing;
  if (skipped) application.log.notice(message('files.passedOver', { path: skipped }));
  if (uncommitted && !request.keeps) application.log.notice(message('stream.uncommitted', { path: uncommitted }));
  noteSurprise(engine, format, found, options);
  const folders = folderColumns(listing, request, options);
  const [folderFields, isSame] = [folders.map(([own]) => own), nameMatcher(options)];
  const inFolders = ({ name }: Field): Field | undefined => folderFields.find((own) => isSame(own.name, name));
  const schema = request.schema
    ? asNullable(structOf(request.schema.fields.filter((own) => !inFolders(own))))
    : inferSchema(engine, format, found, options);
  // A column that is both in the files and in the folders has the place of the one and the values of the other.
  const output = [...new Set([...schema.fields.map((own) => inFolders(own) ?? own), ...folderFields])];
  const buckets = found.every(({ path }) => bucketOf(path) < (request.buckets?.count ?? 0))
    ? request.buckets
    : undefined;
  const source: Source = {
    name: `Scan ${format}`,
    detail: request.paths.join(', '),
    bytes: found.reduce((sum, { size }) => sum + size, 0),
    files: found.map(({ path }) => path),
    pushDown: (asked) =>
      planFileScan(
        {
          format,
          roots: request.paths.filter(Boolean).map((path) => application.driver.host.files.resolve(path)),
          table: request.table,
          buckets,
          isInFolders: (column) => folderFields.includes(output[asked.ordinals[asked.columns.indexOf(column)]]),
          longest: conf.quantity('maxMetadataStringLength'),
        },
        asked,
      ),
    define({ define }, asked) {
      const { ordinals: wanted, columns, filters } = asked;
      const isFolder = (ordinal: number): boolean => folderFields.includes(output[ordinal]);
      const [ordinals, fromFolders] = [wanted.filter((ordinal) => !isFolder(ordinal)), wanted.filter(isFolder)];
      checkNotOnlyCorrupt(
        format,
        ordinals.map((ordinal) => output[ordinal]),
        options,
      );
      const values = fromFolders.map((ordinal) => folders[folderFields.indexOf(output[ordinal])][1]);
      const kept = pruned(
        found.map(({ path, size }, at) => ({ path, size, constants: values.map((column) => column[at]) })),
        columns.filter((_, at) => isFolder(wanted[at])),
        filters,
      );
      const cores = application.settings.defaultParallelism;
      const partitions: Piece[][] =
        buckets && bucketColumns(buckets, asked)
          ? packBuckets(kept, buckets.count)
          : packFiles(kept, canSplit(format, options), cores, conf);
      const order = wanted.map((ordinal) => [...ordinals, ...fromFolders].indexOf(ordinal));
      const pushed = {
        conditions: format === 'parquet' && conf.flag('parquet.filterPushdown') ? filters.filter(pushedText) : [],
        columns: columns.filter((_, at) => !isFolder(wanted[at])),
      };
      return define(
        scanFiles(format, { schema, ordinals, options, pushed }, order),
        [],
        layoutOf(partitions.length, (partition) => partitions[partition]),
      );
    },
  };
  return scan(source, attributesOf(output));
}

/** Parses a column of lines as CSV or JSON, on the driver. */
export async function readLines(lines: Frame, site: Site | null, request: ReadRequest): Promise<Plan> {
  const format = formatNamed(request.format);
  const options = checkedOptions(lines.state, 'read', format, request.options);
  const { records, infer, parse } = TEXT_FORMATS[format];
  const texts = Array.from((await lines.rows(site, format)).column(0), (line) => (line ?? '') as string);
  const all = records(texts, options);
  const schema =
    request.schema ?? infer([all], options, isSampled(options) ? [all.filter(samplerOf(0, options))] : undefined);
  const data = hasHeader(format, options) ? all.filter((record) => record !== all[0]) : all;
  const rows = parse(data, { schema, ordinals: [...schema.fields.keys()], options });
  return scan(
    batchSource(schema.fields, Batch.concat(rows, schema.fields.length)),
    attributesOf(asNullable(schema).fields),
  );
}
