// ALTER TABLE and ALTER VIEW.
import type { Query } from '../plan/query.ts';
import type { DataType, Field } from '../types/data-type.ts';
import { readKey, readPartitionSpec, readProperties, type PartitionSpec } from './definitions.ts';
import type { QueryParser } from './queries.ts';
import type { Tokens } from './tokens.ts';
import { readColumn, readColumns, readType } from './types.ts';

export type Change =
  | { kind: 'rename'; to: string[] }
  | { kind: 'query'; query: Query }
  | { kind: 'properties'; set: Record<string, string>; unset: string[] }
  | { kind: 'addColumns'; fields: Field[] }
  | { kind: 'changeColumn'; column: string; name?: string; type?: DataType; comment?: unknown }
  | { kind: 'location'; location: string }
  | { kind: 'addPartitions' | 'dropPartitions'; specs: PartitionSpec[]; isLenient: boolean }
  | { kind: 'recoverPartitions' }
  /** One that Spark allows only on other kinds of table. */
  | { kind: 'refused'; operation: string };

export interface Alteration {
  kind: 'alter';
  of: 'TABLE' | 'VIEW';
  name: string[];
  change: Change;
}

function readColumnChange(tokens: Tokens): Change {
  tokens.accept('COLUMN');
  const column = tokens.name();
  if (tokens.accept('TYPE')) return { kind: 'changeColumn', column, type: readType(tokens) };
  if (tokens.accept('COMMENT')) return { kind: 'changeColumn', column, comment: tokens.take('string') };
  if (tokens.at('SET', 'DROP', 'FIRST', 'AFTER')) tokens.refuse(`ALTER COLUMN … ${tokens.peek().key}`);
  const { name, dataType, metadata } = readColumn(tokens);
  return { kind: 'changeColumn', column, name, type: dataType, comment: metadata?.comment };
}

function readPartitions(parser: QueryParser, kind: 'addPartitions' | 'dropPartitions'): Change {
  const { tokens } = parser;
  const isLenient = Boolean(tokens.accept('IF NOT EXISTS', 'IF EXISTS'));
  const specs: PartitionSpec[] = [];
  do {
    const spec = readPartitionSpec(parser);
    if (spec.length === 0 || spec.some(([, value]) => !value)) tokens.fail('expected PARTITION (column = value)');
    if (tokens.at('LOCATION')) tokens.refuse('A partition with a LOCATION of its own');
    specs.push(spec);
  } while (tokens.accept(',') || tokens.at('PARTITION'));
  return { kind, specs, isLenient };
}

function readChange(parser: QueryParser): Change {
  const { tokens } = parser;
  if (tokens.accept('RENAME TO')) return { kind: 'rename', to: parser.tableName() };
  if (tokens.accept('AS')) return { kind: 'query', query: parser.query() };
  if (tokens.accept('SET TBLPROPERTIES')) return { kind: 'properties', set: readProperties(tokens), unset: [] };
  if (tokens.accept('UNSET TBLPROPERTIES IF EXISTS', 'UNSET TBLPROPERTIES'))
    return { kind: 'properties', set: {}, unset: tokens.group(() => readKey(tokens)) };
  if (tokens.accept('SET LOCATION')) return { kind: 'location', location: tokens.take('string') };
  if (tokens.accept('RECOVER PARTITIONS')) return { kind: 'recoverPartitions' };
  if (tokens.accept('ADD COLUMNS', 'ADD COLUMN')) {
    const { fields } = tokens.at('(') ? tokens.inParentheses(() => readColumns(tokens)) : readColumns(tokens);
    return { kind: 'addColumns', fields };
  }
  if (tokens.accept('ALTER', 'CHANGE')) return readColumnChange(tokens);
  const operation = tokens.accept('DROP COLUMN', 'DROP COLUMNS', 'RENAME COLUMN', 'REPLACE COLUMNS');
  if (operation) {
    while (tokens.peek().kind !== 'end') tokens.next();
    return { kind: 'refused', operation };
  }
  if (tokens.accept('ADD')) return readPartitions(parser, 'addPartitions');
  if (tokens.accept('DROP')) return readPartitions(parser, 'dropPartitions');
  return tokens.atName() ? tokens.refuse(`ALTER … ${tokens.peek().key}`) : tokens.fail('expected a change');
}

/** What follows the word ALTER. */
export function readAlteration(parser: QueryParser): Alteration {
  const of = parser.tokens.accept('TABLE', 'VIEW') ?? parser.tokens.refuse(`ALTER ${parser.tokens.peek().key}`);
  return { kind: 'alter', of, name: parser.tableName(), change: readChange(parser) };
}
