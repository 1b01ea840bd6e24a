// RDDs that work on whole partitions, or on several.
import { SAMPLE_LIMIT, type RecordId } from '../../engine/events/records.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { recordsOf } from '../records/batch.ts';
import { asIterable, locate, type Caller } from '../records/blame.ts';
import { computation } from '../records/format.ts';
import type { LoopStep } from '../records/fuse.ts';
import type { Parentage } from '../records/fuse.ts';
import { Records } from '../records/records.ts';
import { openParent } from './narrow.ts';

/** Takes a record to come from all that were read since the one before it, or else from the same as that one. */
export function readSinceLast(inputs: readonly Records[]): Parentage {
  const seen = inputs.map(() => 0);
  let parents: RecordId[] = [];
  return () => {
    const fresh = inputs.flatMap(({ tap: { rdd, partition, count } }, side) => {
      const start = seen[side];
      seen[side] = count;
      const length = Math.min(count, SAMPLE_LIMIT) - start;
      return Array.from({ length }, (_, offset) => ({ rdd, partition, index: start + offset }));
    });
    return fresh.length > 0 ? (parents = fresh) : parents;
  };
}

export type PartitionFunction = (...args: never[]) => unknown;

/** Calls `fn` with an iterator over each parent, after the partition's number if `withIndex`. */
export const mapPartitions = computation(
  'mapPartitions',
  (scope, caller: Caller, fn: PartitionFunction, withIndex: boolean) => {
    const inputs = scope.parents().map((parent) => parent.open());
    if (inputs[0].tap.isLarge) scope.tap.expect(Infinity);
    const args = [...(withIndex ? [scope.partition] : []), ...inputs.map((input) => input.iterator())];
    try {
      return Records.ofIterable(asIterable(fn(...(args as never[])), caller), scope.tap, readSinceLast(inputs));
    } catch (error) {
      throw locate(error, caller);
    }
  },
);

export const glom = computation('glom', (scope) => {
  const input = openParent(scope);
  // A copy, so that changing the array leaves a cached parent as it is.
  return Records.ofIterable([recordsOf(input.toBatch()).slice()], scope.tap, readSinceLast([input]));
});

/** The parents' records, one partition after another: `union` and `coalesce`. */
export const concatenate = computation('concatenate', (scope, caller: Caller) => {
  const parents = scope.parents();
  const step: LoopStep = { operator: 'pass', caller };
  if (parents.length === 1) return parents[0].open().through(step, scope.tap);
  let input: Records;
  function* parts(): Iterable<[Records, LoopStep]> {
    for (const parent of parents) yield [(input = parent.open()), step];
  }
  return Records.from({ kind: 'parts', data: parts() }, scope.tap, () => [input.latest]);
});

export const zip = computation('zip', (scope, caller: Caller) => {
  const [left, right] = scope.parents().map((parent) => parent.open());
  const seconds = right.iterator();
  const uneven = (): unknown =>
    locate(new SparkError('Can only zip RDDs with same number of elements in each partition'), caller);
  const fn = (): unknown => {
    const second = seconds.next();
    if (second.done) throw uneven();
    return second.value;
  };
  function* parts(): Iterable<[Records, LoopStep]> {
    yield [left, { operator: 'pairWith', fn, caller }];
    if (!seconds.next().done) throw uneven();
  }
  return Records.from({ kind: 'parts', data: parts() }, scope.tap, () => [left.latest, right.latest]);
});

/** As in Spark, the right partition is computed again for every record of the left. */
export const cartesian = computation('cartesian', (scope, caller: Caller) => {
  const [leftParent, rightParent] = scope.parents();
  const left = leftParent.open();
  let right: Records;
  function* parts(): Iterable<[Records, LoopStep]> {
    for (const first of left.iterator())
      yield [(right = rightParent.open()), { operator: 'keyBy', fn: () => first, caller }];
  }
  return Records.from({ kind: 'parts', data: parts() }, scope.tap, () => [left.latest, right.latest]);
});
