import { blockState, type BlockStatus } from '../cluster-state.ts';
import { isComputation } from '../fold-jobs.ts';
import type { TracedApplication } from '../model/application.ts';
import type { TracedStage } from '../model/jobs.ts';
import type { Moment } from '../model/moment.ts';
import type { Rdd, Visit } from '../model/program.ts';
import { sumOf } from '../tallies.ts';

export interface PartitionState {
  /** The pass whose records stand for the partition. */
  visit: Visit | undefined;
  /** Whether that pass was made in an earlier stage than the one asked about. */
  earlier: boolean;
  /** Where the latest pass got the partition from. */
  source: Visit['source'] | null;
  executor: number | null;
  computations: number;
  block: BlockStatus | null;
}

/** A partition at a moment, as one stage saw it or, without a stage, as the program has. */
export function partitionState(
  application: TracedApplication,
  rdd: Rdd,
  partition: number,
  stage: TracedStage | null,
  now: Moment,
): PartitionState {
  const past =
    rdd.visits.get(partition)?.filter(({ at, task }) => at <= now && task.end?.outcome !== 'superseded') ?? [];
  const own = stage ? past.filter((visit) => visit.task.stage === stage) : past;
  const candidates = own.length > 0 ? own : past;
  const last = candidates.at(-1);
  return {
    visit: fullest(candidates),
    earlier: own.length === 0 && past.length > 0,
    source: own.at(-1)?.source ?? null,
    executor: last?.task.executor ?? null,
    computations: sumOf(past, (visit) => Number(isComputation(visit))),
    block: blockState(application, rdd, partition, now)?.status ?? null,
  };
}

/** The latest pass that read the whole partition and still has its sample, or the nearest thing to one. */
export function fullest(visits: readonly Visit[]): Visit | undefined {
  return (
    visits.findLast((visit) => visit.complete && visit.records.length > 0) ??
    visits.findLast((visit) => visit.complete) ??
    visits.at(-1)
  );
}
