import { area } from '../area.ts';
import { plural } from '../quantities.ts';

/** The Timeline tab. */
export const timeline = area('timeline', {
  fetchFailed: 'fetch failed',
  discarded: 'discarded',
  retry: 'retry',
  severalTasks: (tasks: number, partition: number, stage: number) =>
    `${plural(tasks, 'task')}, up to partition ${partition} of stage ${stage}`,
  task: (stage: number, partition: number) => `Stage ${stage}, partition ${partition}`,
  empty: 'Each executor’s tasks appear here as they run.',
  executors: 'Executors',
  add: 'Add executor',
  toScaleHint: 'Otherwise short tasks are stretched and idle time is left out',
  toScale: 'To scale',
  dead: 'dead',
  killExecutor: (id: number) => `Kill executor ${id}`,
  kill: 'Kill',
  slowExecutor: (id: number) => `Slow executor ${id}`,
  slow: 'Slow',
  fullSpeed: 'Full speed',
  slowLive: (seconds: number) => `Slow live: ${seconds} s a task`,
  pace: 'Scheduler pace',
});
