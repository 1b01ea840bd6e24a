// Tasks race, so a step's position differs from run to run. Its name says which event it is, and holds in any run.
import type { Step } from '../model/step.ts';
import type { Trace } from '../trace.ts';

function subjectOf(step: Step): string {
  switch (step.kind) {
    case 'task': {
      const { stage, partition, end } = step.task;
      const outcome = end?.outcome === 'success' ? '' : `-${end?.outcome}`;
      return `job${step.job.id}-stage${stage.id}-partition${partition}${outcome}`;
    }
    case 'stageSkipped':
    case 'stageStarted':
    case 'stageEnded':
      return `job${step.job.id}-stage${step.stage.id}-${step.kind}`;
    case 'jobStarted':
    case 'jobEnded':
      return `job${step.job.id}-${step.kind}`;
    case 'fault':
      return `fault-${step.fault.kind}`;
    case 'executorLost':
      return `executor${step.executor.id}-lost`;
    case 'outputsLost':
      return `shuffle${step.shuffle}-lost`;
    case 'replanned':
      return `query${step.query.query}-replanned`;
    case 'broadcast':
      return `broadcast${step.broadcast.id}`;
    default:
      return `rdd${step.rdd.id}-${step.kind}`;
  }
}

/** A name for each step. One that comes again, as in a retry or a later application, is numbered. Links hold these. */
export function stepNames({ steps }: Trace): string[] {
  const times = new Map<string, number>();
  return steps.map(subjectOf).map((subject) => {
    const time = (times.get(subject) ?? 0) + 1;
    times.set(subject, time);
    return time === 1 ? subject : `${subject}-${time}`;
  });
}
