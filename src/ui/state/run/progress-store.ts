import { create } from 'zustand';
import type { EngineEvent, ProgramError } from '../../../engine/events/schema.ts';

/** The little that the toolbar and the editor need to know of the current run. */
export interface Progress {
  /** The program as it was run. */
  code: string;
  /** What is running, or ran last: 0 for the program, n for the nth shell entry. */
  source: number;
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
  source: 0,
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
    else if (event.type === 'jobStarted' && progress.jobs++ === 0) progress.waitingSince = event.time;
    else if (event.type === 'taskStarted' && progress.waitingSince !== null) {
      progress.startedAt = (progress.startedAt ?? 0) + event.time - progress.waitingSince;
      progress.waitingSince = null;
    } else if (event.type === 'taskEnded') progress.tasks++;
    else if (event.type === 'sourceEnded' && event.source === 0 && progress.durationMs === null) {
      progress.durationMs = event.time - (progress.startedAt ?? event.time);
      progress.error = event.error;
    }
  }
  return progress;
}
