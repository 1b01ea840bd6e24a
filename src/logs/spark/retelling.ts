import { message, verbatim } from '../../engine/events/message.ts';
import type { EngineEvent, EventBody, StageInfo } from '../../engine/events/schema.ts';
import { PROGRAM_ID, programSource } from '../../engine/events/sources.ts';
import { LIMITS } from '../../engine/limits.ts';
import { isSamplingAction } from '../traits-by-name.ts';
import { siteIn } from './call-sites.ts';
import { attemptKey, partitionOf, type Entry, type History, type LoggedJob, type LoggedStage } from './history.ts';
import { Lineage } from './lineage.ts';
import type { Listened } from './listener-events.ts';
import { actionOf, readError, skippedStages, stageOutcome, taskOutcome, taskTraffic } from './outcomes.ts';
import { Shuffles } from './shuffles.ts';
import { TaskPaths } from './task-paths.ts';

/** In a log of more tasks, only the stages that touch the cache are followed partition by partition. */
const MOST_FOLLOWED_TASKS = 20_000;
/** Small enough for the page to take in between two frames. A cached partition's size can be filled in until it is sent. */
const BATCH_EVENTS = 5000;
/** These read only as much of a partition as they need. */
const STOPS_EARLY = /^(?:take|first|head|isEmpty|runJob|show|showString)$/;

/** Retells a Spark application as the events that our own driver would have emitted, without the records. */
export class Retelling {
  private readonly events: EngineEvent[] = [];
  private readonly history: History;
  private readonly shuffles: Shuffles;
  private readonly lineage: Lineage;
  private readonly paths: TaskPaths;
  private readonly stages = new Map<number, LoggedStage & { job: number; complete: boolean }>();
  private readonly writtenShuffles = new Set<number | null>();
  private readonly executors = new Map<string, number>();
  private readonly runningTasks = new Set<number>();
  private time = 0;

  constructor(history: History) {
    this.history = history;
    this.shuffles = new Shuffles(history);
    this.lineage = new Lineage(history, this.shuffles, this.emit);
    this.paths = new TaskPaths(this.lineage, history.hasBlockUpdates, this.emit);
  }

  /** Yields batches, and uses up the history's entries, so that a long log is not held twice. */
  *tell(): Generator<EngineEvent[]> {
    const { application, entries, end } = this.history;
    this.emit({ type: 'sourceDeclared', source: programSource(application.program ?? '', '') });
    this.emit({
      type: 'applicationStarted',
      name: application.name,
      master: application.master,
      defaultParallelism: 0,
      conf: [],
    });
    this.emit({ type: 'notice', message: message('run.outputNotLogged'), site: null });
    entries.reverse();
    for (let entry; (entry = entries.pop());) {
      this.tellEntry(entry);
      if (this.events.length >= BATCH_EVENTS) yield this.events.splice(0);
    }
    if (end) this.endApplication(end);
    yield this.events;
  }

  private endApplication(end: Listened<'ApplicationEnd'>): void {
    this.setClock(end.Timestamp);
    const failure = { name: `Exit code ${end.ExitCode}`, message: 'The application failed.', site: null };
    this.emit({ type: 'sourceEnded', source: PROGRAM_ID, error: end.ExitCode === 0 ? null : failure });
    this.emit({ type: 'applicationEnded' });
  }

  private readonly emit = (body: EventBody): void => void this.events.push(Object.assign(body, { time: this.time }));

  /** An event without a time of its own keeps that of the one before. */
  private setClock(timestamp: number | undefined): void {
    if (timestamp !== undefined) this.time = Math.max(0, timestamp - (this.history.startedAt ?? timestamp));
  }

  private tellEntry(entry: Entry): void {
    switch (entry.Event) {
      case 'SparkListenerExecutorAdded':
        this.setClock(entry.Timestamp);
        return void this.executor(entry['Executor ID']);
      case 'SparkListenerExecutorRemoved':
        return this.removeExecutor(entry);
      case 'SparkListenerBlockUpdated':
        return this.paths.update(entry, this.executor(entry['Block Updated Info']['Block Manager ID']['Executor ID']));
      case 'SparkListenerUnpersistRDD':
        this.paths.forget((_, rdd) => rdd === entry['RDD ID']);
        return this.lineage.unpersist(entry['RDD ID']);
      case 'job':
        return this.startJob(entry);
      case 'SparkListenerJobEnd': {
        const { Result: result, Exception: exception } = entry['Job Result'];
        const error = result === 'JobSucceeded' ? null : readError('SparkException', exception?.Message ?? '');
        this.setClock(entry['Completion Time']);
        this.paths.settle();
        return this.emit({ type: 'jobEnded', job: entry['Job ID'], error });
      }
      case 'SparkListenerStageSubmitted':
        return this.submitStage(entry);
      case 'SparkListenerStageCompleted':
        return this.endStage(entry);
      case 'SparkListenerTaskStart':
        return this.startTask(entry);
      case 'SparkListenerTaskEnd':
        return this.endTask(entry);
    }
  }

  /** Adds the executor if it is new. In local mode the only one is called `driver`. */
  private executor(name: string): number {
    const known = this.executors.get(name);
    if (known !== undefined) return known;
    const executor = /^\d{1,9}$/.test(name) ? Number(name) : 0;
    this.executors.set(name, executor);
    this.emit({ type: 'executorAdded', executor, memory: this.history.executorMemory.get(name) ?? 0 });
    return executor;
  }

  private removeExecutor(entry: Listened<'ExecutorRemoved'>): void {
    const executor = this.executors.get(entry['Executor ID']);
    if (executor === undefined) return;
    this.setClock(entry.Timestamp);
    this.paths.forget((holder) => holder === executor);
    const keepsOutputs = this.history.hasShuffleService;
    this.emit({ type: 'executorRemoved', executor, reason: verbatim(entry['Removed Reason']), keepsOutputs });
  }

  private startJob(job: LoggedJob): void {
    this.setClock(job.time);
    // A stage that jobs share is described as it was when the first of them began.
    const fresh = job.stages.filter(({ id }) => !this.stages.has(id));
    this.lineage.reveal(fresh);
    const action = actionOf(job);
    for (const stage of fresh) {
      const complete = stage !== job.stages.at(-1) || !STOPS_EARLY.test(action);
      this.stages.set(stage.id, { ...stage, job: job.id, complete });
    }
    const skipped = skippedStages(job);
    const stages = job.stages.map(({ id, rdds, parents, tasks }): StageInfo => {
      const shuffle = this.shuffles.writtenBy(id);
      const reason = shuffle !== null && this.writtenShuffles.has(shuffle) ? 'shuffleExists' : 'notNeeded';
      return { id, rdds, parents, shuffle, tasks, skipped: skipped.has(id) ? reason : null };
    });
    const site = siteIn(this.history.application.program, job.callSite);
    this.emit({
      type: 'jobStarted',
      job: job.id,
      action,
      isSampling: isSamplingAction(action),
      site,
      rdd: stages.at(-1)?.rdds.at(-1) ?? 0,
      stages,
    });
  }

  private submitStage({ 'Stage Info': info }: Listened<'StageSubmitted'>): void {
    const { 'Stage ID': stage, 'Stage Attempt ID': attempt } = info;
    const job = this.stages.get(stage)?.job;
    if (job === undefined) return;
    // Where the attempt ended early, only the number of its partitions is known.
    const started = this.history.partitionsStarted.get(attemptKey(info)) ?? [];
    const length = Math.min(info['Number of Tasks'], LIMITS.partitions);
    const partitions = started.length === length ? started : Array.from({ length }, (_, index) => index);
    this.setClock(info['Submission Time']);
    this.emit({ type: 'stageSubmitted', job, stage, attempt, partitions, closureBytes: 0 });
  }

  private endStage({ 'Stage Info': info }: Listened<'StageCompleted'>): void {
    const { 'Stage ID': stage, 'Stage Attempt ID': attempt } = info;
    const outcome = stageOutcome(info['Failure Reason']);
    if (outcome === 'done') this.writtenShuffles.add(this.shuffles.writtenBy(stage));
    this.setClock(info['Completion Time']);
    this.emit({ type: 'stageEnded', stage, attempt, outcome });
  }

  private startTask(entry: Listened<'TaskStart' | 'TaskEnd'>): void {
    const { 'Stage ID': stage, 'Stage Attempt ID': stageAttempt, 'Task Info': info } = entry;
    this.setClock(info['Launch Time']);
    this.runningTasks.add(info['Task ID']);
    this.emit({
      type: 'taskStarted',
      task: info['Task ID'],
      job: this.stages.get(stage)?.job ?? 0,
      stage,
      stageAttempt,
      partition: partitionOf(entry),
      attempt: info.Attempt,
      executor: this.executor(info['Executor ID']),
      placement: info.Speculative ? 'speculative' : 'any',
    });
  }

  private endTask(entry: Listened<'TaskEnd'>): void {
    // A second word on a task that succeeded, once its output is lost.
    if (entry['Task End Reason'].Reason === 'Resubmitted') return;
    const { 'Task ID': task, 'Finish Time': finished } = entry['Task Info'];
    // Spark drops events when its queue is full.
    if (!this.runningTasks.has(task)) this.startTask(entry);
    this.runningTasks.delete(task);
    this.setClock(finished);
    const ending = taskOutcome(entry);
    const shuffle = ending.outcome === 'success' ? this.shuffles.writtenBy(entry['Stage ID']) : null;
    this.emit({
      type: 'taskEnded',
      task,
      ...ending,
      partitions: ending.outcome === 'success' ? this.pathOf(entry) : [],
      ...taskTraffic(entry, shuffle),
    });
  }

  private pathOf(entry: Listened<'TaskEnd'>): ReturnType<TaskPaths['follow']> {
    const stage = this.stages.get(entry['Stage ID']);
    if (!stage || (this.history.tasks > MOST_FOLLOWED_TASKS && stage.levels.size === 0)) return [];
    return this.paths.follow({
      id: entry['Task Info']['Task ID'],
      executor: this.executor(entry['Task Info']['Executor ID']),
      rdd: stage.rdds.at(-1) ?? -1,
      partition: partitionOf(entry),
      inputBytes: entry['Task Metrics']['Input Metrics']['Bytes Read'],
      complete: stage.complete,
    });
  }
}
