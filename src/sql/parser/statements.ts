import type { Syntax } from '../expressions/syntax.ts';
import type { Query } from '../plan/query.ts';
import { readAlteration, type Alteration } from './alterations.ts';
import { readCreation, readPartitionSpec, type PartitionSpec } from './definitions.ts';
import type { Parameters } from './expressions.ts';
import { systemZone } from '../settings.ts';
import { readInterval } from './literals.ts';
import { QueryParser } from './queries.ts';
import type { Tokens } from './tokens.ts';

export interface Listing {
  kind: 'list';
  of: 'TABLES' | 'VIEWS' | 'DATABASES' | 'SCHEMAS' | 'NAMESPACES' | 'CATALOGS' | 'FUNCTIONS';
  database?: string;
  pattern?: string;
}

export type Statement =
  | { kind: 'query'; query: Query }
  | { kind: 'explain'; query: Query; mode: string }
  | ReturnType<typeof readCreation>
  | Alteration
  | Listing
  | {
      kind: 'insert';
      name: string[];
      query: Query;
      overwrites: boolean;
      partition: PartitionSpec;
      columns?: string[] | 'byName';
    }
  | { kind: 'drop'; of: 'TABLE' | 'VIEW'; name: string[]; isLenient: boolean }
  | { kind: 'dropDatabase'; name: string; isLenient: boolean; cascades: boolean }
  | { kind: 'use'; name: string }
  | { kind: 'truncate' | 'partitions'; name: string[]; partition: PartitionSpec }
  | { kind: 'describe'; name: string[]; isExtended: boolean }
  | { kind: 'describeDatabase'; name: string; isExtended: boolean }
  | { kind: 'describeQuery'; query: Query }
  | { kind: 'columns' | 'properties' | 'refresh'; name: string[] }
  | { kind: 'refreshPath'; path: string }
  /** With a query, it first makes that a view. */
  | { kind: 'cache'; name: string[]; isLazy: boolean; query?: Query }
  | { kind: 'uncache'; name: string[]; isLenient: boolean }
  | { kind: 'clearCache' }
  | { kind: 'set'; key: string; value?: string }
  /** Without a key, every setting. */
  | { kind: 'reset'; key?: string };

const UNSUPPORTED = [
  ...'UPDATE DELETE MERGE LOAD DECLARE GRANT'.split(' '),
  ...['CREATE', 'CREATE OR REPLACE', 'CREATE TEMPORARY', 'CREATE OR REPLACE TEMPORARY', 'DESCRIBE'].map(
    (start) => `${start} FUNCTION`,
  ),
  'SHOW CREATE',
  'SHOW TABLE',
  'INSERT OVERWRITE DIRECTORY',
  'INSERT OVERWRITE LOCAL DIRECTORY',
];

function readInsert(parser: QueryParser): Statement {
  const { tokens } = parser;
  const overwrites = tokens.expect('INTO', 'OVERWRITE') === 'OVERWRITE';
  tokens.accept('TABLE');
  const [name, partition] = [parser.tableName(), readPartitionSpec(parser)];
  const columns = tokens.accept('BY NAME') ? 'byName' : parser.names();
  return { kind: 'insert', overwrites, name, partition, columns, query: parser.query() };
}

function readDrop(parser: QueryParser): Statement {
  const { tokens } = parser;
  const of = tokens.expect('TABLE', 'VIEW', 'DATABASE', 'SCHEMA', 'NAMESPACE');
  const isLenient = Boolean(tokens.accept('IF EXISTS'));
  if (of !== 'TABLE' && of !== 'VIEW') {
    const name = tokens.name();
    return { kind: 'dropDatabase', name, isLenient, cascades: tokens.accept('CASCADE', 'RESTRICT') === 'CASCADE' };
  }
  const name = parser.tableName();
  // There is no bin for it to skip.
  tokens.accept('PURGE');
  return { kind: 'drop', of, name, isLenient };
}

function readDescribe(parser: QueryParser): Statement {
  const { tokens } = parser;
  if (tokens.accept('QUERY') || tokens.at('SELECT', 'WITH')) return { kind: 'describeQuery', query: parser.query() };
  const subject = tokens.accept('TABLE', 'DATABASE', 'SCHEMA', 'NAMESPACE') ?? 'TABLE';
  const isExtended = Boolean(tokens.accept('EXTENDED', 'FORMATTED'));
  if (subject === 'TABLE') return { kind: 'describe', name: parser.tableName(), isExtended };
  return { kind: 'describeDatabase', name: tokens.name(), isExtended };
}

function readShow(parser: QueryParser): Statement {
  const { tokens } = parser;
  if (tokens.accept('COLUMNS FROM', 'COLUMNS IN')) return { kind: 'columns', name: parser.tableName() };
  if (tokens.accept('TBLPROPERTIES')) return { kind: 'properties', name: parser.tableName() };
  if (tokens.accept('PARTITIONS'))
    return { kind: 'partitions', name: parser.tableName(), partition: readPartitionSpec(parser) };
  return {
    kind: 'list',
    of: tokens.expect('TABLES', 'VIEWS', 'DATABASES', 'SCHEMAS', 'NAMESPACES', 'CATALOGS', 'FUNCTIONS'),
    database: tokens.accept('FROM', 'IN') && tokens.name(),
    pattern: tokens.accept('LIKE') || tokens.peek().kind === 'string' ? tokens.take('string') : undefined,
  };
}

/** An interval from UTC, as a zone's name such as `-08:30`. */
function readZoneOffset(tokens: Tokens): string {
  const { type, value } = readInterval(tokens);
  const seconds = Number(value) / 1e6;
  if (type.kind !== 'dayTime' || !Number.isInteger(seconds) || Math.abs(seconds) > 18 * 3600)
    tokens.fail('a time zone is a whole number of seconds from UTC, and at most 18 hours');
  const clock = new Date(Math.abs(seconds) * 1000).toISOString().slice(11, 19).replace(/:00$/, '');
  return seconds === 0 ? 'Z' : (seconds < 0 ? '-' : '+') + clock;
}

function readStatement(parser: QueryParser): Statement {
  const { tokens } = parser;
  for (const phrase of UNSUPPORTED) if (tokens.at(phrase)) tokens.refuse(phrase);
  if (tokens.accept('CREATE')) return readCreation(parser);
  if (tokens.accept('ALTER')) return readAlteration(parser);
  if (tokens.accept('INSERT')) return readInsert(parser);
  if (tokens.accept('DROP')) return readDrop(parser);
  if (tokens.accept('DESCRIBE', 'DESC')) return readDescribe(parser);
  if (tokens.accept('SHOW')) return readShow(parser);
  if (tokens.accept('USE DATABASE', 'USE SCHEMA', 'USE')) return { kind: 'use', name: tokens.name() };
  if (tokens.accept('SET TIME ZONE INTERVAL'))
    return { kind: 'set', key: 'spark.sql.session.timeZone', value: readZoneOffset(tokens) };
  if (tokens.accept('EXPLAIN')) {
    return {
      kind: 'explain',
      mode: tokens.accept('EXTENDED', 'CODEGEN', 'COST', 'FORMATTED') ?? 'simple',
      query: parser.query(),
    };
  }
  if (tokens.accept('TRUNCATE TABLE'))
    return { kind: 'truncate', name: parser.tableName(), partition: readPartitionSpec(parser) };
  if (tokens.accept('MSCK REPAIR TABLE', 'REPAIR TABLE'))
    return { kind: 'alter', of: 'TABLE', name: parser.tableName(), change: { kind: 'recoverPartitions' } };
  if (tokens.accept('REFRESH TABLE', 'ANALYZE TABLE')) {
    const name = parser.tableName();
    tokens.accept('COMPUTE STATISTICS NOSCAN', 'COMPUTE STATISTICS FOR ALL COLUMNS', 'COMPUTE STATISTICS');
    return { kind: 'refresh', name };
  }
  if (tokens.accept('REFRESH')) return { kind: 'refreshPath', path: tokens.take('string') };
  const cache = tokens.accept('CACHE TABLE', 'CACHE LAZY TABLE');
  if (cache) {
    const name = parser.tableName();
    const query = tokens.accept('AS') || tokens.at('SELECT') ? parser.query() : undefined;
    return { kind: 'cache', name, isLazy: cache.includes('LAZY'), query };
  }
  if (tokens.accept('UNCACHE TABLE'))
    return { kind: 'uncache', isLenient: Boolean(tokens.accept('IF EXISTS')), name: parser.tableName() };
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
