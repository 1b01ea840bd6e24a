// Making and dropping tables. A table that cannot be made leaves no trace, and the one that it would replace stays.
import { message } from '../../engine/events/message.ts';
import type { Site } from '../../engine/events/schema.ts';
import { childOf } from '../../engine/files/paths.ts';
import { errors } from '../../messages/en/errors/tables.ts';
import { sameName } from '../analyzer/environment.ts';
import { Frame } from '../api/frame.ts';
import type { SessionState } from '../api/session-state.ts';
import { AnalysisException, runtimeError } from '../errors.ts';
import { checkDistinctNames, checkWritable } from '../files/check-writable.ts';
import { formatNamed } from '../files/formats.ts';
import type { Storage } from '../files/storage.ts';
import { checkNotRead, type SaveMode } from '../files/write.ts';
import type { TableCreation } from '../parser/definitions.ts';
import type { PlanOf } from '../plan/plan.ts';
import { asNullable, structOf, type StructType } from '../types/data-type.ts';
import { columnsOfEntry } from './describe.ts';
import { alreadyExists, checkName, isTable, quoted } from './entries.ts';
import type { Identifier, Notes, Table } from './entries.ts';
import { FileSource, folderColumns, isWithin } from './file-source.ts';
import { forgetTable, refreshTable } from './freshness.ts';
import { inTurn } from './in-turn.ts';
import { insertIntoTable } from './insert.ts';
import { partitionsOnDisk } from './partitions.ts';

type Layout = Storage & Notes & { schema: StructType };

/** With a `path` option a table is external. */
function pathOf(state: SessionState, { database, name }: Identifier, { options: { path: location } }: Storage): string {
  const { catalog, files, application } = state;
  if (location === undefined) return childOf(catalog.folderOf(database), name);
  const path = catalog.locate(database, location);
  if (!files.stat(path) && files.stat(files.resolve(location)))
    application.log.notice(message('tables.relativeLocation', { location, path, meant: files.resolve(location) }));
  return path;
}

function describeTable(state: SessionState, identifier: Identifier, layout: Layout, path: string): Table {
  const { fields } = asNullable(layout.schema);
  state.catalog.database(identifier.database);
  checkName(identifier.name);
  checkDistinctNames(fields, state.conf);
  const ownName = (given: string): string => {
    const own = fields.find(({ name }) => sameName(name, given, state.namespace));
    if (own) return own.name;
    const names = fields.map(({ name }) => name).join(', ');
    const text = errors.noColumn(quoted(identifier), given, names);
    throw new AnalysisException('COLUMN_NOT_DEFINED_IN_TABLE', text);
  };
  const { buckets, options, comment, properties } = layout;
  const partitionBy = layout.partitionBy.map(ownName);
  const keys = partitionBy.flatMap((column) => fields.filter(({ name }) => name === column));
  const table: Table = {
    ...identifier,
    kind: options.path === undefined ? 'MANAGED' : 'EXTERNAL',
    path,
    schema: structOf([...fields.filter((each) => !keys.includes(each)), ...keys]),
    format: formatNamed(layout.format),
    options,
    partitionBy,
    buckets: buckets && { ...buckets, columns: buckets.columns.map(ownName), sortBy: buckets.sortBy.map(ownName) },
    comment,
    properties,
    createdAt: Date.now(),
    partitions: new Set(),
    revision: 0,
  };
  checkWritable(table.schema, table, state.conf);
  return table;
}

/** A table that will own or fill a folder must not take over files that are there. */
export function checkVacant({ files }: SessionState, table: Table): void {
  const there = files.stat(table.path);
  if (!there || (there.isFolder && files.list(table.path).length === 0)) return;
  const start = errors.folderNotEmpty(quoted(table), table.path);
  throw table.kind === 'MANAGED'
    ? runtimeError('LOCATION_ALREADY_EXISTS', errors.leftOver(start))
    : new AnalysisException('LOCATION_ALREADY_EXISTS', `${start} Choose another place, or set mode as "overwrite".`);
}

/** Without a list of columns, the files give them. */
function inferLayout(state: SessionState, creation: TableCreation, path: string): Layout {
  const { schema, partitionBy, options } = creation;
  if (schema && (partitionBy.length > 0 || options.path === undefined)) return { ...creation, schema };
  const paths = options.path === undefined || (schema && !state.files.stat(path)) ? [] : [path];
  const source = (FileSource.open(state, { ...creation, paths }) as PlanOf<'scan'>).source as FileSource;
  const found = paths.length > 0 ? folderColumns(source) : [];
  return { ...creation, schema: source.request.schema, partitionBy: found };
}

/** Makes the folder of a managed table. An external one does not know its partitions until it is told. */
function prepareFolder(state: SessionState, table: Table): void {
  if (table.kind === 'MANAGED') {
    checkVacant(state, table);
    state.files.mkdir(table.path);
  } else if (partitionsOnDisk(state.files, table).length > 0) {
    state.application.log.notice(message('tables.unknownPartitions', { table: table.name }));
  }
}

/** Fills in what the statement left to the session's settings, or to the table that it is LIKE. */
function completed(state: SessionState, creation: TableCreation): TableCreation {
  if (!creation.like) return { ...creation, format: creation.format || state.conf.defaultFormat };
  const model = state.catalog.get(creation.like);
  const { format, partitionBy, buckets, options } = isTable(model) ? model : creation;
  return {
    ...creation,
    schema: structOf(columnsOfEntry(state, model)),
    format: creation.format || format || state.conf.defaultFormat,
    options: { ...Object.fromEntries(Object.entries(options).filter(([key]) => key !== 'path')), ...creation.options },
    partitionBy,
    buckets,
  };
}

export function createTable(state: SessionState, given: TableCreation, site: Site | null): void {
  const { catalog, conf } = state;
  if (given.needsHive && conf.get('spark.sql.catalogImplementation') !== 'hive') {
    const text = errors.needsHive(given.format);
    throw new AnalysisException('NOT_SUPPORTED_COMMAND_WITHOUT_HIVE_SUPPORT', text);
  }
  const creation = completed(state, given);
  const identifier = catalog.identify(creation.name);
  const old = catalog.at(identifier);
  if (old && creation.ifExists === 'ignore') return;
  if (old) throw alreadyExists(old, errors.dropFirst());
  const path = pathOf(state, identifier, creation);
  const rows = creation.query && new Frame(state, creation.query, site);
  const layout = rows ? { ...creation, schema: rows.schema } : inferLayout(state, creation, path);
  const table = describeTable(state, identifier, layout, path);
  const fill = rows && insertIntoTable(rows, site, table, { overwrites: false, columns: 'byName' });
  catalog.put(table);
  const work = (): void | Promise<void> => {
    if (!fill) return prepareFolder(state, table);
    checkVacant(state, table);
    return fill();
  };
  inTurn(state, work, () => catalog.remove(table));
}

/** For a stream to fill. */
export function createEmptyTable(
  state: SessionState,
  parts: string[],
  layout: Storage & { schema: StructType },
): Table {
  const identifier = state.catalog.identify(parts);
  const table = describeTable(state, identifier, { ...layout, properties: {} }, pathOf(state, identifier, layout));
  prepareFolder(state, table);
  state.catalog.put(table);
  return table;
}

function checkAppend(rows: Frame, table: Table, { format, partitionBy, buckets, options }: Storage): void {
  const lower = (value: unknown): string => JSON.stringify(value ?? null).toLowerCase();
  const differences = {
    format: formatNamed(format) !== table.format && table.format,
    location: options.path && rows.state.catalog.locate(table.database, options.path) !== table.path && table.path,
    partitioning: lower(partitionBy) !== lower(table.partitionBy) && `[${table.partitionBy.join(', ')}]`,
    bucketing: lower(buckets) !== lower(table.buckets) && lower(table.buckets),
    'number of columns': rows.output.length !== table.schema.fields.length && String(table.schema.fields.length),
  };
  const [aspect, own] = Object.entries(differences).find(([, each]) => each) ?? [];
  if (!aspect) return;
  const text = `The ${aspect} of the existing table ${quoted(table)} is ${own}, which does not match the one given.`;
  throw new AnalysisException('INCOMPATIBLE_DATA_FOR_TABLE', text);
}

/** As in Spark, a temporary view of the same name plays no part. */
export async function saveAsTable(
  rows: Frame,
  site: Site | null,
  parts: string[],
  storage: Storage,
  mode: SaveMode,
): Promise<void> {
  const { state } = rows;
  const identifier = state.catalog.identify(parts);
  const old = state.catalog.at(identifier);
  if (old && mode === 'ignore') return;
  const oldTable = old && isTable(old) ? old : undefined;
  if (oldTable && mode === 'append') {
    checkAppend(rows, oldTable, storage);
    const target = { ...oldTable, options: { ...oldTable.options, ...storage.options } };
    await insertIntoTable(rows, site, target, { overwrites: false, columns: 'byName' })();
    return refreshTable(state, oldTable);
  }
  if (old && mode !== 'overwrite') throw alreadyExists(old, errors.overwrite());
  const layout = { ...storage, schema: rows.schema, properties: {} };
  const table = describeTable(state, identifier, layout, pathOf(state, identifier, storage));
  const ownedPath = oldTable?.kind === 'MANAGED' ? oldTable.path : undefined;
  if (oldTable) checkNotRead(rows, oldTable.path, 'TABLE');
  const overwrites = mode === 'overwrite' && (table.kind === 'EXTERNAL' || table.path === ownedPath);
  if (!overwrites && !(table.kind === 'EXTERNAL' && mode === 'append')) checkVacant(state, table);
  // The old table's partitions go whatever the settings say, if it owned them.
  const options = ownedPath ? { ...table.options, partitionoverwritemode: 'static' } : table.options;
  await insertIntoTable(rows, site, { ...table, options }, { overwrites, columns: 'byName' })();
  for (const partition of partitionsOnDisk(state.files, table)) table.partitions.add(partition);
  state.catalog.put(table);
  if (!oldTable) return;
  if (ownedPath && !isWithin(table.path, ownedPath)) state.files.remove(ownedPath);
  oldTable.partitions = table.partitions;
  refreshTable(state, oldTable);
}

export function dropTable(state: SessionState, table: Table): void {
  state.catalog.remove(table);
  inTurn(state, () => {
    forgetTable(state, table);
    if (table.kind === 'MANAGED') state.files.remove(table.path);
  });
}
