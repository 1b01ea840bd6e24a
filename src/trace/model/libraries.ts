// What the libraries tell of their own work.
import type { EventOf } from '../../engine/events/schema.ts';
import type { BatchSample, QueryBatch } from '../../engine/events/query-schema.ts';
import type { OffsetRange } from '../../engine/events/stream-schema.ts';
import type { RunSummary } from '../summary.ts';
import type { Stamped } from './moment.ts';
import type { Place } from './program.ts';

/** One run of a library's iterative algorithm, such as a fit. */
export interface Iteration extends Stamped, Pick<EventOf<'iterationStarted'>, 'title' | 'measure' | 'site'> {
  id: number;
  /** The application's totals as it began. */
  before: Pick<RunSummary, 'jobs' | 'cacheHits'>;
  rounds: Round[];
}

/** `jobs` and `cacheHits` count from the iteration's start. */
export interface Round
  extends Stamped, Pick<EventOf<'roundEnded'>, 'value' | 'sketch'>, Pick<RunSummary, 'jobs' | 'cacheHits'> {
  /** From 1. A first report without a value is the state before any round, and has 0. */
  number: number;
  /** The id of its algorithm's latest job. */
  lastJob: number | null;
}

/** The plans of one action of a DataFrame. */
export interface TracedQuery extends Stamped, Omit<EventOf<'queryPlanned'>, 'type'> {
  site: Place | null;
  /** The physical plan after each change that was made while it ran. */
  revisions: (Stamped & Pick<EventOf<'queryReplanned'>, 'physical' | 'cause'>)[];
}

/** `at` and `time` are those of the end of its interval. */
export interface StreamBatch extends Stamped {
  /** From 1. */
  number: number;
  time: number;
  /** Null where the sources cannot tell. */
  records: number | null;
  offsets: OffsetRange[];
  start: (Stamped & { time: number }) | null;
  end: (Stamped & { time: number; failed: boolean }) | null;
  jobs: number[];
  /** Set for a streaming query's. */
  query?: QueryBatch;
  sample?: BatchSample;
  /** Each stream's RDD, by the stream's id. */
  rdds: Map<number, number>;
}

/** A StreamingContext that has started or, with no `streams`, the streaming queries. Its clock is as it is now, whatever the moment. */
export interface StreamRun extends Stamped, Pick<EventOf<'streamStarted'>, 'intervalMs' | 'streams' | 'feeds'> {
  paused: boolean;
  speed: number;
  stopped: boolean;
  batches: Map<number, StreamBatch>;
  /** The queries that have event time to draw. */
  timedQueries: Set<number>;
  /** The last batch to have started. */
  latest: StreamBatch | null;
}
