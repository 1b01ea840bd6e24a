import type { Action } from '../computation.ts';
import { message } from '../events/message.ts';
import type { ShippedFunction } from '../events/schema.ts';
import type { StageCode, TaskReport, TaskSpec } from '../executor/task-protocol.ts';
import type { SchedulerCommand } from '../scheduler/messages.ts';
import type { StageAttempt } from '../scheduler/stage.ts';
import { serializeWithBroadcasts, type Broadcasts } from './broadcasts.ts';
import type { Cluster } from './cluster.ts';
import type { Driver } from './driver.ts';
import type { ExecutorProcess } from './executor-process.ts';

/** Serialises each stage attempt's code once, and sends tasks to executors with all that they lack. */
export class TaskLauncher {
  private readonly prepared = new WeakMap<StageAttempt, ReturnType<typeof serializeWithBroadcasts>>();
  private readonly reportedFunctions = new Set<string>();
  /** For each task that a slow executor is holding back, the function that drops it. */
  private readonly held = new Map<number, () => void>();
  private readonly driver: Driver;
  private readonly cluster: Cluster;
  private readonly broadcasts: Broadcasts;

  constructor(driver: Driver, cluster: Cluster, broadcasts: Broadcasts) {
    this.driver = driver;
    this.cluster = cluster;
    this.broadcasts = broadcasts;
  }

  /** Copies the closures as they are now, and returns their size. Throws if they cannot be sent. */
  prepare(attempt: StageAttempt, sink: Action): number {
    const functions: ShippedFunction[] = [];
    const onFunction = (shipped: ShippedFunction): void => {
      const key = `${shipped.source}:${shipped.range.join()}`;
      if (!this.reportedFunctions.has(key)) functions.push(shipped);
      this.reportedFunctions.add(key);
    };
    const code: StageCode = { computations: attempt.pipeline.computations, sink };
    const { bytes, broadcasts } = serializeWithBroadcasts(code, { onFunction });
    this.prepared.set(attempt, { bytes, broadcasts: this.broadcasts.withNested(broadcasts) });
    if (functions.length > 0) this.driver.log.emit({ type: 'codeShipped', functions });
    return bytes.length;
  }

  /** Resolves to null if the task was dropped before it ran, and never if its executor dies. */
  async launch({
    task,
    attempt,
    inputs,
  }: Extract<SchedulerCommand, { type: 'launchTask' }>): Promise<TaskReport | null> {
    const executor = this.cluster.executors.get(task.executor);
    const code = this.prepared.get(attempt);
    if (!executor || !code || (executor.delayMs > 0 && !(await this.hold(task.id, executor.delayMs)))) return null;
    const spec: TaskSpec = {
      id: task.id,
      stage: task.stage.id,
      partition: task.partition,
      attempt: task.attempt,
      nodes: attempt.pipeline.nodes,
      code: code.bytes,
      shuffle: task.stage.writes?.shuffle ?? null,
      inputs,
      broadcasts: this.broadcasts.deliver(code.broadcasts, task.executor),
      libraries: this.driver.pool.libraries,
      fileChanges: this.driver.journal.newsFor(executor),
    };
    return this.run(executor, spec);
  }

  /** Code that is already running cannot be interrupted, so this only drops a task that is held back. */
  drop(task: number): void {
    this.held.get(task)?.();
  }

  /** In the page a task works on its own copy of the files. If another has changed one meanwhile, it starts again. */
  private async run(executor: ExecutorProcess, spec: TaskSpec): Promise<TaskReport> {
    const { journal, log } = this.driver;
    const report = await executor.runner.runTask(spec);
    const contested = journal.contestedPath(executor, report.fileChanges);
    if (contested === undefined) {
      journal.merge(executor, report.fileChanges);
      return report;
    }
    log.notice(message('files.contested', { path: contested }));
    const fileChanges = [...journal.newsFor(executor), ...journal.undo(report.fileChanges)];
    const again = await this.run(executor, { ...spec, fileChanges });
    return { ...again, blockChanges: [...report.blockChanges, ...again.blockChanges] };
  }

  /** Resolves to whether the task should still run. */
  private hold(task: number, delayMs: number): Promise<boolean> {
    return new Promise<boolean>((resolve) => {
      const timer = setTimeout(resolve, delayMs, true);
      this.held.set(task, () => {
        clearTimeout(timer);
        resolve(false);
      });
    }).finally(() => this.held.delete(task));
  }
}
