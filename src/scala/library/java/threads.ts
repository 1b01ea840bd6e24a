// Threads on the driver. They take turns: another runs only while one sleeps or waits for a job.
import { currentDriver } from '../../../engine/driver/driver.ts';
import { currentTask } from '../../../engine/executor/running-task.ts';
import { printError } from '../console.ts';
import { caught, raise } from '../exceptions.ts';
import { ScalaObject } from '../values.ts';

interface Runnable {
  run(): unknown;
}

let made = 0;

export class Thread extends ScalaObject {
  private target: Runnable | undefined;
  private name = `Thread-${made++}`;
  private running: Promise<unknown> | undefined;
  private hasEnded = false;

  /** Takes what to run, a name, or both. */
  init(...args: (Runnable | (() => unknown) | string | undefined)[]): this {
    for (const arg of args) {
      if (typeof arg === 'string') this.name = arg;
      else if (arg) this.target = typeof arg === 'function' ? { run: arg } : arg;
    }
    return this;
  }

  run(): unknown {
    return this.target?.run();
  }

  start(): void {
    if (currentTask())
      raise('UnsupportedOperationException', "A thread inside a task is not supported in Shuffleboard's Scala.");
    if (this.running) raise('IllegalArgumentException', `The thread ${this.name} was started already.`);
    const running = new Promise((resolve) => setTimeout(resolve))
      .then(() => this.run())
      .catch((error: unknown) => printError(`Exception in thread "${this.name}" ${caught(error).toString()}\n`))
      .finally(() => (this.hasEnded = true));
    this.running = currentDriver().track(running);
  }

  async join(): Promise<void> {
    await this.running;
  }

  isAlive(): boolean {
    return this.running !== undefined && !this.hasEnded;
  }

  getName(): string {
    return this.name;
  }
}

/** It tells the driver from a task, and no more. */
export function currentThreadName(): string {
  const task = currentTask();
  if (!task) return 'main';
  return `Executor task launch worker for task ${task.partition}.${task.attempt} in stage ${task.stage}.0 (TID ${task.id})`;
}
