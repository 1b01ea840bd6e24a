import type { Listened } from './listener-events.ts';

type TaskEvent = Listened<'TaskStart' | 'TaskEnd'>;

interface Executor {
  cores: number;
  running: Set<number>;
  waiting: Listened<'TaskStart'>[];
}

/** Spark logs a task's start just before the end of the task whose core it takes. This puts the two in order. */
export class TaskSlots {
  private readonly executors = new Map<string, Executor>();

  addExecutor({ 'Executor ID': name, 'Executor Info': info }: Listened<'ExecutorAdded'>): void {
    if (info['Total Cores'] > 0)
      this.executors.set(name, { cores: info['Total Cores'], running: new Set(), waiting: [] });
  }

  /** The events that are due now. */
  order(event: TaskEvent): TaskEvent[] {
    const { 'Task ID': task, 'Executor ID': name } = event['Task Info'];
    const executor = this.executors.get(name);
    if (!executor) return [event];
    const { cores, running, waiting } = executor;
    // More can wait only where Spark has dropped the ends of tasks.
    const starts = (): TaskEvent[] => {
      const due = waiting.splice(0, Math.max(0, cores - running.size, waiting.length - cores));
      for (const start of due) running.add(start['Task Info']['Task ID']);
      return due;
    };
    if (event.Event === 'SparkListenerTaskStart') {
      waiting.push(event);
      return starts();
    }
    const own = running.delete(task) ? -1 : waiting.findIndex((start) => start['Task Info']['Task ID'] === task);
    return [...(own < 0 ? [] : waiting.splice(own, 1)), event, ...starts()];
  }
}
