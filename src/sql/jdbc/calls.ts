// What SQL asks of a database's client. Only source.ts, save.ts and tasks.ts run with SQL; the rest of this folder runs
// with the client, so the page does not download it.
import { client } from '../../servers/calls.ts';
import type { Expr } from '../expressions/expression.ts';
import type { Options } from '../files/options.ts';
import type { SaveMode } from '../files/write.ts';
import type { RuntimeConfig } from '../settings.ts';
import type { Field } from '../types/data-type.ts';
import type { Value } from '../values/value.ts';
import type { ServerColumn } from './dialect.ts';

/** It holds the password, so it may go to tasks, and never to the log. */
export interface JdbcRequest {
  options: Options;
  timeZone: string;
  isCaseSensitive: boolean;
}

export interface Relation {
  /** As plans print it. */
  name: string;
  /** Equal for two requests that name the same table. */
  place: string;
  columns: ServerColumn[];
  fields: Field[];
  /** The SQL that picks each partition's rows. Null picks all. */
  conditions: (string | null)[];
  /** Whether the server is to apply filters. */
  pushes: boolean;
}

export interface Scan {
  columns: ServerColumn[];
  fields: Field[];
  filters: Expr[];
  condition: string | null;
}

export interface JdbcCalls {
  describe(request: JdbcRequest): Relation;
  placeOf(request: JdbcRequest): string;
  /** Gives the number of a connection, which must be closed. So does `openInsert`. */
  openScan(request: JdbcRequest, scan: Scan): number;
  /** Gives none only at the end. */
  nextRows(connection: number, count: number): Value[][];
  /** Makes or empties the table, as the mode says. Gives its names for the fields, or null if nothing is to be written. */
  prepareTable(request: JdbcRequest, fields: Field[], mode: SaveMode): string[] | null;
  openInsert(request: JdbcRequest): number;
  insert(connection: number, fields: Field[], rows: Value[][]): void;
  commit(connection: number): void;
  close(connection: number): void;
}

export const jdbc = client<JdbcCalls>('jdbc', 'a database');

export const requestOf = (conf: RuntimeConfig, options: Options): JdbcRequest => ({
  options: { ...options },
  timeZone: conf.semantics.timeZone,
  isCaseSensitive: conf.flag('caseSensitive'),
});
