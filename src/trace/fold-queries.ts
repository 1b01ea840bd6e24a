import type { EngineEvent } from '../engine/events/schema.ts';
import type { FoldContext } from './trace.ts';

const MOST_QUERIES = 100;

/** Takes in the plans of DataFrames' actions. */
export function foldQueries(
  { application: { queries }, at, retention, placeOf, addStep }: FoldContext,
  event: EngineEvent,
): void {
  if (event.type === 'queryPlanned') {
    retention.keep(queries, event.query, { ...event, at, site: placeOf(event.site), revisions: [] }, MOST_QUERIES);
  } else if (event.type === 'queryReplanned') {
    const query = queries.get(event.query);
    if (!query) return;
    const { physical, cause } = event;
    retention.extend(query.revisions, { at, physical, cause });
    addStep({ kind: 'replanned', query, cause, site: query.site });
  }
}
