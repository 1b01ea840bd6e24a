import type { TracedJob } from '../model/jobs.ts';
import { LATEST } from '../model/moment.ts';
import type { Step } from '../model/step.ts';

export type Stride = 'task' | 'stage';

export function stopsAt(step: Step, stride: Stride): boolean {
  return stride === 'task' ? step.kind !== 'stageEnded' : step.kind !== 'task' && step.kind !== 'stageStarted';
}

/** The index of the next step to stop at in a direction, or null at either end. */
export function nextStop(steps: readonly Step[], from: number, direction: 1 | -1, stride: Stride): number | null {
  for (let index = from + direction; index >= 0 && index < steps.length; index += direction) {
    if (stopsAt(steps[index], stride)) return index;
  }
  return null;
}

/** With more jobs than this, going back to the whole program between each two would be slow and restless. */
const FEW_JOBS = 12;

/** The job whose picture shows a step best; undefined for the whole program's. */
export function jobInView(step: Step): TracedJob | undefined {
  const jobs = [...step.application.jobs.values()];
  // A program of one job looks the same in both views.
  if (jobs.length <= 1) return undefined;
  if ('job' in step) return step.job;
  // A fault in the middle of a job stays in that job's.
  if (!('rdd' in step)) return jobs.findLast(({ at, end }) => at <= step.at && (end?.at ?? LATEST) >= step.at);
  const next = jobs.length > FEW_JOBS ? jobs.find(({ at }) => at > step.at) : undefined;
  return next?.stages.some(({ rdds }) => rdds.includes(step.rdd.id)) ? next : undefined;
}
