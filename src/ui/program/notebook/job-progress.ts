import type { EngineEvent } from '../../../engine/events/schema.ts';

export interface JobProgress {
  job: number;
  action: string;
  done: number;
  tasks: number;
}

/** How far the latest job has come; null between jobs. */
export function advanceJob(before: JobProgress | null, events: readonly EngineEvent[]): JobProgress | null {
  return events.reduce((progress, event) => {
    if (event.type === 'jobStarted') {
      const tasks = event.stages.reduce((sum, stage) => sum + (stage.skipped ? 0 : stage.tasks), 0);
      return { job: event.job, action: event.action, done: 0, tasks };
    }
    if (event.type === 'jobEnded' && event.job === progress?.job) return null;
    const isDone = progress && event.type === 'taskEnded' && event.outcome === 'success';
    return isDone ? { ...progress, done: Math.min(progress.done + 1, progress.tasks) } : progress;
  }, before);
}
