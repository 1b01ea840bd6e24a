import type { Fault } from '../../engine/events/schema.ts';
import type { RunSummary } from '../summary.ts';
import type { TracedExecutor, TracedJob, Shuffle, TracedStage, TracedTask } from './jobs.ts';
import type { Iteration, TracedQuery, StreamRun } from './libraries.ts';
import type { Stamped } from './moment.ts';
import type { Accumulator, TracedBroadcast, Rdd } from './program.ts';

/** One SparkContext. */
export interface TracedApplication extends Stamped {
  name: string;
  rdds: Map<number, Rdd>;
  jobs: Map<number, TracedJob>;
  stages: Map<number, TracedStage>;
  tasks: Map<number, TracedTask>;
  shuffles: Map<number, Shuffle>;
  executors: Map<number, TracedExecutor>;
  broadcasts: Map<number, TracedBroadcast>;
  accumulators: Map<number, Accumulator>;
  /** For each name, the RDDs that the latest cell to use it gave it to. */
  namedInCells: Map<string, Rdd[]>;
  iterations: Map<number, Iteration>;
  queries: Map<number, TracedQuery>;
  /** The latest, if there have been several. */
  stream: StreamRun | null;
  faults: (Stamped & { fault: Fault; tasksBefore: number })[];
  /** Exact, however much detail has been dropped. */
  totals: RunSummary;
  ended: boolean;
}
