// Which batch is chosen. With none, the picture follows the latest that had input, until the user picks a job.
import { create } from 'zustand';
import type { TracedApplication } from '../../../trace/model/application.ts';
import type { StreamBatch, StreamRun } from '../../../trace/model/libraries.ts';
import { inputOf, mainJob } from '../../../trace/stream-view.ts';
import { goToStep, useReplay } from '../../picture/replay-store.ts';
import { useTrace } from '../../picture/trace-store.ts';
import { shownApplication, useView } from '../../picture/view-store.ts';

interface Choice {
  batch: StreamBatch | null;
  /** Which streaming query's batches are listed. */
  query: number | null;
  /** Whether the lineage keeps its place where event time could be drawn. */
  prefersLineage: boolean;
}

export const useChosenBatch = create<Choice>(() => ({ batch: null, query: null, prefersLineage: false }));

/** Unless another is chosen, the last to start that has event time, or else the last. Undefined for DStreams. */
export function shownQuery({ batches, timedQueries }: StreamRun, chosen: number | null): number | undefined {
  const ids = [...batches.values()].flatMap(({ query }) => query?.id ?? []);
  if (ids.length === 0) return undefined;
  if (chosen !== null && ids.includes(chosen)) return chosen;
  const timed = ids.filter((id) => timedQueries.has(id));
  return Math.max(...(timed.length > 0 ? timed : ids));
}

/** The job that following last put in the picture. Undefined until it has. */
let followedJob: number | undefined;

export function followStream(): void {
  const view = useView.getState();
  const application = shownApplication(useTrace.getState().trace, view.application);
  const run = application?.stream;
  const isLookingElsewhere = followedJob !== undefined && (view.job !== followedJob || view.inspected || view.followed);
  if (!run || isLookingElsewhere || useChosenBatch.getState().batch || useReplay.getState().step !== null) return;
  const shown = shownQuery(run, useChosenBatch.getState().query);
  const ended = [...run.batches.values()].filter(({ end, query }) => end && query?.id === shown);
  const batch = ended.findLast((each) => inputOf(application, run, each).count > 0) ?? ended[0];
  const job = batch && mainJob(application, batch)?.id;
  if (job === undefined || job === view.job) return;
  followedJob = job;
  useView.setState({ job, focus: null });
}

export function showJob(job: number): void {
  goToStep(null);
  useView.setState({ job, focus: null, followed: null, inspected: null });
}

export function chooseBatch(application: TracedApplication, batch: StreamBatch): void {
  useChosenBatch.setState({ batch });
  const job = mainJob(application, batch);
  if (job) showJob(job.id);
}

export function chooseQuery(query: number): void {
  useChosenBatch.setState({ query });
  followLatest();
}

export function followLatest(): void {
  useChosenBatch.setState({ batch: null });
  followedJob = undefined;
  followStream();
}
