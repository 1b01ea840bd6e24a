// Carries out a statement of SQL text. One that writes starts its job at once, and later actions wait for it.
import type { Site } from '../../engine/events/schema.ts';
import { Backlog } from '../../rdd/plan/backlog.ts';
import { AnalysisException } from '../errors.ts';
import { attributesOf } from '../expressions/expression.ts';
import { readFiles } from '../files/read.ts';
import { functionNames } from '../functions/registry.ts';
import type { Parameters } from '../parser/expressions.ts';
import { parseStatement, type Creation, type Statement } from '../parser/statements.ts';
import { scan } from '../plan/plan.ts';
import { analyzed, query, type Query } from '../plan/query.ts';
import { localSource } from '../planner/sources.ts';
import { BOOLEAN, field, STRING, type Field } from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import { quoteRegex } from '../values/java-regex.ts';
import type { Value } from '../values/value.ts';
import { Frame } from './frame.ts';
import type { SessionState } from './session-state.ts';
import { substituteVariables } from './variables.ts';

type Answer = [names: string[], rows: Value[][]];

const localFrame = (state: SessionState, fields: Field[], rows: Value[][], site: Site | null): Frame =>
  new Frame(state, analyzed(scan(localSource(fields, rows), attributesOf(fields))), site);

function create(creation: Creation, state: SessionState, site: Site | null): void {
  const { name, scope, ifExists, schema, partitionBy, format = state.conf.defaultFormat } = creation;
  const { catalog } = state;
  if (ifExists === 'ignore' && catalog.find(name)) return;
  const options = Object.fromEntries(
    Object.entries(creation.options).map(([key, value]) => [key.toLowerCase(), value]),
  );
  const frame = (): Frame =>
    new Frame(
      state,
      creation.query ?? analyzed(readFiles(state, { format, schema, options, paths: [options.path ?? ''] })),
      site,
    );
  const replaces = ifExists === 'replace';
  if (scope !== 'table')
    return catalog.createView((scope === 'global' ? 'global_temp.' : '') + name.join('.'), frame().plan, replaces);
  const rows = creation.query && frame();
  catalog.createTable(name, rows?.schema ?? schema ?? frame().schema, { format, options, partitionBy }, replaces);
  if (rows)
    Backlog.of(state.application).add(() =>
      catalog.insert(
        name,
        rows,
        site,
        replaces,
        rows.output.map((column) => column.name),
      ),
    );
}

function changeDatabase(
  { action, name, isLenient, cascades }: Extract<Statement, { kind: 'database' }>,
  { catalog }: SessionState,
): void {
  const key = name.toLowerCase();
  if (action === 'use') catalog.currentDatabase = catalog.checkDatabase(name);
  else if (action === 'create') {
    if (!isLenient && catalog.databases.has(key))
      throw new AnalysisException('SCHEMA_ALREADY_EXISTS', `The database \`${name}\` already exists.`);
    catalog.databases.add(key);
  } else {
    const tables = catalog.list(name).filter(([, , isTemporary]) => !isTemporary);
    if (tables.length > 0 && !cascades)
      throw new AnalysisException('SCHEMA_NOT_EMPTY', `Drop the tables of \`${name}\` first, or add CASCADE.`);
    for (const [database, table] of tables) catalog.drop([database, table]);
    catalog.databases.delete(isLenient ? key : catalog.checkDatabase(name));
  }
}

/** In a pattern, `*` is any text and `|` separates choices. */
function list({ of, database, pattern = '*' }: Extract<Statement, { kind: 'list' }>, state: SessionState): Answer {
  const choices = pattern.split('|').map((choice) => choice.split('*').map(quoteRegex).join('.*'));
  const isWanted = (name: string): boolean => new RegExp(`^(?:${choices.join('|')})$`, 'iu').test(name);
  const column = (names: Iterable<string>): Value[][] =>
    [...names]
      .filter(isWanted)
      .sort()
      .map((name) => [name]);
  if (of === 'FUNCTIONS') return [['function'], column([...functionNames(), ...state.udfs.keys()])];
  if (of !== 'TABLES' && of !== 'VIEWS') return [['namespace'], column(state.catalog.databases)];
  const rows = state.catalog.list(database).filter(([, name, isView]) => isWanted(name) && (isView || of === 'TABLES'));
  return [['namespace', of === 'VIEWS' ? 'viewName' : 'tableName', 'isTemporary'], rows];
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
      return [
        ['col_name', 'data_type', 'comment'],
        frameOf(statement.query).output.map(({ name, type, metadata }) => [
          name,
          simpleString(type),
          metadata?.comment ?? null,
        ]),
      ];
    case 'columns':
      return [['col_name'], frameOf(statement.query).output.map(({ name }) => [name])];
    case 'list':
      return list(statement, state);
    case 'refresh':
      // Each query lists a table's files and sizes afresh, so this only checks the name.
      return void frameOf(statement.query);
    case 'truncate': {
      const none = localFrame(state, frameOf(query('table', { parts: statement.name })).schema.fields, [], site);
      return Backlog.of(state.application).add(() => catalog.insert(statement.name, none, site, true));
    }
    case 'set':
      if (statement.value !== undefined) conf.set(statement.key, statement.value);
      return [['key', 'value'], [[statement.key, conf.getOption(statement.key) ?? '<undefined>']]];
    case 'reset':
      return void conf.reset(statement.key);
    case 'create':
      return create(statement, state, site);
    case 'insert': {
      const rows = frameOf(statement.query);
      return Backlog.of(state.application).add(() =>
        catalog.insert(statement.name, rows, site, statement.overwrites, statement.columns),
      );
    }
    case 'drop':
      if (!statement.mayBeAbsent) frameOf(query('table', { parts: statement.name }));
      return void catalog.drop(statement.name);
    case 'cache':
    case 'uncache':
      if (statement.query) catalog.createView(statement.name.join('.'), frameOf(statement.query).plan, false);
      return frameOf(query('table', { parts: statement.name }))[statement.kind](site);
    case 'clearCache':
      return state.cache.clear();
    case 'database':
      return changeDatabase(statement, state);
  }
}

export function runSql(state: SessionState, text: string, parameters: Parameters, site: Site | null): Frame {
  const statement = parseStatement(substituteVariables(text, state.conf), parameters);
  if (statement.kind === 'query') return new Frame(state, statement.query, site);
  const [names, rows] = perform(statement, state, site) ?? [[], []];
  const fields = names.map((name) => field(name, name === 'isTemporary' ? BOOLEAN : STRING));
  return localFrame(state, fields, rows, site);
}
