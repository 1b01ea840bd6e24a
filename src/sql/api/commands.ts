// Carries out a statement of SQL text. One that writes starts its job at once, and later actions wait for it.
import type { Site } from '../../engine/events/schema.ts';
import { alter } from '../catalog/alter.ts';
import { createDatabase, dropDatabase } from '../catalog/databases.ts';
import * as answers from '../catalog/describe.ts';
import { isTable, quoted } from '../catalog/entries.ts';
import { refreshEntry, refreshPath, uncacheEntry } from '../catalog/freshness.ts';
import { inTurn } from '../catalog/in-turn.ts';
import { insertInto, truncate } from '../catalog/insert.ts';
import { checkPartitioned, fixedColumns, partitionsWith } from '../catalog/partitions.ts';
import { createTable, dropTable } from '../catalog/tables.ts';
import { createView, dropView } from '../catalog/views.ts';
import { AnalysisException } from '../errors.ts';
import { attributesOf, literal } from '../expressions/expression.ts';
import { call } from '../expressions/syntax.ts';
import type { PartitionSpec } from '../parser/definitions.ts';
import type { Parameters } from '../parser/expressions.ts';
import { parseStatement, type Statement } from '../parser/statements.ts';
import { scan } from '../plan/plan.ts';
import { analyzed, query, type Query } from '../plan/query.ts';
import type { Source } from '../plan/source.ts';
import { Execution } from '../planner/execution.ts';
import { localSource } from '../planner/sources.ts';
import { BOOLEAN, field, INT, STRING } from '../types/data-type.ts';
import { Frame } from './frame.ts';
import type { SessionState } from './session-state.ts';
import { substituteVariables } from './variables.ts';

type Answer = answers.Answer;
type StatementOf<Kind> = Extract<Statement, { kind: Kind }>;

/** DROP TABLE also drops a temporary view, as in Spark, but DROP VIEW never drops a table. */
function drop(state: SessionState, { of, name, isLenient }: StatementOf<'drop'>): void {
  const entry = isLenient ? state.catalog.find(name) : state.catalog.get(name);
  if (!entry) return;
  const own = isTable(entry) ? 'TABLE' : 'VIEW';
  if (own !== of && entry.kind !== 'TEMPORARY') {
    const message = `${quoted(entry)} is a ${own.toLowerCase()}. Use DROP ${own} instead.`;
    throw new AnalysisException('WRONG_COMMAND_FOR_OBJECT_TYPE', message);
  }
  if (isTable(entry)) dropTable(state, entry);
  else dropView(state, entry);
}

function cacheTable(state: SessionState, statement: StatementOf<'cache'>, site: Site | null): void {
  const { name, isLazy } = statement;
  if (statement.query) {
    const body = { query: statement.query };
    createView(state, { kind: 'createView', name, scope: 'session', ifExists: 'error', body, properties: {} });
  }
  const frame = new Frame(state, query('table', { parts: name }), site);
  frame.cache(site);
  const { plan } = frame.derive(site, 'select', { items: [call('count', literal(1, INT))] });
  if (!isLazy) inTurn(state, async () => void (await new Execution(state, { action: 'sql', site }).rows(plan)));
}

function showPartitions(state: SessionState, name: string[], partition: PartitionSpec): Answer {
  const table = state.catalog.table(name, 'SHOW PARTITIONS');
  checkPartitioned(table);
  const fixed = fixedColumns(state, table, partition);
  return [['partition'], () => partitionsWith(table, fixed).map((each) => [each])];
}

function perform(
  statement: Exclude<Statement, { kind: 'query' }>,
  state: SessionState,
  site: Site | null,
): Answer | void {
  const { catalog, conf } = state;
  const frameOf = (node: Query): Frame => new Frame(state, node, site);
  switch (statement.kind) {
    case 'explain':
      return [['plan'], [[frameOf(statement.query).explain(statement.mode)]]];
    case 'describe':
      return answers.describeEntry(state, catalog.get(statement.name), statement.isExtended);
    case 'describeDatabase':
      return answers.describeDatabase(state, statement.name, statement.isExtended);
    case 'describeQuery':
      return answers.describeColumns(frameOf(statement.query).schema.fields);
    case 'columns':
      return [['col_name'], answers.columnsOfEntry(state, catalog.get(statement.name)).map(({ name }) => [name])];
    case 'properties':
      return [['key', 'value'], answers.propertyRows(catalog.get(statement.name))];
    case 'partitions':
      return showPartitions(state, statement.name, statement.partition);
    case 'list':
      return answers.list(state, statement);
    case 'refresh': {
      const entry = catalog.get(statement.name);
      return inTurn(state, () => refreshEntry(state, entry));
    }
    case 'refreshPath':
      return inTurn(state, () => refreshPath(state, state.files.resolve(statement.path)));
    case 'set':
      if (statement.value !== undefined) conf.set(statement.key, statement.value);
      return [['key', 'value'], [[statement.key, conf.getOption(statement.key) ?? '<undefined>']]];
    case 'reset':
      return void conf.reset(statement.key);
    case 'createTable':
      return createTable(state, statement, site);
    case 'createView':
      return createView(state, statement);
    case 'createDatabase':
      return createDatabase(state, statement);
    case 'alter':
      return alter(state, statement);
    case 'insert':
      return inTurn(state, insertInto(frameOf(statement.query), site, statement.name, statement));
    case 'truncate':
      return inTurn(state, truncate(state, statement.name, statement.partition));
    case 'drop':
      return drop(state, statement);
    case 'dropDatabase':
      return dropDatabase(state, statement.name, statement.isLenient, statement.cascades);
    case 'use':
      return void (catalog.currentDatabase = catalog.database(statement.name).name);
    case 'cache':
      return cacheTable(state, statement, site);
    case 'uncache':
      if (statement.isLenient && !catalog.find(statement.name)) return;
      return uncacheEntry(state, catalog.get(statement.name));
    case 'clearCache':
      return state.cache.clear();
  }
}

function answerFrame(state: SessionState, [names, rows]: Answer, site: Site | null): Frame {
  const fields = names.map((name) => field(name, name === 'isTemporary' ? BOOLEAN : STRING));
  const source: Source = localSource(fields, Array.isArray(rows) ? rows : []);
  if (!Array.isArray(rows)) inTurn(state, () => void Object.assign(source, localSource(fields, rows())));
  return new Frame(state, analyzed(scan(source, attributesOf(fields))), site);
}

export function runSql(state: SessionState, text: string, parameters: Parameters, site: Site | null): Frame {
  const statement = parseStatement(substituteVariables(text, state.conf), parameters);
  if (statement.kind === 'query') return new Frame(state, statement.query, site);
  return answerFrame(state, perform(statement, state, site) ?? [[], []], site);
}
