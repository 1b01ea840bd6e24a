import { message } from '../events/message.ts';
import type { Task } from '../scheduler/stage.ts';
import type { Cluster } from './cluster.ts';

const PATIENCE_MS = 3000;

/**
 * Tasks that go on after their job has ended. Running code cannot be interrupted, so one that keeps another job
 * waiting is ended with its executor. That loses the executor's cache, and so is done only then.
 */
export class CancelledTasks {
  /** When patience with each runs out, the soonest first. */
  private readonly deadlines = new Map<Task, number>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly cluster: Cluster;

  constructor(cluster: Cluster) {
    this.cluster = cluster;
  }

  add(task: Task): void {
    this.deadlines.set(task, performance.now() + PATIENCE_MS);
  }

  delete(task: Task): void {
    this.deadlines.delete(task);
  }

  /** Call after any change to the tasks, or to whether a job is running. */
  watch(isJobRunning: boolean): void {
    clearTimeout(this.timer);
    const [first] = this.deadlines;
    if (!first || !isJobRunning) return;
    const [{ executor }, deadline] = first;
    const end = (): void => this.cluster.replace(executor, message('run.taskOutlivedJob'));
    this.timer = setTimeout(end, deadline - performance.now());
  }
}
