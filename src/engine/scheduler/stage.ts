import type { EventOf } from '../events/schema.ts';
import type { RddNode, ShuffleDependency } from '../lineage/rdd-node.ts';
import type { Locations } from './locations.ts';
import type { Pipeline } from './pipeline.ts';
import { TaskQueue } from './task-queue.ts';

export interface Task {
  id: number;
  job: number;
  stage: Stage;
  partition: number;
  attempt: number;
  executor: number;
  placement: EventOf<'taskStarted'>['placement'];
  startedAt: number;
}

/** One go at a stage's missing partitions. Its tasks start once the driver has serialised its code. */
export interface StageAttempt {
  number: number;
  pipeline: Pipeline;
  prepared: boolean;
}

/** RDDs that are pipelined into one task a partition. It writes a shuffle, or else a job's result. */
export class Stage {
  readonly id: number;
  readonly rdd: RddNode;
  readonly writes: ShuffleDependency | null;
  readonly partitions: readonly number[];
  /** The unfinished jobs that it belongs to, oldest first. */
  readonly jobs = new Set<number>();
  /** Parents that must finish before it can start, and the reverse. */
  readonly waitingFor = new Set<Stage>();
  readonly waiters = new Set<Stage>();

  attempt: StageAttempt | null = null;
  attempts = 0;
  /** Whether one of its tasks has handled more records than the picture shows. */
  isLarge = false;
  readonly queue = new TaskQueue();
  /** By partition. There are two while a speculative copy runs. */
  readonly running = new Map<number, Task[]>();
  readonly launches = new Map<number, number>();
  readonly failures = new Map<number, number>();
  readonly durations: number[] = [];
  /** For a result stage, the partitions whose result has arrived. */
  readonly delivered = new Set<number>();

  constructor(id: number, rdd: RddNode, writes: ShuffleDependency | null, partitions?: readonly number[]) {
    this.id = id;
    this.rdd = rdd;
    this.writes = writes;
    this.partitions = partitions ?? Array.from({ length: rdd.numPartitions }, (_, partition) => partition);
  }

  get firstJob(): number {
    return this.jobs.values().next().value ?? 0;
  }

  missingPartitions(locations: Locations): number[] {
    const { writes, delivered } = this;
    return this.partitions.filter(
      (index) => !(writes ? locations.mapOutput(writes.shuffle, index) : delivered.has(index)),
    );
  }
}
