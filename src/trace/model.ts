// A trace indexes the event log. Facts are only added, each with `at`, its event's position in the log. The state
// after any prefix of the log is therefore the facts with `at <= moment`, and going back in time replays nothing.
import type { Message } from '../engine/events/message.ts';
import type {
  BlockChange,
  EventOf,
  Fault,
  PartitionMapping,
  PartitionTrace,
  ProgramError,
  RddInfo,
  ShuffleWrite,
  Site,
  Source,
  StageInfo,
} from '../engine/events/schema.ts';
import type { OffsetRange } from '../engine/events/stream-schema.ts';
import type { RunSummary } from './summary.ts';

/** A position in the log. */
export type Moment = number;
export const LATEST: Moment = Infinity;

export interface Stamped {
  at: Moment;
}

/** A site with the source that it names, which a damaged log may not have declared. */
export interface Place extends Site {
  within?: Source;
}

export interface Named {
  name: string | null;
  namedBy: 'variable' | 'setName' | null;
}

export interface Rdd extends RddInfo, Stamped, Named {
  site: Place | null;
  /** Null until it is laid out, which may never happen. */
  partitions: number | null;
  mappings: (PartitionMapping | null)[];
  children: number[];
  /** A null level is an unpersist. */
  persistence: (Stamped & { level: string | null; site: Site | null })[];
  checkpointedAt: Moment | null;
  /** By partition, oldest first. */
  visits: Map<number, Visit[]>;
  blocks: Map<number, BlockEvent[]>;
}

/** One task's pass over one partition. */
export interface Visit extends PartitionTrace, Stamped {
  task: Task;
}

export interface BlockEvent extends BlockChange, Stamped {
  executor: number;
}

export interface Job extends Stamped {
  id: number;
  action: string;
  isSampling: boolean;
  site: Place | null;
  rdd: number;
  stages: Stage[];
  tasks: Task[];
  end: (Stamped & { error: ProgramError | null }) | null;
}

export interface Stage extends Omit<StageInfo, 'tasks'> {
  job: Job;
  taskCount: number;
  tasks: Task[];
  attempts: (Stamped & { partitions: number; closureBytes: number })[];
}

export interface Task extends Stamped {
  id: number;
  stage: Stage;
  stageAttempt: number;
  partition: number;
  attempt: number;
  executor: number;
  placement: EventOf<'taskStarted'>['placement'];
  time: number;
  visits: Visit[];
  blocks: BlockEvent[];
  end: TaskEnd | null;
}

export interface TaskEnd extends Stamped, Omit<EventOf<'taskEnded'>, 'type' | 'task' | 'partitions'> {
  /** To the shuffle, in all. */
  recordsWritten: number;
}

export interface MapOutput extends Stamped {
  task: Task;
  /** Null where the output was dropped or found missing. */
  write: ShuffleWrite | null;
}

export interface Shuffle {
  id: number;
  /** The RDD that is written, and the one that reads it: -1 while an adaptive query has yet to define that. */
  writer: number;
  reader: number;
  /** By map partition, oldest first. */
  outputs: Map<number, MapOutput[]>;
}

export interface Executor extends Stamped {
  id: number;
  memory: number;
  removed: (Stamped & { reason: Message; keepsOutputs?: boolean }) | null;
}

export interface Broadcast extends Stamped, Named {
  id: number;
  bytes: number;
  preview: string;
  site: Site | null;
  sentTo: (Stamped & { executor: number })[];
  removed: (Stamped & { destroyed: boolean }) | null;
}

export interface Accumulator extends Stamped, Named {
  id: number;
  initial: string;
  site: Site | null;
  updates: (Stamped & { task: Task | null; update: string; value: string })[];
}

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
export interface Query extends Stamped, Omit<EventOf<'queryPlanned'>, 'type'> {
  site: Place | null;
  /** The physical plan after each change that was made while it ran. */
  revisions: (Stamped & Pick<EventOf<'queryReplanned'>, 'physical' | 'cause'>)[];
}

/** `at` and `time` are those of the end of its interval. */
export interface Batch extends Stamped {
  /** From 1. */
  number: number;
  time: number;
  /** Null where the sources cannot tell. */
  records: number | null;
  offsets: OffsetRange[];
  start: (Stamped & { time: number }) | null;
  end: (Stamped & { time: number; failed: boolean }) | null;
  jobs: number[];
  /** Each stream's RDD, by the stream's id. */
  rdds: Map<number, number>;
}

/** A StreamingContext that has started. Its clock is as it is now, whatever the moment. */
export interface StreamRun extends Stamped, Pick<EventOf<'streamStarted'>, 'intervalMs' | 'streams' | 'feeds'> {
  paused: boolean;
  speed: number;
  stopped: boolean;
  batches: Map<number, Batch>;
  /** The last batch to have started. */
  latest: Batch | null;
}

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
  iterations: Map<number, Iteration>;
  queries: Map<number, Query>;
  /** The latest, if there have been several. */
  stream: StreamRun | null;
  faults: (Stamped & { fault: Fault; tasksBefore: number })[];
  /** Exact, however much detail has been dropped. */
  totals: RunSummary;
  ended: boolean;
}

export type StepSubject =
  | { kind: 'defined' | 'persisted' | 'unpersisted' | 'checkpointed'; rdd: Rdd; site: Site | null }
  | { kind: 'jobStarted' | 'jobEnded'; job: Job }
  | { kind: 'stageSkipped' | 'stageStarted' | 'stageEnded'; job: Job; stage: Stage }
  | { kind: 'task'; job: Job; task: Task }
  | { kind: 'fault'; fault: Fault }
  | { kind: 'executorLost'; executor: Executor }
  | { kind: 'outputsLost'; shuffle: number; partitions: number[] }
  | { kind: 'broadcast'; broadcast: Broadcast };

/** A moment worth stopping at in a replay. `tasksDone` counts the application's successful tasks up to it. */
export type Step = StepSubject & Stamped & { application: Application; tasksDone: number };

/** The last entry of a history, oldest first, that had happened by a moment. */
export function latest<Entry extends Stamped>(history: readonly Entry[] | undefined, now: Moment): Entry | undefined {
  return history?.findLast((entry) => entry.at <= now);
}

export function happened<Fact extends Stamped>(fact: Fact | null | undefined, now: Moment): fact is Fact {
  return fact != null && fact.at <= now;
}

export function succeeded(task: Task, now: Moment = LATEST): boolean {
  return happened(task.end, now) && task.end.outcome === 'success';
}

export function appendTo<Key, Entry>(lists: Map<Key, Entry[]>, key: Key, entry: Entry): void {
  const list = lists.get(key);
  if (list) list.push(entry);
  else lists.set(key, [entry]);
}

export function groupBy<Key, Entry>(entries: Iterable<Entry>, keyOf: (entry: Entry) => Key): Map<Key, Entry[]> {
  const groups = new Map<Key, Entry[]>();
  for (const entry of entries) appendTo(groups, keyOf(entry), entry);
  return groups;
}

export function sumOf<Entry>(entries: Iterable<Entry>, valueOf: (entry: Entry) => number): number {
  let sum = 0;
  for (const entry of entries) sum += valueOf(entry);
  return sum;
}

/** Zero where there are no entries. */
export function maxOf<Entry>(entries: Iterable<Entry>, valueOf: (entry: Entry) => number): number {
  let max = 0;
  for (const entry of entries) max = Math.max(max, valueOf(entry));
  return max;
}
