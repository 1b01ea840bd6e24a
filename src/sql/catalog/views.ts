// Making, replacing and dropping views.
import { errors } from '../../messages/en/errors/tables.ts';
import type { SessionState } from '../api/session-state.ts';
import { AnalysisException } from '../errors.ts';
import { checkDistinctNames } from '../files/check-writable.ts';
import type { ViewCreation } from '../parser/definitions.ts';
import { parseTableName } from '../parser/statements.ts';
import { outputOf, type Plan } from '../plan/plan.ts';
import { planKey } from '../plan/traverse.ts';
import { alreadyExists, checkName, GLOBAL_VIEWS, isTable, notAView, quoted } from './entries.ts';
import type { Entry, Identifier, View } from './entries.ts';
import { openSource } from './open-source.ts';
import { fixedView, SqlView } from './view-definition.ts';

export function temporaryIdentifier(parts: string[], isGlobal: boolean): Identifier {
  if (parts.length === 1) return { database: isGlobal ? GLOBAL_VIEWS : '', name: parts[0].toLowerCase() };
  const message = errors.viewName(parts.join('.'));
  throw new AnalysisException('TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS', message);
}

/** What was cached on top of a DataFrame's view stays cached, since it can still be computed. */
function uncacheView({ cache }: SessionState, { definition: { plan, reads } }: View): void {
  if (reads) cache.removeDependents(plan);
  else cache.remove(plan, null);
}

function reaches(entry: Entry, target: Identifier): boolean {
  const reads = isTable(entry) ? [] : (entry.definition.reads ?? []);
  return reads.some((read) => quoted(read) === quoted(target) || reaches(read, target));
}

export function putView(state: SessionState, view: View, replaces: boolean): void {
  const old = state.catalog.at(view);
  if (old && !replaces) throw alreadyExists(old, errors.replaceView());
  if (old && isTable(old)) throw notAView(old, 'CREATE OR REPLACE VIEW');
  if (reaches(view, view)) throw new AnalysisException('RECURSIVE_VIEW', errors.viewReadsItself(quoted(view)));
  if (old && planKey(old.definition.plan) !== planKey(view.definition.plan)) uncacheView(state, old);
  state.catalog.put(view);
}

export const viewOf = (identifier: Identifier, plan: Plan): View => ({
  ...identifier,
  kind: 'TEMPORARY',
  properties: {},
  definition: fixedView(plan),
});

/** `createTempView` and its kin. */
export function nameFrame(state: SessionState, plan: Plan, name: string, isGlobal: boolean, replaces: boolean): void {
  putView(state, viewOf(temporaryIdentifier(parseTableName(name), isGlobal), plan), replaces);
}

/** A stored view outlives the session, so it can rely on nothing that is temporary. */
function checkStorable({ isTransient, hasUnnamedColumn }: SqlView, identifier: Identifier): void {
  checkName(identifier.name);
  if (hasUnnamedColumn) {
    const message = `The stored view ${quoted(identifier)} needs a name for each column that it computes. Use AS.`;
    throw new AnalysisException('CREATE_PERMANENT_VIEW_WITHOUT_ALIAS', message);
  }
  if (!isTransient) return;
  const message = `The stored view ${quoted(identifier)} cannot use a temporary view or function. Use CREATE TEMP VIEW.`;
  throw new AnalysisException('INVALID_TEMP_OBJ_REFERENCE', message);
}

export function createView(state: SessionState, creation: ViewCreation): void {
  const { name, scope, ifExists, body, comment, properties } = creation;
  const isTemporary = scope !== 'stored';
  const identifier = isTemporary ? temporaryIdentifier(name, scope === 'global') : state.catalog.identify(name);
  if (ifExists === 'ignore' && state.catalog.at(identifier)) return;
  const definition =
    'query' in body
      ? new SqlView(state, body.query, body.columns, isTemporary)
      : fixedView(openSource(state, { ...body, paths: [body.options.path ?? ''] }));
  checkDistinctNames(outputOf(definition.plan), state.conf);
  if (!isTemporary && definition instanceof SqlView) checkStorable(definition, identifier);
  const kind = isTemporary ? 'TEMPORARY' : 'VIEW';
  putView(state, { ...identifier, kind, comment, properties, definition }, ifExists === 'replace');
}

export function dropView(state: SessionState, view: View): void {
  uncacheView(state, view);
  state.catalog.remove(view);
}
