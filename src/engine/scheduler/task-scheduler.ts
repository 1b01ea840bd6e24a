import type { Settings } from '../conf.ts';
import type { DagScheduler } from './dag-scheduler.ts';
import type { Locations } from './locations.ts';
import type { SchedulerCommand } from './messages.ts';
import { slowestTask } from './speculation.ts';
import type { Stage, Task } from './stage.ts';

/**
 * A task with no cached input waits for the executor whose turn it is, so that a small job is placed alike on every
 * computer. Once its stage is known to be large, balance matters more.
 */
const TURN_WAIT_MS = { small: 1500, large: 20 };

export type TaskSettings = Pick<Settings, 'localityWaitMs' | 'speculation'>;

type Choice = Pick<Task, 'stage' | 'partition' | 'placement'>;

/** Gives the active stages' tasks to executors, one task at a time each. */
export class TaskScheduler {
  paceMs = 0;
  /** What each live executor is running. The one that launched last comes last. */
  private readonly executors = new Map<number, Task | null>();
  private nextTaskId = 0;
  private lastLaunchAt = -Infinity;
  private readonly dag: DagScheduler;
  private readonly locations: Locations;
  private readonly settings: TaskSettings;
  private readonly issue: (command: SchedulerCommand) => void;

  constructor(
    dag: DagScheduler,
    locations: Locations,
    settings: TaskSettings,
    issue: (command: SchedulerCommand) => void,
  ) {
    this.dag = dag;
    this.locations = locations;
    this.settings = settings;
    this.issue = issue;
  }

  addExecutor(executor: number): void {
    this.executors.set(executor, null);
  }

  /** Returns the task that it was running. */
  removeExecutor(executor: number): Task | undefined {
    const task = this.executors.get(executor);
    this.executors.delete(executor);
    return task ?? undefined;
  }

  /** Frees the executor of a task that has reported. Undefined if that executor is already given up for dead. */
  release(id: number): Task | undefined {
    const task = [...this.executors.values()].find((running) => running?.id === id);
    if (task) this.executors.set(task.executor, null);
    return task ?? undefined;
  }

  /** Queues all of a stage's missing partitions afresh. */
  requeue(stage: Stage, now: number): void {
    stage.queue.clear();
    for (const partition of stage.missingPartitions(this.locations).reverse()) this.enqueue(stage, partition, now);
  }

  enqueue(stage: Stage, partition: number, now: number): void {
    if (!stage.attempt?.prepared || stage.running.has(partition)) return;
    const holder = stage.attempt.pipeline.cacheHolder(partition, this.locations);
    const cached = holder !== undefined;
    const turns = [...this.executors.keys()].sort((a, b) => a - b);
    const home = holder ?? turns[partition % turns.length];
    const paced = this.paceMs * (stage.partitions.length + 1);
    const turnWait = TURN_WAIT_MS[stage.isLarge || this.settings.speculation ? 'large' : 'small'];
    stage.queue.push({
      partition,
      home,
      cached,
      stealableAt: now + paced + (cached ? this.settings.localityWaitMs : turnWait),
    });
  }

  /** Launches what can start now, and asks to be woken when waiting longer would let more start. */
  offer(now: number): void {
    for (const executor of this.idleExecutors()) {
      if (now < this.lastLaunchAt + this.paceMs) break;
      let choice = this.choose(executor, now);
      while (choice && !this.launch(choice, executor, now)) choice = this.choose(executor, now);
    }
    if (this.idleExecutors().length === 0) return;
    const paceEnds = this.lastLaunchAt + this.paceMs;
    const times = [...this.dag.active].map((stage) => {
      if (stage.queue.isEmpty) return this.slowest(stage)?.at ?? Infinity;
      return paceEnds > now ? paceEnds : stage.queue.nextStealableAt();
    });
    const time = Math.max(paceEnds, Math.min(...times));
    if (time < Infinity) this.issue({ type: 'wakeAt', time });
  }

  private idleExecutors(): number[] {
    return [...this.executors].filter(([, task]) => !task).map(([executor]) => executor);
  }

  private slowest(stage: Stage): ReturnType<typeof slowestTask> {
    const { speculation } = this.settings;
    return speculation && stage.attempt?.prepared ? slowestTask(stage, speculation) : undefined;
  }

  private choose(executor: number, now: number): Choice | undefined {
    for (const stage of this.dag.active) {
      const own = stage.queue.takeOwn(executor);
      if (own) return { stage, partition: own.partition, placement: own.cached ? 'cache' : 'any' };
    }
    for (const stage of this.dag.active) {
      const stolen = stage.queue.steal(now, (home) => Boolean(this.executors.get(home)));
      if (stolen) return { stage, partition: stolen.partition, placement: 'any' };
      const slow = stage.queue.isEmpty ? this.slowest(stage) : undefined;
      if (slow && slow.at <= now) return { stage, partition: slow.partition, placement: 'speculative' };
    }
    return undefined;
  }

  /** Returns false if the task's input turns out to be lost; its stage then waits for it to be made again. */
  private launch(choice: Choice, executor: number, now: number): boolean {
    const { stage, partition } = choice;
    const inputs = stage.attempt?.pipeline.inputsOf(partition, this.locations);
    if (!stage.attempt || !inputs) {
      this.dag.settle(stage);
      return false;
    }
    const attempt = stage.launches.get(partition) ?? 0;
    const task: Task = { ...choice, id: this.nextTaskId++, job: stage.firstJob, attempt, executor, startedAt: now };
    stage.launches.set(partition, attempt + 1);
    stage.running.set(partition, [...(stage.running.get(partition) ?? []), task]);
    this.executors.delete(executor);
    this.executors.set(executor, task);
    this.lastLaunchAt = now;
    this.issue({ type: 'launchTask', task, attempt: stage.attempt, inputs });
    return true;
  }
}
