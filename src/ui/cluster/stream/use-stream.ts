import type { QueryBatch } from '../../../engine/events/query-schema.ts';
import type { TracedApplication } from '../../../trace/model/application.ts';
import type { StreamBatch, StreamRun } from '../../../trace/model/libraries.ts';
import { happened } from '../../../trace/model/moment.ts';
import { useMoment } from '../../picture/replay-store.ts';
import { useApplication } from '../../picture/view-store.ts';
import { shownQuery, useChosenBatch } from './batch-choice.ts';

export interface ShownStream {
  application: TracedApplication;
  run: StreamRun;
  /** Those that have begun by the picture's moment. Of streaming queries, only one's. */
  batches: StreamBatch[];
  shown: StreamBatch | undefined;
  queries: QueryBatch[];
  query: number | undefined;
}

export function useStream(): ShownStream | null {
  const [application, now, choice] = [useApplication(), useMoment(), useChosenBatch()];
  const run = application?.stream;
  if (!run) return null;
  const [all, query] = [[...run.batches.values()], shownQuery(run, choice.query)];
  const batches = all.filter((batch) => happened(batch, now) && batch.query?.id === query);
  const latest = batches.findLast((batch) => happened(now === Infinity ? batch.end : batch.start, now));
  const shown = choice.batch && batches.includes(choice.batch) ? choice.batch : latest;
  const queries = new Map(all.flatMap((batch) => (batch.query ? [[batch.query.id, batch.query]] : [])));
  return { application, run, batches, shown, queries: [...queries.values()], query };
}
