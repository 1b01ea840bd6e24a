// What happened at a step, and why.
import type { Fault } from '../../engine/events/schema.ts';
import { captions as words } from '../../messages/en/captions.ts';
import { say, sayPhrased } from '../../messages/say.ts';
import { allBlocks, mapOutputs } from '../cluster-state.ts';
import { isDrawn } from '../diagram/drawn-rdds.ts';
import type { TracedApplication } from '../model/application.ts';
import type { TracedExecutor, TracedJob, TracedStage } from '../model/jobs.ts';
import { happened, latest, type Moment } from '../model/moment.ts';
import type { Rdd } from '../model/program.ts';
import type { Step } from '../model/step.ts';
import { sumOf } from '../tallies.ts';
import { capitalize, formatList, numbered, programLine, rddTitle, shorten, titleOf } from '../wording.ts';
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
      return caption(words.persisted(rddTitle(step.rdd)), words.persistedWhy);
    case 'unpersisted':
      return caption(words.unpersisted(rddTitle(step.rdd)), words.unpersistedWhy);
    case 'checkpointed':
      return caption(words.checkpointed(rddTitle(step.rdd)), words.checkpointedWhy);
    case 'broadcast':
      return caption(words.broadcast(step.broadcast.name ?? words.aValue), words.broadcastWhy(step.broadcast.bytes));
    case 'replanned':
      return caption(words.replanned, say(step.cause));
    case 'jobStarted':
      return jobStart(step.job);
    case 'jobEnded':
      if (step.job.end?.error)
        return caption(words.jobFails(step.job.id), shorten(sayPhrased(step.job.end.error), 200));
      return caption(words.jobFinished(step.job.id), words.actionReturns(step.job.action));
    case 'stageSkipped':
      return caption(words.stageSkipped(step.stage.id), skipReason(application, step.stage, at));
    case 'stageStarted':
      return stageStart(step.stage, at);
    case 'stageEnded':
      return caption(words.stageDone(step.stage.id), stageResult(step.stage, at));
    case 'task':
      return taskCaption(application, step.task);
    case 'fault':
      return caption(
        words.sentence(capitalize(describeFault(step.fault, application))),
        faultEffects()[step.fault.kind],
      );
    case 'executorLost':
      return caption(words.executorDead(step.executor.id), losses(application, step.executor, at));
    case 'outputsLost':
      return caption(words.outputsGone(numbered('partition', step.partitions)), words.outputsGoneWhy);
  }
}

function definition(application: TracedApplication, rdd: Rdd): Caption {
  if (rdd.query !== undefined)
    return {
      headline: words.planAdds(shorten(rdd.operation, 40)),
      reason: shorten(rdd.detail ? say(rdd.detail) : '', 120),
    };

  const reason = needsShuffle(application, rdd) ? words.lazyWide : words.lazy;
  return { headline: words.defines(rdd.operation, rdd.name === null ? null : rddTitle(rdd), rdd.partitions), reason };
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
  const headline = words.jobStarts(action, id);
  if (job.isSampling) {
    return {
      headline,
      reason: words.samplingJob,
    };
  }
  if (stages.length > 0 && stages.every(({ shuffle }) => shuffle !== null)) {
    return { headline, reason: words.shuffleJob };
  }
  if (stages.length <= 1) return { headline, reason: words.oneStage };
  return {
    headline,
    reason: words.cutIntoStages(stages.length),
  };
}

function skipReason(application: TracedApplication, stage: TracedStage, now: Moment): string {
  if (stage.skipped === 'notNeeded') return words.notNeeded;
  const shuffle = application.shuffles.get(stage.shuffle ?? -1);
  const jobs = [...new Set(shuffle ? mapOutputs(application, shuffle, now).map(({ task }) => task.stage.job.id) : [])];
  return words.alreadyWritten(jobs.length > 0 ? numbered('job', jobs) : words.anEarlierJob);
}

function stageStart(stage: TracedStage, now: Moment): Caption {
  const attempt = latest(stage.attempts, now);
  const count = attempt?.partitions ?? stage.taskCount;

  if (attempt !== stage.attempts[0] || stage.skipped || count < stage.taskCount) {
    const headline = (attempt === stage.attempts[0] ? words.stageRuns : words.stageRunsAgain)(stage.id, count);
    return {
      headline,
      reason: words.onlyMissing(count, stage.taskCount),
    };
  }
  const reason = stage.parents.length > 0 ? words.waitedForShuffle : words.pipelined;
  return { headline: words.stageStarts(stage.id, count), reason };
}

function stageResult(stage: TracedStage, now: Moment): string {
  const ends = stage.tasks.flatMap(({ end }) => (end && end.at <= now && end.outcome === 'success' ? [end] : []));

  if (stage.shuffle === null)
    return words.stageSent(
      ends.length,
      sumOf(ends, (end) => end.resultBytes),
    );
  return words.stageWrote(
    ends.length,
    sumOf(ends, (end) => end.recordsWritten),
  );
}

const faultEffects = (): Record<Fault['kind'], string> => ({
  killExecutor: '',
  addExecutor: words.addedEffect,
  slowExecutor: words.slowedEffect,
  dropBlock: words.droppedBlockEffect,
  dropMapOutput: words.droppedOutputEffect,
  setMemory: words.memoryEffect,
});

export function describeFault(fault: Fault, application: TracedApplication | undefined): string {
  switch (fault.kind) {
    case 'killExecutor':
      return words.killed(fault.executor);
    case 'addExecutor':
      return words.added;
    case 'slowExecutor':
      return words.slowed(fault.executor, fault.delayMs);
    case 'dropBlock':
      return words.droppedBlock(fault.partition, titleOf(application, fault.rdd));
    case 'dropMapOutput':
      return words.droppedOutput(fault.partition, fault.shuffle);
    case 'setMemory':
      return words.memorySet(fault.bytes);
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
    blocks.length > 0 && words.cachedPartitions(blocks.length),
    outputs.length > 0 && words.mapOutputs(outputs.length),
  ].filter((part) => part !== false);
  if (lost.length === 0) return words.heldNothing;

  const passes = blocks.map(({ rdd, partition }) => rdd.visits.get(partition) ?? []);
  const isRedone = [...outputs, ...passes].some((history) => history.some(({ at }) => at > now));
  const laterJobs = [...application.jobs.values()].filter(({ end }) => !happened(end, now));
  const wasNeverNeeded = !isRedone && laterJobs.length > 0 && laterJobs.every(({ end }) => end);
  return words.wentWithIt(formatList(lost), wasNeverNeeded ? words.neverNeeded : words.onlyThatRecomputed);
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
