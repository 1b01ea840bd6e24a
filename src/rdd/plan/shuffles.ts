// Defines RDDs that bring keys together. Each shuffles only the inputs that are not yet partitioned as it needs.
import type { Computation } from '../../engine/computation.ts';
import { narrow, type Dependency, type RddNode } from '../../engine/lineage/rdd-node.ts';
import { HashPartitioner, toPartitioner, type Partitioner, type Partitioning } from '../keys/partitioner.ts';
import { combine, type Create, type Merge } from '../tasks/combine.ts';
import { readShuffle, readSorted } from '../tasks/shuffle-read.ts';
import { writeByKey, writeInTurn } from '../tasks/shuffle-write.ts';
import type { Call } from './call.ts';

/** Without one given, Spark's rule: an input's own partitioner, unless it has too few partitions, or else a hash. */
export function choosePartitioner(call: Call, inputs: readonly RddNode[], given?: Partitioning): Partitioner {
  if (given !== undefined) return toPartitioner(given);
  const { conf, settings } = call.application;
  const most = Math.max(...inputs.map(({ numPartitions }) => numPartitions));
  const count = 'spark.default.parallelism' in conf ? settings.defaultParallelism : most;
  const [largest] = inputs
    .flatMap(({ partitioner }) => partitioner ?? [])
    .sort((a, b) => b.numPartitions - a.numPartitions);
  const isLargeEnough = largest && (largest.numPartitions * 10 > most || largest.numPartitions >= count);
  return isLargeEnough ? (largest as Partitioner) : new HashPartitioner(count);
}

export const isPartitionedBy = (node: RddNode, partitioner: Partitioner): boolean =>
  node.partitioner?.equals(partitioner) ?? false;

const shuffle = (call: Call, parent: RddNode, partitioner: Partitioner): Dependency =>
  call.application.defineShuffle(parent, partitioner.numPartitions, writeByKey(call.caller, partitioner));

/** An RDD computed from inputs that all have their keys where `partitioner` puts them. */
export function defineByKey(
  call: Call,
  inputs: readonly RddNode[],
  partitioner: Partitioner,
  computation: Computation,
): RddNode {
  const dependencies = inputs.map((input) =>
    isPartitionedBy(input, partitioner) ? narrow(input) : shuffle(call, input, partitioner),
  );
  return call.define({ dependencies, computation, partitioner });
}

export interface Aggregator {
  /** Null where a key's first value is its combined value. */
  create: Create | null;
  mergeValue: Merge;
  mergeCombined: Merge;
}

export function defineCombine(
  call: Call,
  parent: RddNode,
  partitioner: Partitioner,
  { create, mergeValue, mergeCombined }: Aggregator,
  mapSideCombine = true,
): RddNode {
  const fromValues = combine(call.caller, create, mergeValue);
  if (!mapSideCombine || isPartitionedBy(parent, partitioner))
    return defineByKey(call, [parent], partitioner, fromValues);
  const combined = call
    .labelled({ role: 'combine', detail: undefined })
    .with('keepsKeys')
    .defineNarrow(parent, fromValues);
  return defineByKey(call, [combined], partitioner, combine(call.caller, null, mergeCombined));
}

/** Always shuffles, as Spark's sorts do. */
export function defineSort(call: Call, parent: RddNode, partitioner: Partitioner, ascending: boolean): RddNode {
  const dependencies = [shuffle(call, parent, partitioner)];
  return call.with('sorting').define({ dependencies, computation: readSorted(call.caller, ascending), partitioner });
}

export function defineRepartition(call: Call, parent: RddNode, partitions: number): RddNode {
  const dependencies = [call.application.defineShuffle(parent, partitions, writeInTurn(partitions))];
  return call.with('dealing').define({ dependencies, computation: readShuffle() });
}
