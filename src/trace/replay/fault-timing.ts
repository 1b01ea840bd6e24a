// Says when a scripted fault must strike to fall at a given place in a run.
import type { ScriptedFault } from '../../engine/driver/faults.ts';
import type { Fault } from '../../engine/events/schema.ts';
import { mapOutputs } from '../cluster-state.ts';
import type { TracedApplication } from '../model/application.ts';
import { succeeded, type TracedTask } from '../model/jobs.ts';
import { happened, type Moment } from '../model/moment.ts';
import type { Step } from '../model/step.ts';
import { sumOf } from '../tallies.ts';

export type FaultTiming = ScriptedFault['when'];

/** Just after a step; null if no job is left for it to disturb. */
export function timingAfter({ application, at, tasksDone }: Step): FaultTiming | null {
  const job = [...application.jobs.values()].find((own) => !happened(own.end, at));
  if (!job) return null;
  return job.tasks.some((task) => succeeded(task, at)) ? { afterTasks: tasksDone } : { beforeJob: job.id };
}

/** How many tasks had succeeded by a moment. */
export function tasksDoneBy({ tasks }: TracedApplication, moment: Moment): number {
  return sumOf(tasks.values(), (task) => Number(succeeded(task, moment)));
}

/** Whether a task read a cached partition or a map output that the fault destroys. */
function readsWhatIsLost(application: TracedApplication, task: TracedTask, fault: Fault): boolean {
  const destroys = (executor: number) => fault.kind === 'killExecutor' && fault.executor === executor;
  const losesOutput = (id: number | null): boolean => {
    const shuffle = application.shuffles.get(id ?? -1);
    return (shuffle ? mapOutputs(application, shuffle, task.at) : []).some(
      ({ task: writer, partition, records }) =>
        destroys(writer.executor) ||
        (fault.kind === 'dropMapOutput' && fault.shuffle === id && fault.partition === partition && records > 0),
    );
  };
  return task.visits.some(({ rdd, partition, source }) => {
    if (source === 'computed') return application.rdds.get(rdd)?.parents.some(({ shuffle }) => losesOutput(shuffle));
    const isDropped = fault.kind === 'dropBlock' && fault.rdd === rdd && fault.partition === partition;
    return source === 'cache' && (isDropped || destroys(task.executor));
  });
}

/**
 * The last moment at which a fault tells: before the last stage that needs what it destroys. If none does, that is before
 * the last job, or a lone job's last stage.
 */
export function lastTellingTiming(application: TracedApplication, fault: Fault): FaultTiming {
  const stages = [...application.stages.values()].filter(({ tasks }) => tasks.length > 0);
  stages.sort((a, b) => a.tasks[0].at - b.tasks[0].at);
  const lastJob = stages.at(-1)?.job;
  const lastWork = application.jobs.size > 1 ? stages.find(({ job }) => job === lastJob) : stages.at(-1);
  const stage =
    stages.findLast(({ tasks }) => tasks.some((task) => readsWhatIsLost(application, task, fault))) ?? lastWork;
  if (!stage) return { beforeJob: 0 };
  const {
    job,
    tasks: [first],
  } = stage;
  const hasJobBegun = job.tasks.some((task) => succeeded(task, first.at));
  return hasJobBegun ? { afterTasks: tasksDoneBy(application, first.at) } : { beforeJob: job.id };
}
