// Set operations, each built as in Spark: records become keys, and a shuffle brings equal ones together.
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import {
  FirstFieldPartitioner,
  HashPartitioner,
  toPartitioner,
  type Partitioner,
  type Partitioning,
} from '../keys/partitioner.ts';
import { group, subtractByKey } from '../tasks/cogroup.ts';
import { keepFirsts } from '../tasks/narrow.ts';
import type { Call } from './call.ts';
import { FUNCTIONS } from './library-functions.ts';
import { defineStep } from './narrow.ts';
import { choosePartitioner, defineByKey, defineCombine, isPartitionedBy } from './shuffles.ts';

const asKeys = (call: Call, node: RddNode): RddNode =>
  defineStep(call.step('recordAsKey'), node, 'pairWith', FUNCTIONS.nothing);

export function defineDistinct(call: Call, parent: RddNode, partitions = parent.numPartitions): RddNode {
  if (parent.partitioner && partitions === parent.numPartitions) {
    return call.defineNarrow(parent, keepFirsts(call.caller), { keepsPartitioner: true });
  }
  const aggregator = { create: null, mergeValue: FUNCTIONS.first, mergeCombined: FUNCTIONS.first };
  const unique = defineCombine(
    call.step('oneOfEach'),
    asKeys(call, parent),
    new HashPartitioner(partitions),
    aggregator,
  );
  return defineStep(call, unique, 'keys');
}

export function defineIntersection(call: Call, left: RddNode, right: RddNode, partitioning?: Partitioning): RddNode {
  const inputs = [asKeys(call, left), asKeys(call, right)];
  const partitioner = choosePartitioner(call, inputs, partitioning);
  const grouped = defineByKey(call.inner('cogroup'), inputs, partitioner, group(call.caller, 2));
  return defineStep(call, defineStep(call.step('onBothSides'), grouped, 'filter', FUNCTIONS.isOnBothSides), 'keys');
}

/** Subtraction keeps the left side's partitions by default, since the result is no larger than it. */
const subtractionPartitioner = (left: RddNode, given?: Partitioning): Partitioner =>
  toPartitioner(given ?? (left.partitioner as Partitioner | null) ?? left.numPartitions);

export function defineSubtractByKey(call: Call, left: RddNode, right: RddNode, partitioning?: Partitioning): RddNode {
  return defineByKey(call, [left, right], subtractionPartitioner(left, partitioning), subtractByKey(call.caller));
}

export function defineSubtract(call: Call, left: RddNode, right: RddNode, partitioning?: Partitioning): RddNode {
  const chosen = subtractionPartitioner(left, partitioning);
  const partitioner = isPartitionedBy(left, chosen) ? new FirstFieldPartitioner(chosen) : chosen;
  const rest = defineSubtractByKey(call.inner('subtractByKey'), asKeys(call, left), asKeys(call, right), partitioner);
  return defineStep(call, rest, 'keys');
}
