import type { PartitionScope } from '../../engine/computation.ts';
import type { PartitionTap } from '../../engine/executor/partition-tap.ts';
import type { Shipped } from '../shipped.ts';
import { handle } from '../wire/values.ts';

/** A partition of a Python RDD, not yet computed. Python is given the whole plan at once when it is read. */
export type PythonRecords = { tap: PartitionTap } & (
  | { held: Uint8Array; convert?: Shipped }
  | { scope: PartitionScope<PythonRecords>; steps: Shipped | null }
);

/** The `Plan` of `pyspark._tasks.inputs`. */
export function describePlan(records: PythonRecords): object {
  const { tap } = records;
  const traced = { tap, rdd: tap.rdd, partition: tap.partition, limit: tap.limit };
  if ('held' in records) return { ...traced, held: records.held, convert: records.convert?.pickled };
  const { scope, steps } = records;
  const parents = scope.parents();
  const isShuffled = parents.length === 0 && scope.split === undefined;
  return {
    ...traced,
    steps: steps?.pickled,
    split: scope.split,
    blocks: isShuffled ? scope.shuffled(0) : null,
    // Opening a persisted parent computes it, so one of several is opened only when Python reaches it.
    parents: parents.map((parent) => (parents.length === 1 ? describePlan(parent.open()) : handle(parent))),
  };
}
