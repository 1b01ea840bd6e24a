import type { Settings } from '../conf.ts';
import type { ProgramError } from '../events/schema.ts';
import type { LostInput } from '../executor/task-protocol.ts';
import { DagScheduler } from './dag-scheduler.ts';
import type { Locations } from './locations.ts';
import type { SchedulerCommand, SchedulerInput } from './messages.ts';
import type { Task } from './stage.ts';
import { TaskScheduler, type TaskSettings } from './task-scheduler.ts';

type InputOf<Type> = Extract<SchedulerInput, { type: Type }>;

/** A synchronous state machine: an input and the time go in, commands come out. It decides what a report means. */
export class Scheduler {
  private commands: SchedulerCommand[] = [];
  private readonly locations: Locations;
  private readonly maxFailures: number;
  private readonly dag: DagScheduler;
  private readonly tasks: TaskScheduler;

  constructor(locations: Locations, settings: TaskSettings & Pick<Settings, 'maxFailures'>) {
    const issue = (command: SchedulerCommand): void => void this.commands.push(command);
    this.locations = locations;
    this.maxFailures = settings.maxFailures;
    this.dag = new DagScheduler(locations, issue);
    this.tasks = new TaskScheduler(this.dag, locations, settings, issue);
  }

  handle(input: SchedulerInput, now: number): SchedulerCommand[] {
    this.commands = [];
    this.apply(input, now);
    this.tasks.offer(now);
    return this.commands;
  }

  private apply(input: SchedulerInput, now: number): void {
    switch (input.type) {
      case 'jobSubmitted':
        return this.dag.startJob(input.job, input.goal, input.label);
      case 'jobCancelled':
        return this.dag.endJob(input.job, input.error);
      case 'stagePrepared':
        return this.stagePrepared(input, now);
      case 'stageRefused':
        return this.dag.failStage(input.stage, input.error);
      case 'taskSucceeded':
      case 'taskFailed':
      case 'fetchFailed':
        return this.taskReported(input, now);
      case 'executorsAdded':
        for (const executor of input.executors) this.tasks.addExecutor(executor);
        return this.requeueAll(now);
      case 'executorLost':
        return this.executorLost(input, now);
      case 'paceChanged':
        this.tasks.paceMs = input.paceMs;
        return this.requeueAll(now);
      case 'woken':
        return;
    }
  }

  private stagePrepared({ stage, attempt, closureBytes }: InputOf<'stagePrepared'>, now: number): void {
    if (stage.attempt !== attempt) return;
    attempt.prepared = true;
    const partitions = stage.missingPartitions(this.locations);
    this.commands.push({
      type: 'emit',
      event: {
        type: 'stageSubmitted',
        job: stage.firstJob,
        stage: stage.id,
        attempt: attempt.number,
        partitions,
        closureBytes,
      },
    });
    this.tasks.requeue(stage, now);
  }

  private taskReported(report: InputOf<'taskSucceeded' | 'taskFailed' | 'fetchFailed'>, now: number): void {
    const task = this.tasks.release(report.task);
    if (!task) return;
    if (!stopRunning(task)) {
      this.commands.push({ type: 'endTask', task, outcome: 'superseded' });
    } else if (report.type === 'taskSucceeded') {
      this.succeed(task, report, now);
    } else if (report.type === 'taskFailed') {
      this.fail(task, 'failed', report, now);
    } else {
      this.commands.push({ type: 'endTask', task, outcome: 'fetchFailed' });
      for (const lost of report.lost) this.forget(lost);
      this.tasks.enqueue(task.stage, task.partition, now);
    }
  }

  private succeed(task: Task, { mapStatus, isLarge }: InputOf<'taskSucceeded'>, now: number): void {
    const { stage, partition, executor } = task;
    this.commands.push({ type: 'endTask', task, outcome: 'success' });
    for (const copy of stage.running.get(partition) ?? []) this.commands.push({ type: 'abandonTask', task: copy });
    stage.running.delete(partition);
    stage.durations.push(now - task.startedAt);
    if (stage.writes && mapStatus)
      this.locations.addMapOutput(stage.writes.shuffle, partition, { ...mapStatus, executor });
    else stage.delivered.add(partition);
    if (isLarge && !stage.isLarge) {
      stage.isLarge = true;
      if (!stage.queue.isEmpty) this.tasks.requeue(stage, now);
    }
    if (stage.attempt?.prepared && stage.queue.isEmpty && stage.running.size === 0) this.dag.settle(stage);
  }

  private fail(
    task: Task,
    outcome: 'failed' | 'executorLost',
    { error, rdd, record }: { error: ProgramError; rdd?: number; record?: string },
    now: number,
  ): void {
    const { stage, partition, executor } = task;
    const attempts = (stage.failures.get(partition) ?? 0) + 1;
    stage.failures.set(partition, attempts);
    const located = { ...error, task: { stage: stage.id, partition, executor, attempts, rdd, record } };
    this.commands.push({ type: 'endTask', task, outcome, error: located });
    if (attempts >= this.maxFailures) this.dag.failStage(stage, located);
    else this.tasks.enqueue(stage, partition, now);
  }

  private forget(lost: LostInput): void {
    if ('rdd' in lost) return this.locations.removeBlock(lost.rdd, lost.partition, lost.executor);
    // The report may be about a copy that has been replaced since.
    if (this.locations.mapOutput(lost.shuffle, lost.map)?.executor !== lost.executor) return;
    this.locations.removeMapOutput(lost.shuffle, lost.map);
    this.commands.push({
      type: 'emit',
      event: { type: 'mapOutputsLost', shuffle: lost.shuffle, partitions: [lost.map] },
    });
  }

  private executorLost({ executor, crash }: InputOf<'executorLost'>, now: number): void {
    this.locations.removeExecutor(executor);
    const task = this.tasks.removeExecutor(executor);
    if (task && stopRunning(task) && crash) this.fail(task, 'executorLost', { error: crash }, now);
    else if (task) this.commands.push({ type: 'endTask', task, outcome: 'executorLost' });
    this.requeueAll(now);
  }

  private requeueAll(now: number): void {
    for (const stage of this.dag.active) this.tasks.requeue(stage, now);
  }
}

/** Takes a task off its stage's books. Returns false if the stage had already stopped wanting it. */
function stopRunning(task: Task): boolean {
  const { running } = task.stage;
  const copies = running.get(task.partition) ?? [];
  if (!copies.includes(task)) return false;
  const others = copies.filter((copy) => copy !== task);
  if (others.length > 0) running.set(task.partition, others);
  else running.delete(task.partition);
  return true;
}
