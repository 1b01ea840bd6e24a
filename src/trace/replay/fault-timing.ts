// Says when a scripted fault must strike to fall at a given place in a run.
import type { ScriptedFault } from '../../engine/driver/faults.ts';
import type { Application } from '../model/application.ts';
import { succeeded } from '../model/jobs.ts';
import { happened } from '../model/moment.ts';
import type { Step } from '../model/step.ts';

export type FaultTiming = ScriptedFault['when'];

/** Just after a step; null if no job is left for it to disturb. */
export function timingAfter({ application, at, tasksDone }: Step): FaultTiming | null {
  const job = [...application.jobs.values()].find((own) => !happened(own.end, at));
  if (!job) return null;
  return job.tasks.some((task) => succeeded(task, at)) ? { afterTasks: tasksDone } : { beforeJob: job.id };
}

/** The last moment at which lost data is still needed: before the last job, or before a lone job's last stage. */
export function lastTellingTiming({ jobs }: Application): FaultTiming {
  const job = [...jobs.values()].at(-1);
  if (!job || jobs.size > 1) return { beforeJob: job?.id ?? 0 };
  const mapTasks = job.tasks.filter((task) => succeeded(task) && task.stage.shuffle !== null).length;
  return { afterTasks: mapTasks || 1 };
}
