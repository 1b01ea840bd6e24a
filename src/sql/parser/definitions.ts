// CREATE TABLE, CREATE VIEW and CREATE DATABASE.
import { AnalysisException, ParseException } from '../errors.ts';
import type { Syntax } from '../expressions/syntax.ts';
import type { Options } from '../files/options.ts';
import type { Storage } from '../files/storage.ts';
import type { Query } from '../plan/query.ts';
import { structOf, type Field, type StructType } from '../types/data-type.ts';
import type { QueryParser } from './queries.ts';
import type { Tokens } from './tokens.ts';
import { readColumn, readColumns } from './types.ts';

/** A column without a value takes its values from the rows. */
export type PartitionSpec = [column: string, value?: Syntax][];

interface Notes {
  comment?: string;
  properties: Record<string, string>;
}

/** Made from a query, from files, or empty. An empty format stands for the session's default. */
export interface TableCreation extends Storage, Notes {
  kind: 'createTable';
  name: string[];
  ifExists: 'error' | 'ignore';
  schema?: StructType;
  query?: Query;
  /** The table whose columns and layout it copies. */
  like?: string[];
  /** Its format was given by STORED AS. */
  needsHive?: boolean;
}

export interface ViewCreation extends Notes {
  kind: 'createView';
  name: string[];
  scope: 'session' | 'global' | 'stored';
  ifExists: 'error' | 'replace' | 'ignore';
  body: { query: Query; columns?: string[] } | { format: string; options: Options; schema?: StructType };
}

export interface DatabaseCreation extends Notes {
  kind: 'createDatabase';
  name: string;
  isLenient: boolean;
  location?: string;
}

export const readKey = (tokens: Tokens): string => tokens.list(() => tokens.next().text, '.').join('.');

export function readProperties(tokens: Tokens): Record<string, string> {
  const readValue = (): string => (tokens.accept('='), (tokens.accept('-') ?? '') + tokens.next().text);
  return Object.fromEntries(tokens.group(() => [readKey(tokens), readValue()]));
}

const readOptions = (tokens: Tokens): Options =>
  Object.fromEntries(Object.entries(readProperties(tokens)).map(([key, value]) => [key.toLowerCase(), value]));

/** Empty if no PARTITION comes next. */
export function readPartitionSpec(parser: QueryParser): PartitionSpec {
  const { tokens } = parser;
  if (!tokens.accept('PARTITION')) return [];
  return tokens.inParentheses(() => tokens.list(() => [tokens.name(), tokens.accept('=') && parser.expression()]));
}

const readSchema = (tokens: Tokens): StructType | undefined =>
  tokens.at('(') && tokens.atName(2) && !tokens.at('( SELECT')
    ? tokens.inParentheses(() => readColumns(tokens))
    : undefined;

/** A partition column that is given a type here is not among the table's other columns. */
function readPartitioning(tokens: Tokens, creation: TableCreation): void {
  const columns = tokens.group((): Partial<Field> & { name: string } =>
    tokens.atName(1) ? readColumn(tokens) : { name: tokens.name() },
  );
  const typed = columns.filter((column): column is Field => 'dataType' in column);
  creation.partitionBy = columns.map(({ name }) => name);
  if (typed.length > 0) creation.schema = structOf([...(creation.schema?.fields ?? []), ...typed]);
}

function readBuckets(tokens: Tokens): Storage['buckets'] {
  const columns = tokens.group(() => tokens.name());
  const sortBy = tokens.accept('SORTED BY')
    ? tokens.group(() => [tokens.name(), tokens.accept('ASC')][0] as string)
    : [];
  tokens.expect('INTO');
  const count = Number(tokens.take('number'));
  tokens.expect('BUCKETS');
  return { count, columns, sortBy };
}

const TABLE_CLAUSES: Record<string, (tokens: Tokens, creation: TableCreation) => unknown> = {
  USING: (tokens, creation) => (creation.format = readKey(tokens)),
  'STORED AS': (tokens, creation) => Object.assign(creation, { format: tokens.name(), needsHive: true }),
  OPTIONS: (tokens, { options }) => Object.assign(options, readOptions(tokens)),
  LOCATION: (tokens, { options }) => (options.path = tokens.take('string')),
  'PARTITIONED BY': readPartitioning,
  'CLUSTERED BY': (tokens, creation) => (creation.buckets = readBuckets(tokens)),
  COMMENT: (tokens, creation) => (creation.comment = tokens.take('string')),
  TBLPROPERTIES: (tokens, creation) => (creation.properties = readProperties(tokens)),
  'ROW FORMAT': (tokens) => tokens.refuse('ROW FORMAT, which needs Hive,'),
};

function readTable(parser: QueryParser, isExternal: boolean): TableCreation {
  const { tokens } = parser;
  const creation: TableCreation = {
    kind: 'createTable',
    ifExists: tokens.accept('IF NOT EXISTS') ? 'ignore' : 'error',
    name: parser.tableName(),
    like: tokens.accept('LIKE') && parser.tableName(),
    schema: readSchema(tokens),
    format: '',
    options: {},
    partitionBy: [],
    properties: {},
  };
  for (let clause; (clause = tokens.accept(...Object.keys(TABLE_CLAUSES)));) {
    if (creation.format && (clause === 'USING' || clause === 'STORED AS')) {
      const message = 'A table has one format, given by USING or by STORED AS.';
      throw new ParseException(message, tokens.source, tokens.place.position, 'INVALID_STATEMENT_OR_CLAUSE');
    }
    TABLE_CLAUSES[clause](tokens, creation);
  }
  if (isExternal && creation.options.path === undefined) tokens.fail('an external table needs a LOCATION');
  if (!tokens.accept('AS') && !tokens.at('SELECT', 'WITH', '(')) return creation;
  if (creation.schema) tokens.fail('a table that is made from a query takes its columns from that');
  return { ...creation, query: parser.query() };
}

function readView(parser: QueryParser, scope: ViewCreation['scope'], replaces: boolean): ViewCreation {
  const { tokens } = parser;
  if (tokens.at('IF NOT EXISTS') && (replaces || scope !== 'stored'))
    tokens.fail('IF NOT EXISTS goes with neither TEMPORARY nor OR REPLACE');
  const ifExists = tokens.accept('IF NOT EXISTS') ? 'ignore' : replaces ? 'replace' : 'error';
  const head = { kind: 'createView', name: parser.tableName(), scope, ifExists } as const;
  const schema = tokens.peek(2).key === 'COMMENT' ? undefined : readSchema(tokens);
  if (scope !== 'stored' && (schema ? tokens.expect('USING') : tokens.accept('USING'))) {
    const [format, options] = [readKey(tokens), tokens.accept('OPTIONS') ? readOptions(tokens) : {}];
    return { ...head, properties: {}, body: { format, options, schema } };
  }
  const readComment = (): string | undefined => tokens.accept('COMMENT') && tokens.take('string');
  const columns = tokens.at('(') ? tokens.group(() => [tokens.name(), readComment()][0] as string) : undefined;
  const [comment, properties] = [readComment(), tokens.accept('TBLPROPERTIES') ? readProperties(tokens) : {}];
  tokens.expect('AS');
  return { ...head, comment, properties, body: { query: parser.query(), columns } };
}

function readDatabase(tokens: Tokens): DatabaseCreation {
  const isLenient = Boolean(tokens.accept('IF NOT EXISTS'));
  const creation: DatabaseCreation = { kind: 'createDatabase', isLenient, name: tokens.name(), properties: {} };
  for (let clause; (clause = tokens.accept('COMMENT', 'LOCATION', 'WITH DBPROPERTIES', 'WITH PROPERTIES'));) {
    if (clause === 'COMMENT') creation.comment = tokens.take('string');
    else if (clause === 'LOCATION') creation.location = tokens.take('string');
    else creation.properties = readProperties(tokens);
  }
  return creation;
}

/** What follows the word CREATE. */
export function readCreation(parser: QueryParser): TableCreation | ViewCreation | DatabaseCreation {
  const { tokens } = parser;
  if (tokens.accept('DATABASE', 'SCHEMA', 'NAMESPACE')) return readDatabase(tokens);
  const replaces = Boolean(tokens.accept('OR REPLACE'));
  const temporary = tokens.accept('GLOBAL TEMP', 'GLOBAL TEMPORARY', 'TEMP', 'TEMPORARY');
  const subject = tokens.expect('VIEW', 'EXTERNAL TABLE', 'TABLE');
  if (temporary) {
    const view = readView(parser, temporary.startsWith('GLOBAL') ? 'global' : 'session', replaces);
    return subject === 'VIEW' || !('query' in view.body) ? view : tokens.fail('use CREATE TEMPORARY VIEW for a query');
  }
  if (subject === 'VIEW') return readView(parser, 'stored', replaces);
  if (!replaces) return readTable(parser, subject !== 'TABLE');
  const message = 'Spark does not support CREATE OR REPLACE on a table of plain files. Use DROP TABLE IF EXISTS first.';
  throw new AnalysisException('UNSUPPORTED_FEATURE.TABLE_OPERATION', message);
}
