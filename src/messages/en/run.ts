import { area } from '../area.ts';

/** The program, its context and its jobs. */
export const run = area('run', {
  noCluster: ({ master, executors }: { master: string; executors: number }) =>
    `There is no cluster at ${master} here, so the program runs locally on ${executors} executors.`,
  executorLimit: ({ master, limit }: { master: string; limit: number }) =>
    `${master} keeps its default parallelism, but runs on ${limit} executors, the limit.`,
  readyMadeContextStopped: 'The ready-made sc was stopped to make way for this SparkContext.',
  taskOutlivedJob: 'a task of a job that had ended was still running',
  lateCheckpoint: 'This checkpoint will not be written: Spark needs it marked before the first action on the RDD.',
  objectChangedInTask: ({ name }: { name: string }) =>
    `A task changes ${name}. Each task has its own copy, as on a cluster, so the driver will not see the change, though with Spark's local master it would. Use an accumulator.`,
  negativeLongKey:
    'A shuffle has a negative Long key. Here it is placed as the same Int would be, so on Spark it may be in another partition, and print in another order. The values are the same.',
  accumulatorFailed: ({ error }: { error: string }) => `An accumulator could not be updated: ${error}`,
  outputLimit: ({ lines, characters }: { lines: number; characters: number }) =>
    `The output has passed its limit of ${lines.toLocaleString('en')} lines or ${characters.toLocaleString('en')} characters. The program goes on, but no more is shown.`,
  outputNotKept: ({ lines, characters }: { lines: number; characters: number }) =>
    `The rest of the output is not shown: the page keeps ${lines.toLocaleString('en')} lines and ${characters.toLocaleString('en')} characters.`,
  outputNotLogged: 'An event log does not hold what the program printed.',
  figureNotShown: 'A figure is not shown on the command line. Use savefig to keep it.',
  packagesFetched: ({ names, origin }: { names: string; origin: string }) =>
    `Fetched ${names} from ${origin}, and kept a copy for next time.`,
  freshContext: 'This is a fresh context, without the program’s variables.',
  shellStopped: 'Stopped. The next entry starts a fresh context.',
});
