import type { EngineEvent, EventOf } from '../engine/events/schema.ts';
import { hasTrait } from '../engine/events/traits.ts';
import { parentPartitions } from '../engine/lineage/partition-mapping.ts';
import { shuffleOf } from './fold-program.ts';
import type { TracedApplication } from './model/application.ts';
import type { TracedJob, TracedStage, TracedTask } from './model/jobs.ts';
import type { Visit } from './model/program.ts';
import { appendTo, sumOf } from './tallies.ts';
import { forgetSamples, sampleSize } from './retention.ts';
import type { FoldContext } from './trace.ts';

/** Takes in what the scheduler does: jobs, stages and tasks. */
export function foldJobs(context: FoldContext, event: EngineEvent): void {
  const { application, at, retention, addStep } = context;
  switch (event.type) {
    case 'jobStarted':
      return startJob(context, event);
    case 'jobEnded': {
      const job = application.jobs.get(event.job);
      if (!job || job.end) return;
      job.end = { at, error: event.error };
      return addStep({ kind: 'jobEnded', job });
    }
    case 'stageSubmitted': {
      const stage = application.stages.get(event.stage);
      if (!stage) return;
      if (stage.shuffle !== null) shuffleOf(context, stage.shuffle, stage.rdds.at(-1) ?? -1);
      if (stage.attempts.length === 0) {
        application.totals.stages++;
        if (stage.skipped) application.totals.skippedStages--;
      }
      retention.extend(stage.attempts, { at, partitions: event.partitions.length, closureBytes: event.closureBytes });
      return addStep({ kind: 'stageStarted', job: stage.job, stage });
    }
    case 'stageEnded': {
      const stage = application.stages.get(event.stage);
      if (stage && event.outcome === 'done') addStep({ kind: 'stageEnded', job: stage.job, stage });
      return;
    }
    case 'taskStarted': {
      const stage = application.stages.get(event.stage);
      if (!stage || application.tasks.has(event.task) || !retention.admitFacts(stage.job, 1)) return;
      const { task: id, stageAttempt, partition, attempt, executor, placement, time } = event;
      const start = { at, id, stage, stageAttempt, partition, attempt, executor, placement, time };
      const task: TracedTask = { ...start, visits: [], blocks: [], end: null };
      application.tasks.set(id, task);
      stage.tasks.push(task);
      stage.job.tasks.push(task);
      return;
    }
    case 'taskEnded':
      countTask(context, event);
      return endTask(context, event);
  }
}

function startJob({ application, at, retention, addStep, placeOf }: FoldContext, event: EventOf<'jobStarted'>): void {
  const { job: id, action, isSampling = false, site, rdd } = event;
  if (application.jobs.has(id)) return;
  const job: TracedJob = { at, id, action, isSampling, site: placeOf(site), rdd, stages: [], tasks: [], end: null };
  application.jobs.set(id, job);
  application.totals.jobs++;
  retention.addJob(application, job);
  addStep({ kind: 'jobStarted', job });
  for (const info of event.stages) {
    if (info.skipped) application.totals.skippedStages++;
    if (application.stages.has(info.id) || !retention.admitFacts(job, 1 + (info.rdds.length >> 4))) continue;
    const stage: TracedStage = { ...info, job, taskCount: info.tasks, tasks: [], attempts: [] };
    application.stages.set(stage.id, stage);
    job.stages.push(stage);
  }
  // A long chain of skipped stages is told by its nearest ones.
  const needed = new Set(job.stages.flatMap((stage) => (stage.skipped ? [] : stage.parents)));
  for (const stage of job.stages) {
    if (stage.skipped && needed.has(stage.id)) addStep({ kind: 'stageSkipped', job, stage });
  }
}

/** Records that are packed into lists still cross the shuffle one and all, so they are counted before the packing. */
function recordsWritten(
  { rdds, shuffles }: TracedApplication,
  { shuffleWrite, partitions }: EventOf<'taskEnded'>,
): number {
  if (!shuffleWrite) return 0;
  const writer = rdds.get(shuffles.get(shuffleWrite.shuffle)?.writer ?? -1);
  if (!writer || !hasTrait(writer, 'packing')) return shuffleWrite.total ?? sumOf(shuffleWrite.records, (own) => own);
  // A task reads one partition of a cogroup's union, whose other inputs may lie further up its lineage.
  const packed = partitions.find(({ rdd }) => rdd === writer.id)?.partition ?? -1;
  return sumOf(writer.parents.entries(), ([ordinal, parent]) => {
    const mapping = writer.mappings[ordinal];
    const read = mapping ? parentPartitions(mapping, packed) : [];
    return partitions.find(({ rdd, partition }) => rdd === parent.rdd && read.includes(partition))?.count ?? 0;
  });
}

function countTask({ application }: FoldContext, event: EventOf<'taskEnded'>): void {
  const { totals } = application;
  if (event.outcome !== 'success') {
    if (event.outcome !== 'superseded') totals.failedTasks++;
    return;
  }
  totals.tasks++;
  totals.resultBytes += event.resultBytes;
  totals.cacheHits += sumOf(event.partitions, (seen) => Number(seen.source === 'cache'));
  if (!event.shuffleWrite) return;
  if (application.shuffles.get(event.shuffleWrite.shuffle)?.outputs.size === 0) totals.shuffles++;
  totals.recordsShuffled += recordsWritten(application, event);
  totals.bytesShuffled += event.shuffleWrite.bytes;
}

function endTask(context: FoldContext, event: EventOf<'taskEnded'>): void {
  const { application, at, retention, addStep } = context;
  const task = application.tasks.get(event.task);
  if (!task || task.end) return;
  const { job } = task.stage;
  const { time, outcome, error, shuffleRead, resultBytes } = event;
  const write = event.shuffleWrite && { ...event.shuffleWrite };
  task.end = {
    at,
    time,
    outcome,
    error,
    shuffleRead,
    shuffleWrite: write,
    resultBytes,
    recordsWritten: recordsWritten(application, event),
  };

  if (retention.admitFacts(job, event.partitions.length + ((write?.records.length ?? 0) >> 5))) {
    for (const seen of event.partitions) addVisit(context, { ...seen, at, task });
  } else if (write) {
    write.records = [];
  }
  if (!retention.admitRecords(job, sampleSize(task))) forgetSamples(task);

  const outputs = write && application.shuffles.get(write.shuffle)?.outputs;
  if (outputs && outcome === 'success') {
    outputs.set(task.partition, retention.extend(outputs.get(task.partition) ?? [], { at, task, write }));
  }
  addStep({ kind: 'task', job, task });
}

function addVisit({ application }: FoldContext, visit: Visit): void {
  const rdd = application.rdds.get(visit.rdd);
  if (!rdd) return;
  if (rdd.role === 'result' && isComputation(visit) && rdd.visits.get(visit.partition)?.some(isComputation)) {
    application.totals.recomputations++;
  }
  appendTo(rdd.visits, visit.partition, visit);
  visit.task.visits.push(visit);
}

/** Whether a visit did the partition's work, and that work was used. */
export function isComputation(visit: Visit): boolean {
  return visit.source === 'computed' && visit.task.end?.outcome === 'success';
}
