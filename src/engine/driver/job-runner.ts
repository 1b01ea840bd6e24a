import { errors } from '../../messages/en/errors/engine.ts';
import type { Action } from '../computation.ts';
import type { Settings } from '../conf.ts';
import type { EventLog } from '../events/event-log.ts';
import { message } from '../events/message.ts';
import { SAMPLE_LIMIT } from '../events/records.ts';
import type { ProgramError } from '../events/schema.ts';
import type { TaskReport } from '../executor/task-protocol.ts';
import { checkShuffleSize } from '../lineage/rdd-node.ts';
import { DescribedError, describeError, summarizeError } from '../program-error.ts';
import type { JobGoal, JobLabel, SchedulerCommand, SchedulerInput } from '../scheduler/messages.ts';
import { Scheduler } from '../scheduler/scheduler.ts';
import type { Accumulators } from './accumulators.ts';
import { CancelledTasks } from './cancelled-tasks.ts';
import type { Cluster } from './cluster.ts';
import type { TaskLauncher } from './task-launcher.ts';

type CommandOf<Type> = Extract<SchedulerCommand, { type: Type }>;

interface Job {
  action: Action | null;
  label: JobLabel;
  /** Serialised, by partition. */
  results: Map<number, Uint8Array>;
  resultBytes: number;
  resolve(results: Map<number, Uint8Array>): void;
  reject(error: Error): void;
}

/** The thin shell around the scheduler: it performs its commands and feeds back what comes of them. */
export class JobRunner {
  /** Runs after each successful task. */
  afterTask: () => void = () => {};
  private readonly jobs = new Map<number, Job>();
  private readonly reports = new Map<number, TaskReport>();
  private readonly inputs: SchedulerInput[] = [];
  private alarm: ReturnType<typeof setTimeout> | undefined;
  private readonly scheduler: Scheduler;
  private readonly cancelled: CancelledTasks;
  private readonly maxResultSize: number;
  private readonly log: EventLog;
  private readonly cluster: Cluster;
  private readonly launcher: TaskLauncher;
  private readonly accumulators: Accumulators;

  constructor(settings: Settings, log: EventLog, cluster: Cluster, launcher: TaskLauncher, accumulators: Accumulators) {
    this.scheduler = new Scheduler(cluster.locations, settings);
    this.cancelled = new CancelledTasks(cluster);
    this.maxResultSize = settings.maxResultSize;
    this.log = log;
    this.cluster = cluster;
    this.launcher = launcher;
    this.accumulators = accumulators;
  }

  /** The first stages' closures are copied before this returns. */
  run(job: number, goal: JobGoal, action: Action | null, label: JobLabel): Promise<Map<number, Uint8Array>> {
    return new Promise((resolve, reject) => {
      this.jobs.set(job, { action, label, results: new Map(), resultBytes: 0, resolve, reject });
      this.tell({ type: 'jobSubmitted', job, goal, label });
    });
  }

  cancelAll(error: ProgramError): void {
    for (const job of this.jobs.keys()) this.tell({ type: 'jobCancelled', job, error });
  }

  /** An input that arises while commands are being performed waits until they all are. */
  tell(input: SchedulerInput): void {
    if (this.inputs.push(input) > 1) return;
    try {
      for (const next of this.inputs) {
        clearTimeout(this.alarm);
        for (const command of this.scheduler.handle(next, this.log.now())) this.perform(command);
      }
    } finally {
      this.inputs.length = 0;
      this.cancelled.watch(this.jobs.size > 0);
    }
  }

  private perform(command: SchedulerCommand): void {
    switch (command.type) {
      case 'emit':
        return this.log.emit(command.event);
      case 'prepareStage':
        return this.prepareStage(command);
      case 'launchTask':
        return this.launchTask(command);
      case 'endTask':
        return this.endTask(command);
      case 'abandonTask':
        if (command.task.stage.jobs.size === 0) this.cancelled.add(command.task);
        return this.launcher.drop(command.task.id);
      case 'endJob':
        return this.endJob(command);
      case 'wakeAt':
        this.alarm = setTimeout(() => this.tell({ type: 'woken' }), command.time - this.log.now() + 1);
    }
  }

  private prepareStage({ stage, attempt }: CommandOf<'prepareStage'>): void {
    const sink = stage.writes?.writer ?? this.jobs.get(stage.firstJob)?.action;
    if (!sink) return;
    try {
      if (stage.writes) checkShuffleSize(stage.writes);
      this.tell({ type: 'stagePrepared', stage, attempt, closureBytes: this.launcher.prepare(attempt, sink) });
    } catch (error) {
      this.tell({ type: 'stageRefused', stage, error: describeError(error) });
    }
  }

  private launchTask(command: CommandOf<'launchTask'>): void {
    const { id, stage, partition, attempt, executor, placement } = command.task;
    const where = { job: command.task.job, stage: stage.id, stageAttempt: command.attempt.number };
    this.log.emit({ type: 'taskStarted', task: id, ...where, partition, attempt, executor, placement });
    this.launcher.launch(command).then(
      (report) => this.receive(command, report),
      (error: unknown) => this.tell({ type: 'taskFailed', task: id, error: describeError(error) }),
    );
  }

  private receive(launched: CommandOf<'launchTask'>, report: TaskReport | null): void {
    const { id: task, executor, job } = launched.task;
    if (!this.cluster.executors.has(executor)) return;
    if (!report) return this.tell({ type: 'fetchFailed', task, lost: [] });
    const { outcome } = report;
    this.reports.set(task, report);
    const unwanted = launched.attempt.pipeline.unpersistedRdds();
    for (const rdd of unwanted) this.cluster.removeRdd(rdd);
    const changes = report.blockChanges.filter(({ rdd }) => !unwanted.includes(rdd));
    this.cluster.recordBlockChanges(executor, task, changes);
    if (outcome.kind === 'result') this.countResult(job, outcome.bytes.length);
    if (outcome.kind === 'failed') {
      this.tell({ type: 'taskFailed', task, error: outcome.error, rdd: outcome.rdd, record: outcome.record });
    } else if (outcome.kind === 'fetchFailed') {
      this.tell({ type: 'fetchFailed', task, lost: outcome.lost });
    } else {
      const mapStatus =
        outcome.kind === 'mapOutput' ? { records: outcome.write.records, bytes: outcome.bytes } : undefined;
      const isLarge = report.partitions.some(({ count }) => Number(count) > SAMPLE_LIMIT);
      this.tell({ type: 'taskSucceeded', task, mapStatus, isLarge });
    }
  }

  private countResult(id: number, bytes: number): void {
    const job = this.jobs.get(id);
    if (!job || (job.resultBytes += bytes) <= this.maxResultSize) return;
    const message = errors.resultTooLarge(this.maxResultSize);
    this.tell({ type: 'jobCancelled', job: id, error: { name: 'SparkError', message, site: null } });
  }

  private endTask({ task, outcome, error }: CommandOf<'endTask'>): void {
    const report = this.reports.get(task.id);
    this.cancelled.delete(task);
    this.reports.delete(task.id);
    const used = outcome === 'success' ? report : undefined;
    const result = used?.outcome.kind === 'result' ? used.outcome.bytes : undefined;
    if (result) this.jobs.get(task.job)?.results.set(task.partition, result);
    try {
      if (used?.accumulators) this.accumulators.merge(used.accumulators, task.id);
    } catch (failure) {
      this.log.notice(message('run.accumulatorFailed', { error: describeError(failure).message }));
    }
    this.log.emit({
      type: 'taskEnded',
      task: task.id,
      outcome,
      error,
      partitions: report?.partitions ?? [],
      shuffleRead: report?.shuffleRead ?? { records: 0, bytes: 0, remoteBytes: 0 },
      shuffleWrite: used?.outcome.kind === 'mapOutput' ? used.outcome.write : undefined,
      resultBytes: result?.length ?? 0,
    });
    if (used) this.afterTask();
  }

  private endJob({ job: id, error }: CommandOf<'endJob'>): void {
    const job = this.jobs.get(id);
    this.jobs.delete(id);
    const located = error && { ...error, site: error.site ?? job?.label.site ?? null };
    this.log.emit({ type: 'jobEnded', job: id, error: located });
    if (located) job?.reject(new DescribedError(located, summarizeError(located)));
    else job?.resolve(job.results);
  }
}
