import { errors } from '../../messages/en/errors/engine.ts';
import type { Host } from '../host.ts';
import { SparkError } from '../spark-error.ts';
import type { BroadcastStore } from './broadcast-store.ts';
import type { TaskPrinter } from './task-printer.ts';

/** What code inside a task can reach. */
export interface RunningTask {
  id: number;
  stage: number;
  partition: number;
  attempt: number;
  executor: number;
  host: Host;
  printer: TaskPrinter;
  broadcasts: BroadcastStore;
  /** By accumulator id. The values are serialised when the task ends. */
  accumulatorUpdates: Map<number, unknown>;
  /** Called when the work is over, even if it failed, and before the traces and accumulator updates are taken. */
  onEnd: (() => void)[];
  /** The input of the user function that threw last. */
  culprit?: { error: unknown; rdd: number; record: string };
}

// A task runs synchronously and alone on its thread. User code reaches it through `console`, accumulators
// and broadcasts, none of which takes it as an argument.
let current: RunningTask | undefined;

export const currentTask = (): RunningTask | undefined => current;

export function requireTask(subject: string): RunningTask {
  if (!current) throw new SparkError(errors.onlyInTask(subject));
  return current;
}

export function runAsTask<Result>(task: RunningTask, body: () => Result): Result {
  current = task;
  try {
    return body();
  } finally {
    current = undefined;
  }
}
