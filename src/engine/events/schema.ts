// The event log: everything a run tells the outside. Events are plain JSON. They are declared as schemas
// because the page must validate what the sandbox sends; the engine imports only the types.
import * as v from 'valibot';
import { count } from './count-schema.ts';
import { batchSampleSchema, queryBatchSchema } from './query-schema.ts';
import { sketchSchema } from './sketch-schema.ts';
import { feedSchema, offsetRangeSchema, streamSchema } from './stream-schema.ts';
import { RDD_TRAITS } from './traits.ts';

const counts = v.array(count);
const texts = v.array(v.string());
/** Milliseconds since the run began. */
const time = v.pipe(v.number(), v.finite());

/** Code of the user's. */
const source = v.object({
  id: count,
  /** An `answer` is an expression that a lesson's check looks at. */
  kind: v.picklist(['program', 'module', 'cell', 'shell', 'answer']),
  /** The file of a program or a module, or the number of a cell or a shell entry. */
  name: v.string(),
  /** Empty where it is not known, as in a log from real Spark. */
  text: v.string(),
});

/** A line of a declared source, from 1. */
const site = v.object({ source: count, line: count });

/** See `Message`. */
const message = v.object({
  code: v.string(),
  args: v.optional(v.record(v.string(), v.union([v.string(), v.number(), v.boolean()]))),
});

const partitioner = v.object({
  kind: v.picklist(['hash', 'range', 'custom']),
  partitions: count,
  /** Short enough for a badge: `hash % 2`. */
  label: v.string(),
  /** A range partitioner's upper bounds, inclusive, as the language prints them. */
  bounds: v.optional(texts),
  descending: v.optional(v.boolean()),
});

/** What a planner sees in an operator that the user could make cheaper. `subject` is the expression at fault. */
const concern = v.object({
  kind: v.picklist(['everyPair', 'notPushed', 'oneWindow', 'udfFilter']),
  subject: v.optional(v.string()),
});

const rdd = v.object({
  id: count,
  /** The method that the user called. */
  operation: v.string(),
  /** One call can make several RDDs, which share this number. */
  call: count,
  /** `result` is what the call returned, `combine` its map-side combine, `step` any other RDD inside it. */
  role: v.picklist(['result', 'combine', 'step']),
  /** What a step does, what a source reads, or an operator's arguments. */
  detail: v.optional(message),
  traits: v.optional(v.array(v.picklist(RDD_TRAITS))),
  site: v.nullable(site),
  /** `shuffle` is null for a narrow dependency. */
  parents: v.array(v.object({ rdd: count, shuffle: v.nullable(count) })),
  partitioner: v.nullable(partitioner),
  /** What its shuffle placed the records by, where the RDD itself does not keep that. */
  placedBy: v.optional(partitioner),
  /** Set on a query's operators, whose records are rows: a cell for each column, with `CELL_SEPARATOR` between. */
  columns: v.optional(texts),
  /** The query that the operator belongs to; see `queryPlanned`. */
  query: v.optional(count),
  /** The id of its operator in that query's physical plan. */
  operator: v.optional(count),
  /** The RDD whose rows were collected and broadcast to this join. */
  broadcastFrom: v.optional(count),
  concern: v.optional(concern),
});

/**
 * Which parent partitions a child partition reads; see `parentPartitions`. Of a shuffle, it may read only what a range
 * of map tasks wrote: `maps` then has the start and the end for each partition.
 */
const partitionMapping = v.variant('kind', [
  v.object({ kind: v.literal('same') }),
  v.object({ kind: v.literal('offset'), start: count, length: count }),
  v.object({ kind: v.literal('groups'), groups: v.array(counts), maps: v.optional(v.array(counts)) }),
  v.object({ kind: v.literal('cycle'), stride: count, length: count }),
]);

const stage = v.object({
  id: count,
  /** The RDDs pipelined in the stage, parents first. The last is its output. */
  rdds: counts,
  parents: counts,
  /** The shuffle that it writes; null for a job's result stage. */
  shuffle: v.nullable(count),
  tasks: count,
  /** Why it is not needed as the job starts. A fault can still make it run, and then `stageSubmitted` follows. */
  skipped: v.nullable(v.picklist(['shuffleExists', 'notNeeded'])),
});

/** What one task saw of one partition. A record's id is its RDD, partition and position. */
const partitionTrace = v.object({
  rdd: count,
  partition: count,
  source: v.picklist(['computed', 'cache', 'checkpoint']),
  /** Records produced, exactly. Null in a log from real Spark. */
  count: v.nullable(count),
  /** False where the reader stopped early (`take`) or failed, so the partition may hold more. */
  complete: v.boolean(),
  /** For a query's operator: the milliseconds that it took, with those of the operators before it in the task. */
  ms: v.optional(v.number()),
  /** The first records, as the language prints them. */
  records: texts,
  /** Their parents, four numbers a link; read it with `sampledRecords`. Only a computed partition has links. */
  lineage: counts,
  /** Two numbers for each link that takes just one of the values packed in its parent: the link's place, and the value's. */
  picks: v.optional(counts),
});

const shuffleWrite = v.object({
  shuffle: count,
  /** Records sent to each reduce partition. */
  records: counts,
  /** A log from real Spark has only their sum, and leaves `records` empty. */
  total: v.optional(count),
  bytes: count,
  /** For the first records of the stage's last RDD: the reduce partition, the key and, if hashed, its hash. */
  routes: v.object({ partitions: counts, keys: texts, hashes: texts }),
});

const blockChange = v.object({
  rdd: count,
  partition: count,
  /** `spilled` went from memory to disk, `evicted` made room, `tooLarge` never fitted, `dropped` is a fault. */
  change: v.picklist(['stored', 'spilled', 'evicted', 'tooLarge', 'dropped']),
  medium: v.picklist(['memory', 'disk']),
  bytes: count,
});

const planOperator = v.object({
  id: count,
  /** The operator that reads this one's rows; null at the root. */
  parent: v.nullable(count),
  /** As Spark names it. */
  name: v.string(),
  /** Its arguments, as `explain` prints them. */
  detail: v.string(),
});

/** Operators in the order that `explain` prints them: each before its children. It is flat, however deep the plan. */
const planTree = v.array(planOperator);

const programError = v.object({
  name: v.string(),
  message: v.string(),
  /** The parts of the message that the catalogue worded. See `Phrase`. */
  phrases: v.optional(
    v.array(v.object({ code: v.string(), args: v.record(v.string(), v.string()), text: v.string() })),
  ),
  site: v.nullable(site),
  /** From 1, where it is known. */
  column: v.optional(count),
  /** The stack or traceback, trimmed to the user's code. */
  stack: v.optional(v.string()),
  /** Set where a task failed. `record` is the input that the failing function was given. */
  task: v.optional(
    v.object({
      stage: count,
      partition: count,
      executor: count,
      attempts: count,
      rdd: v.optional(count),
      record: v.optional(v.string()),
    }),
  ),
});

export const faultSchema = v.variant('kind', [
  v.object({ kind: v.literal('killExecutor'), executor: count }),
  v.object({ kind: v.literal('addExecutor') }),
  /** Each task on the executor waits this long first; 0 restores it. */
  v.object({ kind: v.literal('slowExecutor'), executor: count, delayMs: count }),
  v.object({ kind: v.literal('dropBlock'), rdd: count, partition: count }),
  /** Nobody is told: a reduce task finds out when its fetch fails. */
  v.object({ kind: v.literal('dropMapOutput'), shuffle: count, partition: count }),
  /** The cache budget of every executor. */
  v.object({ kind: v.literal('setMemory'), bytes: count }),
]);

function event<const Type extends string, const Fields extends v.ObjectEntries>(type: Type, fields: Fields) {
  return v.object({ type: v.literal(type), time, ...fields });
}

export const eventSchema = v.variant('type', [
  // An application is one SparkContext. Every id starts again from 0 in each.
  event('applicationStarted', {
    name: v.string(),
    master: v.string(),
    defaultParallelism: count,
    conf: v.array(v.tuple([v.string(), v.string()])),
  }),
  event('applicationEnded', {}),
  /** `memory` is its cache budget in bytes. */
  event('executorAdded', { executor: count, memory: count }),
  /** Its cached partitions are gone with it. So are its map outputs, unless real Spark's shuffle service keeps them. */
  event('executorRemoved', { executor: count, reason: message, keepsOutputs: v.optional(v.boolean()) }),
  event('faultInjected', { fault: faultSchema }),

  event('rddDefined', { rdd }),
  /** Follows `rddDefined` at once, except downstream of a file, which is listed when first needed. */
  event('rddLaidOut', { rdd: count, partitions: count, mappings: v.array(v.nullable(partitionMapping)) }),
  event('named', {
    target: v.picklist(['rdd', 'broadcast', 'accumulator']),
    id: count,
    name: v.string(),
    /** A name given with `setName` outranks a variable's. */
    by: v.picklist(['variable', 'setName']),
  }),
  event('rddPersisted', { rdd: count, level: v.string(), site: v.nullable(site) }),
  event('rddUnpersisted', { rdd: count, site: v.nullable(site) }),
  /** From here on the RDD has no parents. */
  event('rddCheckpointed', { rdd: count, path: v.nullable(v.string()) }),

  /** `stages` has parents first and the result stage last; of a very long lineage, only the nearest skipped ones. */
  event('jobStarted', {
    job: count,
    action: v.string(),
    /** Set where it only looks at the data, to choose the ranges of a sort. */
    isSampling: v.optional(v.boolean()),
    site: v.nullable(site),
    rdd: count,
    stages: v.array(stage),
  }),
  event('jobEnded', { job: count, error: v.nullable(programError) }),
  /** A later attempt lists only the partitions still missing. */
  event('stageSubmitted', { job: count, stage: count, attempt: count, partitions: counts, closureBytes: count }),
  event('stageEnded', { stage: count, attempt: count, outcome: v.picklist(['done', 'inputLost', 'failed']) }),
  event('taskStarted', {
    task: count,
    job: count,
    stage: count,
    stageAttempt: count,
    partition: count,
    attempt: count,
    executor: count,
    /** `cache`: placed where its cached input is. `speculative`: a second copy of a slow task. */
    placement: v.picklist(['any', 'cache', 'speculative']),
  }),
  event('taskEnded', {
    task: count,
    /** `superseded`: another copy finished first, or the job had already ended. */
    outcome: v.picklist(['success', 'failed', 'fetchFailed', 'executorLost', 'superseded']),
    error: v.optional(programError),
    partitions: v.array(partitionTrace),
    shuffleRead: v.object({ records: count, bytes: count, remoteBytes: count }),
    shuffleWrite: v.optional(shuffleWrite),
    resultBytes: count,
  }),
  /** Emitted just before the `taskEnded` of the task that caused it, if a task did. */
  event('blocksChanged', { executor: count, task: v.nullable(count), changes: v.array(blockChange) }),
  /** The scheduler learnt from a failed fetch that these map outputs are gone. */
  event('mapOutputsLost', { shuffle: count, partitions: counts }),

  event('broadcastCreated', { broadcast: count, bytes: count, preview: v.string(), site: v.nullable(site) }),
  event('broadcastSent', { broadcast: count, executor: count }),
  event('broadcastRemoved', { broadcast: count, destroyed: v.boolean() }),
  event('accumulatorCreated', { accumulator: count, value: v.string(), site: v.nullable(site) }),
  /** `task` is null where the driver changed it. */
  event('accumulatorUpdated', { accumulator: count, task: v.nullable(count), update: v.string(), value: v.string() }),

  /** A DataFrame's action is about to run. */
  event('queryPlanned', {
    query: count,
    action: v.string(),
    site: v.nullable(site),
    parsed: planTree,
    analyzed: planTree,
    /** The logical plan after each rule that changed it; the last is the optimized plan. */
    rules: v.array(v.object({ name: v.string(), reason: message, plan: planTree })),
    physical: planTree,
    /** The JavaScript generated for each physical operator that has any. */
    code: v.array(v.object({ operator: count, text: v.string() })),
  }),
  /** A revision of the physical plan, from what the query has measured so far. Operators that stay keep their ids. */
  event('queryReplanned', { query: count, cause: message, physical: planTree }),

  /** A library begins an iterative algorithm. `measure` names the number that each round reports. */
  event('iterationStarted', { iteration: count, title: message, measure: message, site: v.nullable(site) }),
  /** The round's jobs are those since the last event of the iteration. `value` is null where it is not finite. */
  event('roundEnded', { iteration: count, value: v.nullable(v.number()), sketch: v.optional(sketchSchema) }),

  /** Batches are numbered from 1: batch n has the time `zeroTime + n * intervalMs`, in milliseconds since 1970. */
  event('streamStarted', {
    intervalMs: count,
    zeroTime: count,
    streams: v.array(streamSchema),
    feeds: v.array(feedSchema),
  }),
  event('streamClockSet', { paused: v.boolean(), speed: v.pipe(v.number(), v.finite(), v.gtValue(0)) }),
  /** Its interval is over. `records` is null where a source cannot tell without a job. */
  event('batchQueued', { batch: count, records: v.nullable(count), offsets: v.array(offsetRangeSchema) }),
  /** A batch's jobs are those between its start and its end. */
  event('batchStarted', { batch: count, query: v.optional(queryBatchSchema) }),
  /** A stream's RDD for a batch. A window that slides by several batches has the earlier ones made late. */
  event('batchRddMade', { batch: count, stream: count, rdd: count }),
  /** A streaming query counts its `records` only as it reads them. */
  event('batchEnded', {
    batch: count,
    failed: v.boolean(),
    records: v.optional(count),
    sample: v.optional(batchSampleSchema),
  }),
  event('streamStopped', {}),

  /** Raw text, line ends included. `executor` and `task` are null for the driver. */
  event('output', {
    stream: v.picklist(['stdout', 'stderr']),
    text: v.string(),
    executor: v.nullable(count),
    task: v.nullable(count),
  }),
  /** A value in several forms, by media type, as in Jupyter. `isResult` marks a cell's last value. */
  event('display', { data: v.record(v.string(), v.unknown()), isResult: v.optional(v.boolean()) }),
  /** The cell has taken back what it showed: at once, or when it next shows something. */
  event('outputCleared', { waits: v.boolean() }),
  /** Shuffleboard's own word to the user; never part of the program's stdout. */
  event('notice', { message, site: v.nullable(site) }),
  /** User functions that were sent to executors. Columns are from 1, and the end is exclusive. */
  event('codeShipped', {
    functions: v.array(
      v.object({
        source: count,
        range: v.tuple([count, count, count, count]),
        /** Driver variables that the function assigns to or mutates, which changes only the task's copy. */
        writes: texts,
      }),
    ),
  }),
  /** Comes before any site that names the source. */
  event('sourceDeclared', { source }),
  /** It has run to its end or failed. `value` is a shell entry's last expression, or an answer as JSON. */
  event('sourceEnded', { source: count, error: v.nullable(programError), value: v.optional(v.string()) }),
]);

export type EngineEvent = v.InferOutput<typeof eventSchema>;
export type EventOf<Type extends EngineEvent['type']> = Extract<EngineEvent, { type: Type }>;
/** An event as its emitter writes it; the log adds the time. */
export type EventBody = { [Type in EngineEvent['type']]: Omit<EventOf<Type>, 'time'> }[EngineEvent['type']];
export type Source = v.InferOutput<typeof source>;
export type Site = v.InferOutput<typeof site>;
export type RddInfo = v.InferOutput<typeof rdd>;
export type PartitionerInfo = v.InferOutput<typeof partitioner>;
export type PartitionMapping = v.InferOutput<typeof partitionMapping>;
export type StageInfo = v.InferOutput<typeof stage>;
export type PartitionTrace = v.InferOutput<typeof partitionTrace>;
export type ShuffleWrite = v.InferOutput<typeof shuffleWrite>;
export type BlockChange = v.InferOutput<typeof blockChange>;
export type ProgramError = v.InferOutput<typeof programError>;
export type Concern = v.InferOutput<typeof concern>;
export type PlanOperator = v.InferOutput<typeof planOperator>;
export type PlanTree = PlanOperator[];
export type Fault = v.InferOutput<typeof faultSchema>;
export type ShippedFunction = EventOf<'codeShipped'>['functions'][number];
