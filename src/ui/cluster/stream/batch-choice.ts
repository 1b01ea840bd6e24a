// Which batch is chosen. With none, the picture follows the latest that had input, until the user picks a job.
import { create } from 'zustand';
import type { TracedApplication } from '../../../trace/model/application.ts';
import type { StreamBatch } from '../../../trace/model/libraries.ts';
import { inputOf, mainJob } from '../../../trace/stream-view.ts';
import { goToStep, useReplay } from '../../picture/replay-store.ts';
import { useTrace } from '../../picture/trace-store.ts';
import { shownApplication, useView } from '../../picture/view-store.ts';

export const useChosenBatch = create<{ batch: StreamBatch | null }>(() => ({ batch: null }));

/** The job that following last put in the picture. Undefined until it has. */
let followedJob: number | undefined;

export function followStream(): void {
  const view = useView.getState();
  const application = shownApplication(useTrace.getState().trace, view.application);
  const run = application?.stream;
  const isLookingElsewhere = followedJob !== undefined && (view.job !== followedJob || view.inspected || view.followed);
  if (!run || isLookingElsewhere || useChosenBatch.getState().batch || useReplay.getState().step !== null) return;
  const ended = [...run.batches.values()].filter(({ end }) => end);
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

export function followLatest(): void {
  useChosenBatch.setState({ batch: null });
  followedJob = undefined;
  followStream();
}
