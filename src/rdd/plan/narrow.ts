// Defines RDDs that need no shuffle.
import { coalesceLayout } from '../../engine/lineage/coalesce.ts';
import { cartesianLayout, commonPartitioner, unionLayout, zipLayout } from '../../engine/lineage/layouts.ts';
import { narrow, type RddNode } from '../../engine/lineage/rdd-node.ts';
import type { Computation } from '../../engine/computation.ts';
import type { LoopStep } from '../records/fuse.ts';
import { OPERATORS, type RecordOperator, type OperatorName } from '../records/operators.ts';
import { count } from '../tasks/actions.ts';
import { applyStep, numberRecords } from '../tasks/narrow.ts';
import { cartesian, concatenate } from '../tasks/partitions.ts';
import type { Call } from './call.ts';
import { Deferred } from './deferred.ts';

export function defineStep(call: Call, parent: RddNode, operator: OperatorName, fn?: LoopStep['fn']): RddNode {
  const { traits = [] }: RecordOperator = OPERATORS[operator];
  const keepsPartitioner = traits.includes('keepsKeys');
  return call
    .with(...traits)
    .defineNarrow(parent, applyStep({ operator, fn, caller: call.caller }), { keepsPartitioner });
}

export function defineUnion(call: Call, all: readonly RddNode[]): RddNode {
  const parents = all.filter(({ numPartitions }) => numPartitions > 0);
  const partitioner = commonPartitioner(parents);
  const layout = partitioner ? undefined : () => unionLayout(parents);
  return call.define({ dependencies: parents.map(narrow), computation: concatenate(call.caller), partitioner, layout });
}

export function defineCoalesce(call: Call, parent: RddNode, partitions: number): RddNode {
  return call.define({
    dependencies: [narrow(parent)],
    computation: concatenate(call.caller),
    layout: () => coalesceLayout(call.application.locatedPartitions(parent), partitions),
  });
}

export function defineCartesian(call: Call, left: RddNode, right: RddNode): RddNode {
  const dependencies = [narrow(left), narrow(right)];
  return call.define({ dependencies, computation: cartesian(call.caller), layout: () => cartesianLayout(left, right) });
}

export function defineZip(call: Call, parents: RddNode[], computation: Computation, keepsPartitioner = false): RddNode {
  // As in Spark, unequal numbers of partitions are found out only when they are needed.
  const lazy = parents.some((parent) => !parent.isLaidOut || parent.numPartitions !== parents[0].numPartitions);
  const partitioner = keepsPartitioner ? parents[0].partitioner : null;
  return call.define({
    dependencies: parents.map(narrow),
    computation,
    partitioner,
    layout: () => zipLayout(parents),
    lazy,
  });
}

/** Each partition's first index needs the sizes of those before it, which a job counts now. */
export function defineZipWithIndex(call: Call, parent: Deferred<RddNode>): Deferred<RddNode> {
  const starts = [0];
  const addStarts = (sizes: number[]): void => sizes.forEach((size, at) => starts.push(starts[at] + size));
  Deferred.inTurn(call, () => {
    const allButLast = Array.from({ length: parent.value.numPartitions - 1 }, (_, partition) => partition);
    return allButLast.length > 0 ? call.runJob(parent.value, count(), allButLast).then(addStarts) : undefined;
  });
  return Deferred.define(call, [parent], () => call.defineNarrow(parent.value, numberRecords(call.caller, starts, 1)));
}
