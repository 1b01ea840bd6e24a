// The contract between the engine and a language. The engine never looks inside records: each language has its
// own type for a partition's stream of them, and gives the engine shippable values that work on it.
import type { ShuffleWrite } from './events/schema.ts';
import type { PartitionTap } from './executor/partition-tap.ts';
import type { RunningTask } from './executor/running-task.ts';
import type { ShuffleBlock } from './shuffle/map-output.ts';

/** How a language's records are kept: `Records` is read once, and `Held` is a whole partition in memory. */
export interface RecordFormat<Records = unknown, Held = unknown> {
  hold(records: Records): Held;
  sizeOf(held: Held): number;
  /** Streams a held partition, counting and sampling into the tap. */
  read(held: Held, tap: PartitionTap): Records;
  encode(held: Held): Uint8Array;
  decode(bytes: Uint8Array): Held;
}

export interface ParentPartition<Records = unknown> {
  rdd: number;
  partition: number;
  /** Reads it from the cache or computes it, anew at every call. */
  open(): Records;
}

/** What a computation may use to make one partition. Its shuffle input is already fetched. */
export interface PartitionScope<Input = unknown> {
  task: RunningTask;
  partition: number;
  /** What the RDD's layout gave for this partition: a slice, a file range. */
  split: unknown;
  /** The computation reports the records that it produces here. */
  tap: PartitionTap;
  /** The narrow parents, in the order of the dependencies; of one dependency only, if given. */
  parents(dependency?: number): ParentPartition<Input>[];
  /** A shuffle dependency's non-empty blocks, in map order. Null for a narrow one. */
  shuffled(dependency: number): ShuffleBlock[] | null;
}

export interface Computation<Records = unknown, Input = Records> {
  format: RecordFormat<Records>;
  compute(scope: PartitionScope<Input>): Records;
}

export interface SinkScope<Records = unknown> {
  task: RunningTask;
  format: RecordFormat<Records>;
}

/** Turns a partition into a task's result, which is serialised for the driver. */
export interface Action<Records = unknown, Result = unknown> {
  run(records: Records, scope: SinkScope<Records>): Result;
}

export interface Buckets {
  /** One entry a reduce partition, null where it is empty. A block keeps its records in the order they came. */
  blocks: (Uint8Array | null)[];
  records: number[];
  routes: ShuffleWrite['routes'];
}

export type ShuffleWriter<Records = unknown> = Action<Records, Buckets>;
