import type { Syntax } from '../expressions/syntax.ts';
import { query, type Query } from '../plan/query.ts';
import type { StructType } from '../types/data-type.ts';
import type { Parameters } from './expressions.ts';
import { systemZone } from '../settings.ts';
import { QueryParser } from './queries.ts';
import { readFields } from './types.ts';

/** A table or view made from a query, from files, or empty. */
export interface Creation {
  kind: 'create';
  name: string[];
  scope: 'temporary' | 'global' | 'view' | 'table';
  ifExists: 'error' | 'replace' | 'ignore';
  schema?: StructType;
  format?: string;
  options: Record<string, string>;
  partitionBy: string[];
  query?: Query;
}

export type Statement =
  | { kind: 'query'; query: Query }
  | { kind: 'explain'; query: Query; mode: string }
  | Creation
  | { kind: 'insert'; name: string[]; query: Query; overwrites: boolean; columns?: string[] }
  | { kind: 'drop'; name: string[]; mayBeAbsent: boolean }
  | { kind: 'truncate'; name: string[] }
  | { kind: 'describe' | 'columns' | 'refresh'; query: Query }
  /** With a query, it first makes that a view. */
  | { kind: 'cache' | 'uncache'; name: string[]; query?: Query }
  | { kind: 'database'; action: 'create' | 'drop' | 'use'; name: string; isLenient: boolean; cascades: boolean }
  | {
      kind: 'list';
      of: 'TABLES' | 'VIEWS' | 'DATABASES' | 'SCHEMAS' | 'FUNCTIONS';
      database?: string;
      pattern?: string;
    }
  | { kind: 'clearCache' }
  | { kind: 'set'; key: string; value?: string }
  /** Without a key, every setting. */
  | { kind: 'reset'; key?: string };

const UNSUPPORTED = [
  ...'ALTER UPDATE DELETE MERGE LOAD MSCK DECLARE GRANT'.split(' '),
  ...['CREATE', 'CREATE OR REPLACE', 'CREATE TEMPORARY', 'CREATE OR REPLACE TEMPORARY', 'DESCRIBE'].map(
    (start) => `${start} FUNCTION`,
  ),
  ...['CREATE', 'PARTITIONS', 'TBLPROPERTIES'].map((subject) => `SHOW ${subject}`),
  ...['EXTENDED', 'FORMATTED', 'DATABASE'].map((subject) => `DESCRIBE ${subject}`),
];

function readCreation(parser: QueryParser): Creation {
  const { tokens } = parser;
  const replaces = tokens.accept('OR REPLACE');
  const isGlobal = tokens.accept('GLOBAL');
  const isTemporary = tokens.accept('TEMP', 'TEMPORARY');
  const isView = tokens.expect('VIEW', 'EXTERNAL TABLE', 'TABLE') === 'VIEW';
  const ifExists = tokens.accept('IF NOT EXISTS') ? 'ignore' : replaces ? 'replace' : 'error';
  const scope = isGlobal ? 'global' : isTemporary ? 'temporary' : isView ? 'view' : 'table';
  const creation: Creation = {
    kind: 'create',
    name: parser.tableName(),
    scope,
    ifExists,
    options: {},
    partitionBy: [],
  };
  const isTyped = tokens.at('(') && tokens.atName(2) && !tokens.at('( SELECT');
  if (isTyped) creation.schema = tokens.inParentheses(() => readFields(tokens));
  const columns = parser.names();
  const option = (): void => void (creation.options[tokens.next().text] = (tokens.accept('='), tokens.next().text));
  for (
    let clause;
    (clause = tokens.accept('USING', 'STORED AS', 'OPTIONS', 'LOCATION', 'PARTITIONED BY', 'COMMENT'));
  ) {
    if (clause === 'OPTIONS') tokens.group(option);
    else if (clause === 'LOCATION') creation.options.path = tokens.take('string');
    else if (clause === 'PARTITIONED BY') creation.partitionBy = parser.names() ?? [];
    else if (clause === 'COMMENT') tokens.take('string');
    else creation.format = tokens.name();
  }
  if (tokens.accept('AS') || (!creation.schema && !creation.format))
    creation.query = query('alias', { columns }, parser.query());
  return creation;
}

function readStatement(parser: QueryParser): Statement {
  const { tokens } = parser;
  const table = (): Query => query('table', { place: tokens.place, parts: parser.tableName() });
  for (const phrase of UNSUPPORTED) if (tokens.at(phrase)) tokens.refuse(phrase);
  const database = tokens.accept(
    'CREATE DATABASE',
    'CREATE SCHEMA',
    'DROP DATABASE',
    'DROP SCHEMA',
    'USE DATABASE',
    'USE',
  );
  if (database) {
    const action = database.split(' ')[0].toLowerCase() as 'create' | 'drop' | 'use';
    const isLenient = Boolean(tokens.accept('IF NOT EXISTS', 'IF EXISTS'));
    const name = tokens.name();
    if (tokens.accept('COMMENT')) tokens.take('string');
    return { kind: 'database', action, isLenient, name, cascades: tokens.accept('CASCADE', 'RESTRICT') === 'CASCADE' };
  }
  if (tokens.accept('CREATE')) return readCreation(parser);
  if (tokens.accept('EXPLAIN')) {
    return {
      kind: 'explain',
      mode: tokens.accept('EXTENDED', 'CODEGEN', 'COST', 'FORMATTED') ?? 'simple',
      query: parser.query(),
    };
  }
  const insert = tokens.accept('INSERT INTO TABLE', 'INSERT INTO', 'INSERT OVERWRITE TABLE', 'INSERT OVERWRITE');
  if (insert)
    return {
      kind: 'insert',
      overwrites: insert.includes('OVERWRITE'),
      name: parser.tableName(),
      columns: parser.names(),
      query: parser.query(),
    };
  if (tokens.accept('DROP VIEW', 'DROP TABLE'))
    return { kind: 'drop', mayBeAbsent: Boolean(tokens.accept('IF EXISTS')), name: parser.tableName() };
  if (tokens.accept('DESCRIBE', 'DESC')) {
    tokens.accept('TABLE');
    return {
      kind: 'describe',
      query: tokens.accept('QUERY') || tokens.at('SELECT', 'WITH') ? parser.query() : table(),
    };
  }
  if (tokens.accept('SHOW COLUMNS FROM', 'SHOW COLUMNS IN')) return { kind: 'columns', query: table() };
  if (tokens.accept('SHOW')) {
    return {
      kind: 'list',
      of: tokens.expect('TABLES', 'VIEWS', 'DATABASES', 'SCHEMAS', 'FUNCTIONS'),
      database: tokens.accept('FROM', 'IN') && tokens.name(),
      pattern: tokens.accept('LIKE') || tokens.peek().kind === 'string' ? tokens.take('string') : undefined,
    };
  }
  if (tokens.accept('TRUNCATE TABLE')) return { kind: 'truncate', name: parser.tableName() };
  if (tokens.accept('REFRESH TABLE', 'ANALYZE TABLE')) {
    const refreshed = table();
    tokens.accept('COMPUTE STATISTICS NOSCAN', 'COMPUTE STATISTICS FOR ALL COLUMNS', 'COMPUTE STATISTICS');
    return { kind: 'refresh', query: refreshed };
  }
  if (tokens.accept('CACHE TABLE', 'CACHE LAZY TABLE')) {
    const name = parser.tableName();
    return { kind: 'cache', name, query: tokens.accept('AS') || tokens.at('SELECT') ? parser.query() : undefined };
  }
  if (tokens.accept('UNCACHE TABLE')) return { kind: 'uncache', name: parser.tableName() };
  return tokens.accept('CLEAR CACHE') ? { kind: 'clearCache' } : { kind: 'query', query: parser.query() };
}

export function parseStatement(text: string, parameters?: Parameters): Statement {
  // A setting's value is free text, which need not be made of tokens.
  const [, key, value] = /^\s*set\s+([\w.]+)\s*(?:=(.*?))?[\s;]*$/is.exec(text) ?? [];
  if (key) return { kind: 'set', key, value: value?.trim() };
  const zone = /^\s*set\s+time\s+zone\s+(?:local|(['"])(.*)\1)[\s;]*$/i.exec(text);
  if (zone) return { kind: 'set', key: 'spark.sql.session.timeZone', value: zone[2] ?? systemZone() };
  const reset = /^\s*reset(?:\s+([\w.]+))?[\s;]*$/i.exec(text);
  if (reset) return { kind: 'reset', key: reset[1] };
  const parser = new QueryParser(text, parameters);
  return parser.tokens.finish(readStatement(parser));
}

/** An expression with perhaps an alias, as `expr` and `selectExpr` take. */
export function parseExpression(text: string): Syntax {
  const parser = new QueryParser(text);
  return parser.tokens.finish(parser.item());
}

export function parseTableName(text: string): string[] {
  const parser = new QueryParser(text);
  return parser.tokens.finish(parser.tableName());
}
