import { currentTask, type RunningTask } from '../engine/executor/running-task.ts';
import { registerNames } from '../engine/serialization/index.ts';

/** Tells code inside a task which task it is. */
export class TaskContext {
  private readonly task: RunningTask;

  private constructor(task: RunningTask) {
    this.task = task;
  }

  /** The running task's context. On the driver it is null, as in Spark. */
  static get(): TaskContext {
    const task = currentTask();
    return task ? new TaskContext(task) : (null as never);
  }

  /** The running task's partition, or 0 on the driver. */
  static getPartitionId(): number {
    return currentTask()?.partition ?? 0;
  }

  partitionId(): number {
    return this.task.partition;
  }

  stageId(): number {
    return this.task.stage;
  }

  /** 0 the first time that this task is tried. */
  attemptNumber(): number {
    return this.task.attempt;
  }

  /** Different for every attempt of every task. */
  taskAttemptId(): number {
    return this.task.id;
  }
}

registerNames('rdd', { TaskContext });
