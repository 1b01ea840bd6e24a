// Changes the rows of a table. Each function checks at once, and gives the write for its caller to start in its turn.
import type { Site } from '../../engine/events/schema.ts';
import { commitFiles, type Save } from '../../engine/files/commit.ts';
import { childOf } from '../../engine/files/paths.ts';
import type { StagedFile } from '../../engine/files/staging.ts';
import { errors } from '../../messages/en/errors/tables.ts';
import { castTo } from '../analyzer/calls.ts';
import { sameName } from '../analyzer/environment.ts';
import { unresolvedColumn } from '../analyzer/names.ts';
import { storedIn } from '../analyzer/text-lengths.ts';
import type { Frame } from '../api/frame.ts';
import { inOrderOf } from '../api/reshape-by-name.ts';
import type { SessionState } from '../api/session-state.ts';
import { AnalysisException } from '../errors.ts';
import { attributesOf, literal, type Expr } from '../expressions/expression.ts';
import { convert, named } from '../expressions/syntax.ts';
import { checkDistinctNames, checkWritable } from '../files/check-writable.ts';
import { checkNotRead, commitRows, isDynamicOverwrite, partitionsOf } from '../files/write.ts';
import type { PartitionSpec } from '../parser/definitions.ts';
import { canAssign, canUpCast } from '../types/assignment.ts';
import type { Field } from '../types/data-type.ts';
import { sqlName } from '../types/type-text.ts';
import { isTable, quoted, type Table, type View } from './entries.ts';
import { FileSource, folderColumns } from './file-source.ts';
import { refreshEntry, refreshTable } from './freshness.ts';
import { checkPartitioned, fixedColumns, noSuchPartition, partitionsOnDisk, partitionsWith } from './partitions.ts';

export type Write = () => Promise<void>;

export interface Insertion {
  overwrites: boolean;
  /** The table's columns that the rows' go into, in order. By default, all to which `partition` gives no value. */
  columns?: string[] | 'byName';
  partition?: PartitionSpec;
}

function assigned({ conf }: SessionState, value: Expr, { name, dataType }: Field, table: Table): Expr {
  const policy = conf.get('spark.sql.storeAssignmentPolicy', 'ANSI').toUpperCase();
  if (policy === 'LEGACY' || (policy === 'STRICT' ? canUpCast : canAssign)(value.type, dataType))
    return castTo(value, dataType, { ...conf.semantics, ansi: policy !== 'LEGACY' });
  const message = errors.unsafeStore(sqlName(value.type), sqlName(dataType), name, quoted(table));
  throw new AnalysisException('INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST', message);
}

/** The rows with the table's columns, in its order and of its types. A column that is given nothing is NULL. */
function fitted(rows: Frame, site: Site | null, table: Table, { columns, partition = [] }: Insertion): Frame {
  const { state, output } = rows;
  const { namespace } = state;
  const values = new Map(fixedColumns(state, table, partition).map(({ name, value }) => [name, value]));
  const open = table.schema.fields.filter(({ name }) => !values.has(name));
  const names = Array.isArray(columns) ? columns : (columns ? output : open).map(({ name }) => name);
  const targets = names.map((name) => {
    const target = open.find((own) => sameName(own.name, name, namespace));
    if (!target) throw unresolvedColumn([name], attributesOf(open));
    return target;
  });
  checkDistinctNames(targets, state.conf);
  if (targets.length !== output.length) {
    throw new AnalysisException(
      `INSERT_COLUMN_ARITY_MISMATCH.${output.length > targets.length ? 'TOO_MANY' : 'NOT_ENOUGH'}_DATA_COLUMNS`,
      errors.wrongWidth(output.length, quoted(table), targets.length, names.join(', ')),
    );
  }
  const ordered = columns === 'byName' ? inOrderOf(rows, site, targets) : rows;
  targets.forEach((target, at) =>
    values.set(target.name, storedIn(target, assigned(state, ordered.output[at], target, table))),
  );
  // The last cast gives the fields of structs the table's names, by which they are read back.
  const items = table.schema.fields.map(({ name, dataType }) =>
    named(convert(values.get(name) ?? literal(null, dataType), dataType), name),
  );
  return ordered.derive(site, 'select', { items });
}

export function insertIntoTable(rows: Frame, site: Site | null, table: Table, insertion: Insertion): Write {
  const { state } = rows;
  const { overwrites, partition = [] } = insertion;
  const frame = fitted(rows, site, table, insertion);
  const fixed = fixedColumns(state, table, partition);
  const isDynamic = fixed.length < table.partitionBy.length && isDynamicOverwrite(table, state.conf);
  checkWritable(frame.schema, table, state.conf);
  if (overwrites && !isDynamic) checkNotRead(frame, table.path, 'TABLE');
  return async () => {
    const emptied = overwrites && !isDynamic ? partitionsWith(table, fixed) : [];
    const replaces = (written: readonly StagedFile[]): string[] =>
      overwrites ? [...emptied, ...partitionsOf(written)].map((each) => childOf(table.path, each)) : [];
    const mode = overwrites && !isDynamic && fixed.length === 0 ? 'overwrite' : 'append';
    const written = await commitRows(frame, site, table, { folder: table.path, mode, replaces });
    for (const each of emptied) table.partitions.delete(each);
    for (const each of partitionsOf(written)) table.partitions.add(each);
    refreshTable(state, table);
  };
}

/** A temporary view that is nothing but the files of one path takes rows as a table over them would. */
function tableBehind(state: SessionState, view: View): Table | undefined {
  const { plan, reads } = view.definition;
  if (reads || plan.kind !== 'scan' || !(plan.source instanceof FileSource)) return undefined;
  const { request, roots } = plan.source;
  if (roots.length !== 1 || !state.files.stat(roots[0])?.isFolder) return undefined;
  const storage = { ...request, path: roots[0], partitionBy: folderColumns(plan.source) };
  const table: Table = { ...view, ...storage, kind: 'EXTERNAL', createdAt: 0, partitions: new Set(), revision: 0 };
  return { ...table, partitions: new Set(partitionsOnDisk(state.files, table)) };
}

export function insertInto(rows: Frame, site: Site | null, parts: string[], insertion: Insertion): Write {
  const { state } = rows;
  const entry = state.catalog.get(parts);
  if (isTable(entry)) return insertIntoTable(rows, site, entry, insertion);
  const write = insertIntoTable(
    rows,
    site,
    tableBehind(state, entry) ?? state.catalog.table(parts, 'INSERT'),
    insertion,
  );
  return () => write().then(() => refreshEntry(state, entry));
}

/** The partitions stay, without their files. */
export function truncate(state: SessionState, parts: string[], partition: PartitionSpec): Write {
  const table = state.catalog.table(parts, 'TRUNCATE TABLE');
  if (table.kind === 'EXTERNAL') {
    const message = errors.externalTable(quoted(table));
    throw new AnalysisException('UNSUPPORTED_FEATURE.TABLE_OPERATION', message);
  }
  if (partition.length > 0) checkPartitioned(table);
  const fixed = fixedColumns(state, table, partition);
  return async () => {
    const emptied = partitionsWith(table, fixed).map((each) => childOf(table.path, each));
    if (fixed.length > 0 && fixed.length === table.partitionBy.length && emptied.length === 0)
      throw noSuchPartition(table, fixed);
    const save: Save = { folder: table.path, mode: fixed.length > 0 ? 'append' : 'overwrite', replaces: () => emptied };
    await commitFiles(state.application.driver.host, save, async () => []);
    refreshTable(state, table);
  };
}
