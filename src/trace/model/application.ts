import type { Fault } from '../../engine/events/schema.ts';
import type { RunSummary } from '../summary.ts';
import type { Executor, Job, Shuffle, Stage, Task } from './jobs.ts';
import type { Iteration, Query, StreamRun } from './libraries.ts';
import type { Stamped } from './moment.ts';
import type { Accumulator, Broadcast, Rdd } from './program.ts';

/** One SparkContext. */
export interface Application extends Stamped {
  name: string;
  rdds: Map<number, Rdd>;
  jobs: Map<number, Job>;
  stages: Map<number, Stage>;
  tasks: Map<number, Task>;
  shuffles: Map<number, Shuffle>;
  executors: Map<number, Executor>;
  broadcasts: Map<number, Broadcast>;
  accumulators: Map<number, Accumulator>;
  /** For each name, the RDDs that the latest cell to use it gave it to. */
  namedInCells: Map<string, Rdd[]>;
  iterations: Map<number, Iteration>;
  queries: Map<number, Query>;
  /** The latest, if there have been several. */
  stream: StreamRun | null;
  faults: (Stamped & { fault: Fault; tasksBefore: number })[];
  /** Exact, however much detail has been dropped. */
  totals: RunSummary;
  ended: boolean;
}
