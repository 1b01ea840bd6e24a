// What the catalog holds. The kinds have the names that Spark reports.
import { errors } from '../../messages/en/errors/tables.ts';
import { quoteParts } from '../analyzer/names.ts';
import { AnalysisException } from '../errors.ts';
import type { Storage } from '../files/storage.ts';
import type { StructType } from '../types/data-type.ts';
import type { ViewDefinition } from './view-definition.ts';

export const CATALOG_NAME = 'spark_catalog';
export const GLOBAL_VIEWS = 'global_temp';

/** In lower case. A session's own view has no database. */
export interface Identifier {
  database: string;
  name: string;
}

export interface Notes {
  comment?: string;
  properties: Record<string, string>;
}

/** A managed table owns its folder, and an external one only reads and writes the user's. */
export interface Table extends Identifier, Notes, Storage {
  kind: 'MANAGED' | 'EXTERNAL';
  path: string;
  /** The partition columns come last. */
  schema: StructType;
  createdAt: number;
  /** The only folders that a partitioned table reads, such as `year=2024/month=1`. */
  partitions: Set<string>;
  /** Goes up whenever its files must be listed again. */
  revision: number;
}

export interface View extends Identifier, Notes {
  kind: 'VIEW' | 'TEMPORARY';
  definition: ViewDefinition;
}

export type Entry = Table | View;

export interface Database extends Notes {
  name: string;
  /** The default database has none: it lies in the warehouse itself. */
  path?: string;
  entries: Map<string, Entry>;
}

export const isTable = (entry: Entry): entry is Table => entry.kind === 'MANAGED' || entry.kind === 'EXTERNAL';

export const partsOf = ({ database, name }: Identifier): string[] => (database ? [database, name] : [name]);

export const quoted = (identifier: Identifier): string => quoteParts(partsOf(identifier));

export function alreadyExists(entry: Entry, remedy: string): AnalysisException {
  const condition = `${entry.kind === 'TEMPORARY' ? 'TEMP_' : ''}TABLE_OR_VIEW_ALREADY_EXISTS`;
  const message = `The ${isTable(entry) ? 'table' : 'view'} ${quoted(entry)} already exists. ${remedy}`;
  return new AnalysisException(condition, message);
}

export const notAView = (table: Table, operation: string): AnalysisException =>
  new AnalysisException('EXPECT_VIEW_NOT_TABLE.NO_ALTERNATIVE', errors.notAView(operation, quoted(table)));

export function checkName(name: string): void {
  if (/^\w+$/.test(name)) return;
  throw new AnalysisException('INVALID_SCHEMA_OR_RELATION_NAME', errors.badName(name));
}
