// What a write, a REFRESH or a DROP does to listings and to cached DataFrames.
import type { SessionState } from '../api/session-state.ts';
import type { Plan } from '../plan/plan.ts';
import { isTable, type Entry, type Table } from './entries.ts';
import { fileSourcesOf, isWithin, type FileSource } from './file-source.ts';

/** What is cached stays so, and is computed again when it is next read. */
function recache(state: SessionState, isStale: (source: FileSource) => boolean): void {
  state.cache.recache((plan) => {
    const stale = fileSourcesOf(plan).filter(isStale);
    for (const source of stale) source.refresh();
    return stale.length > 0;
  });
}

/** As in Spark, a DataFrame that is not cached keeps the listing that it has. */
export function refreshPath(state: SessionState, path: string): void {
  recache(state, ({ roots }) => roots.some((root) => isWithin(root, path)));
}

export function refreshTable(state: SessionState, table: Table): void {
  table.revision++;
  refreshPath(state, table.path);
}

function refreshPlan(state: SessionState, plan: Plan): void {
  const sources = fileSourcesOf(plan);
  for (const source of sources) source.refresh();
  const keys = new Set(sources.map(({ key }) => key));
  recache(state, ({ key }) => keys.has(key));
}

export function refreshEntry(state: SessionState, entry: Entry): void {
  if (isTable(entry)) refreshTable(state, entry);
  else refreshPlan(state, state.planOf(entry));
}

/** What was cached on top of a temporary view stays cached. */
export function uncacheEntry(state: SessionState, entry: Entry): void {
  if (entry.kind === 'TEMPORARY') state.cache.remove(state.planOf(entry), null);
  else state.cache.removeDependents(state.planOf(entry));
}

/** For a table that is dropped or altered. DataFrames that are left over from it list its folder again. */
export function forgetTable(state: SessionState, table: Table): void {
  table.revision++;
  state.cache.clear((plan) => fileSourcesOf(plan).some((source) => source.table?.path === table.path));
}
