// What a streaming query tells of each batch. Counts are exact and rows are samples, so its size has a bound.
import * as v from 'valibot';
import { count } from './count-schema.ts';

/** Milliseconds since 1970, as a clock in the session's time zone reads. */
const instant = v.pipe(v.number(), v.minValue(-8e15), v.maxValue(8e15));
const span = v.tuple([instant, instant]);
/** A value as text, a time, or a window of time. */
const cell = v.union([v.string(), instant, span]);
const columns = v.array(v.string());

/** Whose batch it is. `id` counts an application's queries, and `batch` is the query's own number for it, from 0. */
export const queryBatchSchema = v.object({
  id: count,
  name: v.nullable(v.string()),
  batch: count,
  mode: v.picklist(['append', 'update', 'complete']),
  /** Null unless its trigger has an interval. */
  intervalMs: v.nullable(count),
});

const arrival = v.object({
  fate: v.picklist(['accepted', 'late', 'duplicate']),
  /** Its event time. */
  timeMs: instant,
  /** The end of its window, where that and not its own time is compared with the watermark. */
  windowEndMs: v.optional(instant),
  label: v.string(),
  /** 1 for the right side of a join. */
  input: count,
});

const stateRow = v.object({
  fate: v.picklist(['kept', 'updated', 'evicted']),
  cells: v.array(cell),
  /** Whether the operator gave it out in this batch. */
  isGiven: v.boolean(),
  /** The event time that it stands for. If the watermark evicts it, it does so on reaching the end. */
  span: v.optional(span),
});

const state = v.object({
  kind: v.picklist(['aggregate', 'session', 'deduplicate', 'join', 'groups', 'limit']),
  columns,
  /** So many leading cells tell one row from another. */
  keyCount: count,
  /** After the batch. */
  size: count,
  rows: v.array(stateRow),
  /** Whether `rows` are all that it held. */
  isWhole: v.boolean(),
  /** Whether the watermark drops its late rows. */
  dropsLate: v.boolean(),
  arrivals: v.array(arrival),
  /** A record arrives once for each window that it is in. */
  arrived: v.object({ accepted: count, late: count, duplicate: count }),
});

export const batchSampleSchema = v.object({
  /** Rows are late by the first, state is evicted by the second, and the next batch has the third. Null until it has moved. */
  watermark: v.optional(
    v.object({ lateMs: v.nullable(instant), evictionMs: v.nullable(instant), nextMs: v.nullable(instant) }),
  ),
  /** One for each operator with state, in the order that rows pass them. */
  states: v.array(state),
  /** What the sink wrote or, where only its tasks saw that, what the last operator with state gave. */
  output: v.optional(v.object({ of: v.picklist(['sink', 'state']), columns, rows: v.array(v.array(cell)), count })),
});

export type QueryBatch = v.InferOutput<typeof queryBatchSchema>;
export type BatchSample = v.InferOutput<typeof batchSampleSchema>;
export type StateSample = v.InferOutput<typeof state>;
export type StateRow = v.InferOutput<typeof stateRow>;
export type SampledArrival = v.InferOutput<typeof arrival>;
export type ArrivalFate = SampledArrival['fate'];
export type Cell = v.InferOutput<typeof cell>;
