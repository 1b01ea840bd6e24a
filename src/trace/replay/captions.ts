// What happened at a step, and why.
import type { Fault } from '../../engine/events/schema.ts';
import { say } from '../../messages/say.ts';
import { allBlocks, mapOutputs } from '../cluster-state.ts';
import { isDrawn } from '../diagram/drawn-rdds.ts';
import type { TracedApplication } from '../model/application.ts';
import type { TracedExecutor, TracedJob, TracedStage } from '../model/jobs.ts';
import { happened, latest, type Moment } from '../model/moment.ts';
import type { Rdd } from '../model/program.ts';
import type { Step } from '../model/step.ts';
import { sumOf } from '../tallies.ts';
import {
  capitalize,
  formatBytes,
  formatCount,
  formatList,
  numbered,
  plural,
  programLine,
  rddTitle,
  shorten,
  titleOf,
} from '../wording.ts';
import { taskCaption } from './task-caption.ts';

export interface Caption {
  headline: string;
  reason: string;
}

export function captionOf(step: Step): Caption {
  const { application, at } = step;
  const caption = (headline: string, reason = ''): Caption => ({ headline, reason });
  switch (step.kind) {
    case 'defined':
      return definition(application, step.rdd);
    case 'persisted':
      return caption(`${rddTitle(step.rdd)} is marked for caching.`, 'Nothing is stored until a job computes it.');
    case 'unpersisted':
      return caption(`${rddTitle(step.rdd)} leaves the cache.`, 'Its lineage remains, so it can be computed again.');
    case 'checkpointed':
      return caption(
        `${rddTitle(step.rdd)} is checkpointed.`,
        'Its lineage is cut: later jobs read the saved partitions.',
      );
    case 'broadcast':
      return caption(
        `${step.broadcast.name ?? 'A value'} is broadcast.`,
        `Each executor fetches its ${formatBytes(step.broadcast.bytes)} once, when a task first needs them.`,
      );
    case 'replanned':
      return caption('The query is planned again.', say(step.cause));
    case 'jobStarted':
      return jobStart(step.job);
    case 'jobEnded':
      if (step.job.end?.error) return caption(`Job ${step.job.id} fails:`, shorten(step.job.end.error.message, 200));
      return caption(`Job ${step.job.id} is finished.`, `${step.job.action} returns to the driver program.`);
    case 'stageSkipped':
      return caption(`Stage ${step.stage.id} is skipped:`, skipReason(application, step.stage, at));
    case 'stageStarted':
      return stageStart(step.stage, at);
    case 'stageEnded':
      return caption(`Stage ${step.stage.id} is done.`, stageResult(step.stage, at));
    case 'task':
      return taskCaption(application, step.task);
    case 'fault':
      return caption(`${capitalize(describeFault(step.fault, application))}.`, FAULT_EFFECTS[step.fault.kind]);
    case 'executorLost':
      return caption(`Executor ${step.executor.id} is dead.`, losses(application, step.executor, at));
    case 'outputsLost':
      return caption(
        `The map output of ${numbered('partition', step.partitions)} is gone.`,
        'The scheduler runs only those map tasks again.',
      );
  }
}

function definition(application: TracedApplication, rdd: Rdd): Caption {
  if (rdd.query !== undefined)
    return {
      headline: `The query's plan adds ${shorten(rdd.operation, 40)}.`,
      reason: shorten(rdd.detail ? say(rdd.detail) : '', 120),
    };
  const what = rdd.name === null ? 'an RDD' : rddTitle(rdd);
  const split = rdd.partitions === null ? '' : ` with ${plural(rdd.partitions, 'partition')}`;
  const reason = needsShuffle(application, rdd)
    ? 'It will need a shuffle, but nothing runs until an action.'
    : 'Nothing runs until an action needs it.';
  return { headline: `${rdd.operation} defines ${what}${split}.`, reason };
}

/** Whether the call that made an RDD shuffles. */
export function needsShuffle(application: TracedApplication, rdd: Rdd): boolean {
  const inside = new Set([rdd]);
  for (const own of inside) {
    for (const dependency of own.parents) {
      if (dependency.shuffle !== null) return true;
      const parent = application.rdds.get(dependency.rdd);
      if (parent?.call === rdd.call) inside.add(parent);
    }
  }
  return false;
}

function jobStart(job: TracedJob): Caption {
  const { id, action, stages } = job;
  const headline = `${action} starts job ${id}.`;
  if (job.isSampling) {
    return {
      headline,
      reason: 'A sort has to look at the data first, to choose the range of keys for each partition.',
    };
  }
  if (stages.length > 0 && stages.every(({ shuffle }) => shuffle !== null)) {
    return { headline, reason: 'It only writes a shuffle. Its size will decide how the query goes on.' };
  }
  if (stages.length <= 1) return { headline, reason: 'There is no shuffle in its way, so it is a single stage.' };
  return {
    headline,
    reason: `Its lineage is cut at ${stages.length === 2 ? 'the' : 'each'} shuffle, into ${plural(stages.length, 'stage')}.`,
  };
}

function skipReason(application: TracedApplication, stage: TracedStage, now: Moment): string {
  if (stage.skipped === 'notNeeded') return 'what it leads to is already cached or written.';
  const shuffle = application.shuffles.get(stage.shuffle ?? -1);
  const jobs = [...new Set(shuffle ? mapOutputs(application, shuffle, now).map(({ task }) => task.stage.job.id) : [])];
  return `${jobs.length > 0 ? numbered('job', jobs) : 'an earlier job'} already wrote its shuffle output.`;
}

function stageStart(stage: TracedStage, now: Moment): Caption {
  const attempt = latest(stage.attempts, now);
  const count = attempt?.partitions ?? stage.taskCount;
  const tasks = plural(count, 'task');
  if (attempt !== stage.attempts[0] || stage.skipped || count < stage.taskCount) {
    const headline = `Stage ${stage.id} runs ${attempt === stage.attempts[0] ? '' : 'again, with '}${tasks}.`;
    return {
      headline,
      reason: `Only what is missing is computed: ${formatCount(count)} of its ${plural(stage.taskCount, 'partition')}.`,
    };
  }
  const reason =
    stage.parents.length > 0
      ? 'It could not start before all its shuffle input was written.'
      : 'Each takes one partition through every RDD of the stage.';
  return { headline: `Stage ${stage.id} starts ${tasks}.`, reason };
}

function stageResult(stage: TracedStage, now: Moment): string {
  const ends = stage.tasks.flatMap(({ end }) => (end && end.at <= now && end.outcome === 'success' ? [end] : []));
  const tasks = `Its ${plural(ends.length, 'task')}`;
  if (stage.shuffle === null)
    return `${tasks} sent ${formatBytes(sumOf(ends, (end) => end.resultBytes))} to the driver.`;
  return `${tasks} wrote ${plural(
    sumOf(ends, (end) => end.recordsWritten),
    'record',
  )} to the shuffle.`;
}

const FAULT_EFFECTS: Record<Fault['kind'], string> = {
  killExecutor: '',
  addExecutor: 'It starts empty and takes tasks from now on.',
  slowExecutor: 'A stage ends only when its slowest task does.',
  dropBlock: 'The next task that needs it recomputes it from the lineage.',
  dropMapOutput: 'Nobody knows until a reduce task fails to fetch it.',
  setMemory: 'What does not fit is evicted, least recently used first.',
};

export function describeFault(fault: Fault, application: TracedApplication | undefined): string {
  switch (fault.kind) {
    case 'killExecutor':
      return `executor ${fault.executor} is killed`;
    case 'addExecutor':
      return 'an executor joins';
    case 'slowExecutor':
      return `executor ${fault.executor} ${fault.delayMs === 0 ? 'is back to full speed' : `slows by ${formatCount(fault.delayMs)} ms a task`}`;
    case 'dropBlock':
      return `cached partition ${fault.partition} of ${titleOf(application, fault.rdd)} is dropped`;
    case 'dropMapOutput':
      return `map output ${fault.partition} of shuffle ${fault.shuffle} is dropped`;
    case 'setMemory':
      return `each executor’s cache is set to ${formatBytes(fault.bytes)}`;
  }
}

function losses(application: TracedApplication, { id }: TracedExecutor, now: Moment): string {
  const blocks = allBlocks(application, now).filter(({ executor, status }) => executor === id && status === 'lost');
  const outputs = [...application.shuffles.values()].flatMap((shuffle) =>
    mapOutputs(application, shuffle, now)
      .filter(({ task, lost }) => lost && task.executor === id)
      .map(({ partition }) => shuffle.outputs.get(partition) ?? []),
  );
  const lost = [
    blocks.length > 0 && plural(blocks.length, 'cached partition'),
    outputs.length > 0 && plural(outputs.length, 'map output'),
  ].filter((part) => part !== false);
  if (lost.length === 0) return 'It held nothing, so nothing was lost.';

  const passes = blocks.map(({ rdd, partition }) => rdd.visits.get(partition) ?? []);
  const isRedone = [...outputs, ...passes].some((history) => history.some(({ at }) => at > now));
  const laterJobs = [...application.jobs.values()].filter(({ end }) => !happened(end, now));
  const wasNeverNeeded = !isRedone && laterJobs.length > 0 && laterJobs.every(({ end }) => end);
  return `${formatList(lost)} went with it. ${
    wasNeverNeeded
      ? 'No later task needed that, so nothing was lost.'
      : 'Only that is recomputed, when it is next needed.'
  }`;
}

export function stageOfStep(step: Step): TracedStage | undefined {
  if (step.kind === 'task') return step.task.stage;
  return 'stage' in step ? step.stage : 'job' in step ? step.job.stages.at(-1) : undefined;
}

/** The RDD that a step is about, for keeping it in sight. */
export function rddOfStep(step: Step): Rdd | undefined {
  if ('rdd' in step) return step.rdd;
  const { application } = step;
  const last = stageOfStep(step)?.rdds.findLast((id) => {
    const rdd = application.rdds.get(id);
    return rdd && isDrawn(application, rdd);
  });
  return application.rdds.get(last ?? -1);
}

/** The line of the program that a step is about. */
export function lineOfStep(step: Step): number | null {
  if ('site' in step) return programLine(step.site);
  if (step.kind === 'broadcast') return programLine(step.broadcast.site);
  if (step.kind === 'jobStarted' || step.kind === 'jobEnded') return programLine(step.job.site);
  return programLine((step.kind === 'task' && step.task.end?.error?.site) || rddOfStep(step)?.site);
}
