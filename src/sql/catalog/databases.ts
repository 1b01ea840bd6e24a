import { errors } from '../../messages/en/errors/tables.ts';
import type { SessionState } from '../api/session-state.ts';
import { AnalysisException } from '../errors.ts';
import type { DatabaseCreation } from '../parser/definitions.ts';
import { checkName, GLOBAL_VIEWS, isTable } from './entries.ts';
import { inTurn } from './in-turn.ts';
import { dropTable } from './tables.ts';
import { dropView } from './views.ts';

export function createDatabase(state: SessionState, creation: DatabaseCreation): void {
  const { isLenient, location, comment, properties } = creation;
  const name = creation.name.toLowerCase();
  const { databases } = state.catalog.metastore;
  checkName(name);
  if (databases.has(name) && isLenient) return;
  if (databases.has(name) || name === GLOBAL_VIEWS)
    throw new AnalysisException('SCHEMA_ALREADY_EXISTS', errors.databaseExists(name));
  const path = state.catalog.locate('default', location ?? `${name}.db`);
  databases.set(name, { name, path, comment, properties, entries: new Map() });
  inTurn(
    state,
    () => state.files.mkdir(path),
    () => databases.delete(name),
  );
}

/** Its folder goes too. */
export function dropDatabase(state: SessionState, given: string, isLenient: boolean, cascades: boolean): void {
  const { databases } = state.catalog.metastore;
  if (isLenient && !databases.has(given.toLowerCase())) return;
  const { name, path, entries } = state.catalog.database(given);
  if (path === undefined) throw new AnalysisException('UNSUPPORTED_FEATURE.DROP_DATABASE', errors.defaultDatabase());
  if (entries.size > 0 && !cascades) throw new AnalysisException('SCHEMA_NOT_EMPTY', errors.databaseNotEmpty(name));
  for (const entry of entries.values()) {
    if (isTable(entry)) dropTable(state, entry);
    else dropView(state, entry);
  }
  databases.delete(name);
  inTurn(state, () => state.files.remove(path));
}
