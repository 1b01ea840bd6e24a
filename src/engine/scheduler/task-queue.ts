export interface QueuedTask {
  partition: number;
  /** The executor that should run it. */
  home: number;
  /** Whether its home holds its cached input, rather than just being its turn. */
  cached: boolean;
  /** Until then it waits for its home, even if another executor is idle. */
  stealableAt: number;
}

/** A stage's waiting tasks, by the executor that each prefers. */
export class TaskQueue {
  /** Each list is in reverse, the next task last. */
  private readonly lists = new Map<number, QueuedTask[]>();

  get isEmpty(): boolean {
    return this.lists.size === 0;
  }

  /** Puts a task ahead of the others. */
  push(task: QueuedTask): void {
    const list = this.lists.get(task.home);
    if (list) list.push(task);
    else this.lists.set(task.home, [task]);
  }

  takeOwn(executor: number): QueuedTask | undefined {
    return this.take(executor, (list) => list.pop());
  }

  /** The task that a busy executor would reach last, if it has waited long enough. */
  steal(now: number, isBusy: (executor: number) => boolean): QueuedTask | undefined {
    for (const [home, [last]] of this.lists) {
      if (isBusy(home) && last.stealableAt <= now) return this.take(home, (list) => list.shift());
    }
    return undefined;
  }

  nextStealableAt(): number {
    return Math.min(...[...this.lists.values()].map(([last]) => last.stealableAt));
  }

  clear(): void {
    this.lists.clear();
  }

  private take(home: number, pick: (list: QueuedTask[]) => QueuedTask | undefined): QueuedTask | undefined {
    const list = this.lists.get(home);
    const task = list && pick(list);
    if (list?.length === 0) this.lists.delete(home);
    return task;
  }
}
