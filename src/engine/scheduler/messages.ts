// The scheduler's whole interface: what it can be told, and what it asks the driver to do.
import type { EventBody, EventOf, ProgramError } from '../events/schema.ts';
import type { LostInput, TaskInputs } from '../executor/task-protocol.ts';
import type { RddNode, ShuffleDependency } from '../lineage/rdd-node.ts';
import type { MapStatus } from './locations.ts';
import type { Stage, StageAttempt, Task } from './stage.ts';

/** A job computes some partitions of an RDD, or only writes a shuffle (so that a planner can see its sizes). */
export type JobGoal = { rdd: RddNode; partitions: readonly number[] } | { writes: ShuffleDependency };

export type JobLabel = Pick<EventOf<'jobStarted'>, 'action' | 'site' | 'isSampling'>;

export type SchedulerInput =
  | { type: 'jobSubmitted'; job: number; goal: JobGoal; label: JobLabel }
  | { type: 'jobCancelled'; job: number; error: ProgramError }
  | { type: 'stagePrepared'; stage: Stage; attempt: StageAttempt; closureBytes: number }
  | { type: 'stageRefused'; stage: Stage; error: ProgramError }
  | { type: 'taskSucceeded'; task: number; isLarge?: boolean; mapStatus?: Omit<MapStatus, 'executor'> }
  | { type: 'taskFailed'; task: number; error: ProgramError; rdd?: number; record?: string }
  | { type: 'fetchFailed'; task: number; lost: LostInput[] }
  | { type: 'executorsAdded'; executors: number[] }
  /** `crash` is set if it died by itself, which counts against the task that it was running. */
  | { type: 'executorLost'; executor: number; crash?: ProgramError }
  | { type: 'paceChanged'; paceMs: number }
  | { type: 'woken' };

export type SchedulerCommand =
  | { type: 'emit'; event: EventBody }
  /** Answer with `stagePrepared` or `stageRefused`. */
  | { type: 'prepareStage'; stage: Stage; attempt: StageAttempt }
  | { type: 'launchTask'; task: Task; attempt: StageAttempt; inputs: TaskInputs }
  /** Only a `success` counts: its result and accumulator updates are to be used. */
  | { type: 'endTask'; task: Task; outcome: EventOf<'taskEnded'>['outcome']; error?: ProgramError }
  /** Its result is no longer wanted. Its executor stays busy until the task reports. */
  | { type: 'abandonTask'; task: Task }
  | { type: 'endJob'; job: number; error: ProgramError | null }
  | { type: 'wakeAt'; time: number };
