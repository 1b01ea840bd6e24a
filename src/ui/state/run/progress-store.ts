import { create } from 'zustand';
import type { EngineEvent, ProgramError, Source } from '../../../engine/events/schema.ts';
import { PROGRAM_ID } from '../../../engine/events/sources.ts';

/** The little that the toolbar and the editor need to know of the current run. */
export interface Progress {
  /** The program as it was run. */
  code: string;
  /** The id of the source that is running, or ran last. */
  source: number;
  sources: ReadonlyMap<number, Source>;
  jobs: number;
  tasks: number;
  /** When the first application began, moved on by any wait for its executors. */
  startedAt: number | null;
  /** When the first job was submitted, until its first task starts. That wait is for executors to load. */
  waitingSince: number | null;
  /** The program's own time, without loading. Null until it has ended. */
  durationMs: number | null;
  error: ProgramError | null;
}

export const NO_PROGRESS: Progress = {
  code: '',
  source: PROGRAM_ID,
  sources: new Map(),
  jobs: 0,
  tasks: 0,
  startedAt: null,
  waitingSince: null,
  durationMs: null,
  error: null,
};

export const useProgress = create<Progress>(() => NO_PROGRESS);

export function advance(before: Progress, events: readonly EngineEvent[]): Progress {
  const progress = { ...before };
  for (const event of events) {
    if (event.type === 'applicationStarted') progress.startedAt ??= event.time;
    else if (event.type === 'sourceDeclared')
      progress.sources = new Map(progress.sources).set(event.source.id, event.source);
    else if (event.type === 'jobStarted' && progress.jobs++ === 0) progress.waitingSince = event.time;
    else if (event.type === 'taskStarted' && progress.waitingSince !== null) {
      progress.startedAt = (progress.startedAt ?? 0) + event.time - progress.waitingSince;
      progress.waitingSince = null;
    } else if (event.type === 'taskEnded') progress.tasks++;
    else if (event.type === 'sourceEnded' && event.source === PROGRAM_ID && progress.durationMs === null) {
      progress.durationMs = event.time - (progress.startedAt ?? event.time);
      progress.error = event.error;
    }
  }
  return progress;
}
