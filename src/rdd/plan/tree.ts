// The tree forms of aggregate: partitions' results are merged in rounds of shuffles, so the driver gets only a few.
import type { Action } from '../../engine/computation.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { HashPartitioner } from '../keys/partitioner.ts';
import { computation, format } from '../records/format.ts';
import { Records } from '../records/records.ts';
import { fold } from '../tasks/actions.ts';
import { copier, startFrom, type Merge } from '../tasks/combine.ts';
import { openParent } from '../tasks/narrow.ts';
import { readSinceLast } from '../tasks/partitions.ts';
import type { Call } from './call.ts';
import { defineStep } from './narrow.ts';
import { defineCombine } from './shuffles.ts';

const summarize = computation('summarize', (scope, action: Action) => {
  const input = openParent(scope);
  return Records.ofIterable([action.run(input, { task: scope.task, format })], scope.tap, readSinceLast([input]));
});

const keyByBranch = computation('keyByBranch', (scope, caller: Call['caller'], branches: number) =>
  openParent(scope).through({ operator: 'keyBy', fn: () => scope.partition % branches, caller }, scope.tap),
);

/** Lifts `merge` to lists of at most one value. */
export const mergeOptions = shippable(
  'rdd.mergeOptions',
  (merge: Merge) => (a: never[], b: never[]) => (a.length > 0 && b.length > 0 ? [merge(a[0], b[0])] : [...a, ...b]),
);

/** Merges what `perPartition` gives for each partition. */
export async function mergeInTree(
  call: Call,
  node: RddNode,
  perPartition: Action,
  { zero, merge, depth }: { zero: unknown; merge: Merge; depth: number },
): Promise<unknown> {
  if (!(depth >= 1)) throw new SparkError(`Depth must be greater than or equal to 1 but got ${depth}.`);
  let count = node.numPartitions;
  if (count === 0) return copier(zero)();
  let partial = call.with('opaque').defineNarrow(node, summarize(perPartition));
  const scale = Math.max(2, Math.ceil(count ** (1 / depth)));
  const aggregator = { create: startFrom(zero, merge), mergeValue: merge, mergeCombined: merge };
  while (count > scale + Math.ceil(count / scale)) {
    count = Math.floor(count / scale);
    const keyed = call.step('keyByBranch').defineNarrow(partial, keyByBranch(call.caller, count));
    const merged = defineCombine(call.step('mergeBranch'), keyed, new HashPartitioner(count), aggregator);
    partial = defineStep(call.inner('values'), merged, 'values');
  }
  const results = await call.runJob(partial, fold(call.caller, zero, merge));
  return results.reduce((merged, result) => merge(merged as never, result as never), copier(zero)());
}
