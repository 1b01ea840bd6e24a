// ALTER TABLE and ALTER VIEW, as far as Spark allows them on tables of files.
import { childOf, parentOf } from '../../engine/files/paths.ts';
import { errors } from '../../messages/en/errors/tables.ts';
import { sameName } from '../analyzer/environment.ts';
import { unresolvedColumn } from '../analyzer/names.ts';
import type { SessionState } from '../api/session-state.ts';
import { AnalysisException } from '../errors.ts';
import { attributesOf } from '../expressions/expression.ts';
import { checkDistinctNames, checkWritable } from '../files/check-writable.ts';
import type { Alteration, Change } from '../parser/alterations.ts';
import { asNullable, sameType, structOf, type Field } from '../types/data-type.ts';
import { alreadyExists, checkName, GLOBAL_VIEWS, isTable, notAView, quoted } from './entries.ts';
import type { Entry, Table, View } from './entries.ts';
import { forgetTable } from './freshness.ts';
import { inTurn } from './in-turn.ts';
import { addPartitions, dropPartitions, recoverPartitions } from './partitions.ts';
import { checkVacant } from './tables.ts';
import { createView, temporaryIdentifier } from './views.ts';

type ChangeOf<Kind> = Extract<Change, { kind: Kind }>;

const refused = (table: Table, operation: string): AnalysisException =>
  new AnalysisException('UNSUPPORTED_FEATURE.TABLE_OPERATION', errors.plainFiles(operation, quoted(table)));

/** A table that was cached stays so. `work` moves its files. */
function replaceTable(state: SessionState, old: Table, changes: Partial<Table>, work?: (table: Table) => void): void {
  const { catalog, cache } = state;
  const table = { ...old, ...changes };
  const swap = (from: Table, to: Table): void => (catalog.remove(from), catalog.put(to));
  swap(old, table);
  const finish = (): void => {
    work?.(table);
    const level = cache.levelOf(state.planOf(old));
    forgetTable(state, old);
    if (level) cache.add(state.planOf(table), level, null);
  };
  inTurn(state, finish, () => swap(table, old));
}

function rename(state: SessionState, entry: Entry, parts: string[]): void {
  const { catalog, files } = state;
  const isGlobal = entry.database === GLOBAL_VIEWS;
  const { database, name } =
    entry.kind === 'TEMPORARY' && !isGlobal
      ? temporaryIdentifier(parts, false)
      : catalog.identify(parts, entry.database);
  if (database !== entry.database)
    throw new AnalysisException('UNSUPPORTED_FEATURE.TABLE_OPERATION', 'RENAME cannot move to another database.');
  const taken = catalog.at({ database, name });
  if (taken) throw alreadyExists(taken, 'Choose another name.');
  if (entry.kind !== 'TEMPORARY') checkName(name);
  if (!isTable(entry)) {
    catalog.remove(entry);
    return catalog.put({ ...entry, name });
  }
  if (entry.kind === 'EXTERNAL') return replaceTable(state, entry, { name });
  replaceTable(state, entry, { name, path: childOf(catalog.folderOf(database), name) }, (table) => {
    checkVacant(state, table);
    files.remove(table.path);
    files.mkdir(parentOf(table.path));
    if (files.stat(entry.path)) files.rename(entry.path, table.path);
  });
}

function addColumns(state: SessionState, table: Table, added: Field[]): void {
  const { fields } = table.schema;
  const schema = asNullable(structOf(fields.toSpliced(fields.length - table.partitionBy.length, 0, ...added)));
  checkDistinctNames(schema.fields, state.conf);
  checkWritable(schema, table, state.conf);
  replaceTable(state, table, { schema });
}

/** Only the comment can change. */
function changeColumn(state: SessionState, table: Table, change: ChangeOf<'changeColumn'>): void {
  const { fields } = table.schema;
  const at = fields.findIndex(({ name }) => sameName(name, change.column, state.namespace));
  if (at < 0) throw unresolvedColumn([change.column], attributesOf(fields));
  const { name, dataType, metadata } = fields[at];
  if (!sameName(change.name ?? name, name, state.namespace)) throw refused(table, 'RENAME COLUMN');
  if (!sameType(change.type ?? dataType, dataType)) {
    const message = errors.fixedType(name, quoted(table));
    throw new AnalysisException('NOT_SUPPORTED_CHANGE_COLUMN', message);
  }
  if (change.comment === undefined) return;
  const commented = { ...fields[at], metadata: { ...metadata, comment: change.comment } };
  replaceTable(state, table, { schema: structOf(fields.with(at, commented)) });
}

function changeProperties(entry: Entry, { set, unset }: ChangeOf<'properties'>): void {
  const { comment = entry.comment, ...others } = set;
  entry.comment = unset.includes('comment') ? undefined : comment;
  const all = Object.entries({ ...entry.properties, ...others });
  entry.properties = Object.fromEntries(all.filter(([key]) => !unset.includes(key)));
}

function redefine(state: SessionState, view: View, { query }: ChangeOf<'query'>): void {
  const { kind, database, name, comment, properties } = view;
  const scope = kind === 'VIEW' ? 'stored' : database ? 'global' : 'session';
  const parts = kind === 'VIEW' ? [database, name] : [name];
  createView(state, {
    kind: 'createView',
    name: parts,
    scope,
    ifExists: 'replace',
    body: { query },
    comment,
    properties,
  });
}

export function alter(state: SessionState, { name, of, change }: Alteration): void {
  const entry = state.catalog.get(name);
  if (isTable(entry) && (of === 'VIEW' || change.kind === 'query')) throw notAView(entry, 'ALTER VIEW');
  if (change.kind === 'rename') return rename(state, entry, change.to);
  if (change.kind === 'query') return redefine(state, entry as View, change);
  if (change.kind === 'properties' && of === 'VIEW') return changeProperties(entry, change);
  const table = state.catalog.table(name, 'ALTER TABLE');
  switch (change.kind) {
    case 'properties':
      return changeProperties(table, change);
    case 'addColumns':
      return addColumns(state, table, change.fields);
    case 'changeColumn':
      return changeColumn(state, table, change);
    case 'location':
      return replaceTable(state, table, { path: state.catalog.locate(table.database, change.location) });
    case 'addPartitions':
      return inTurn(state, () => addPartitions(state, table, change.specs, change.isLenient));
    case 'dropPartitions':
      return inTurn(state, () => dropPartitions(state, table, change.specs, change.isLenient));
    case 'recoverPartitions':
      return inTurn(state, () => recoverPartitions(state, table));
    case 'refused':
      throw refused(table, change.operation);
  }
}
