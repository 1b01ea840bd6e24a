// What the driver and an executor post to each other about a task.
import type { Action, Computation } from '../computation.ts';
import type { Message } from '../events/message.ts';
import type {
  BlockChange,
  EventOf,
  PartitionMapping,
  PartitionTrace,
  ProgramError,
  ShuffleWrite,
} from '../events/schema.ts';
import type { FileChange } from '../files/file-change.ts';
import type { BlockRequest } from '../shuffle/block-server.ts';
import type { StorageFlags } from '../storage/storage-level.ts';

export interface PlanNode {
  id: number;
  storage: StorageFlags | null;
  dependencies: { rdd: number; shuffle: number | null; mapping: PartitionMapping }[];
}

/** The content of `TaskSpec.code`. It is deserialised for every task, so each has its own copy of a closure. */
export interface StageCode {
  /** One for each plan node. */
  computations: Computation[];
  /** The job's action, or the writer of the stage's shuffle. */
  sink: Action;
}

export interface TaskInputs {
  splits: { rdd: number; partition: number; split: unknown }[];
  cached: { rdd: number; partition: number; holders: number[] }[];
  blocks: (BlockRequest & { records: number; executor: number })[];
}

export interface TaskSpec {
  id: number;
  stage: number;
  partition: number;
  attempt: number;
  /** Parents first. */
  nodes: PlanNode[];
  code: Uint8Array;
  shuffle: number | null;
  inputs: TaskInputs;
  /** What this executor has not been sent yet. */
  broadcasts: [id: number, bytes: Uint8Array][];
  libraries: string[];
  fileChanges: FileChange[];
}

/** An input that was not on the executor that should have had it. */
export type LostInput = { executor: number } & ({ shuffle: number; map: number } | { rdd: number; partition: number });

export type TaskOutcome =
  | { kind: 'result'; bytes: Uint8Array }
  | { kind: 'mapOutput'; write: ShuffleWrite; bytes: number[] }
  | { kind: 'failed'; error: ProgramError; rdd?: number; record?: string }
  | { kind: 'fetchFailed'; lost: LostInput[] };

export interface TaskReport {
  outcome: TaskOutcome;
  /** A serialised Map from accumulator id to this task's update, if it made any. */
  accumulators?: Uint8Array;
  partitions: PartitionTrace[];
  shuffleRead: EventOf<'taskEnded'>['shuffleRead'];
  blockChanges: BlockChange[];
  fileChanges: FileChange[];
}

export type OutputStream = EventOf<'output'>['stream'];

/** Posted while a task runs, on the port of its report, so that it arrives first. */
export interface TaskMessages {
  task: number;
  messages: ({ stream: OutputStream; text: string } | { notice: Message })[];
}
