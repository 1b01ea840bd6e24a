// The transformations that match records up, by key or whole.
import type { Computation } from '../../engine/computation.ts';
import type { Partitioning } from '../keys/partitioner.ts';
import { defineDistinct, defineIntersection, defineSubtract, defineSubtractByKey } from '../plan/sets.ts';
import { choosePartitioner, defineByKey } from '../plan/shuffles.ts';
import type { RDD } from '../rdd.ts';
import type { Caller } from '../records/blame.ts';
import { group } from '../tasks/cogroup.ts';
import { join as joinTask, type Outer } from '../tasks/join.ts';
import { isRdd } from './plan-of.ts';
import type { Pair } from './types.ts';

type Pairs<K, V> = RDD<Pair<K, V>>;

/** Gives `[key, [value, otherValue]]` for every two pairs with the same key. */
export function join<K, V, W>(this: Pairs<K, V>, other: Pairs<K, W>, partitioning?: Partitioning<K>): RDD<[K, [V, W]]> {
  return joinAs(this, 'join', other, partitioning, { left: false, right: false });
}

/** As `join`, and a pair of this RDD that has no match is kept, with null. */
export function leftOuterJoin<K, V, W>(
  this: Pairs<K, V>,
  other: Pairs<K, W>,
  partitioning?: Partitioning<K>,
): RDD<[K, [V, W | null]]> {
  return joinAs(this, 'leftOuterJoin', other, partitioning, { left: true, right: false });
}

/** As `join`, and a pair of the other RDD that has no match is kept, with null. */
export function rightOuterJoin<K, V, W>(
  this: Pairs<K, V>,
  other: Pairs<K, W>,
  partitioning?: Partitioning<K>,
): RDD<[K, [V | null, W]]> {
  return joinAs(this, 'rightOuterJoin', other, partitioning, { left: false, right: true });
}

/** As `join`, and a pair of either RDD that has no match is kept, with null. */
export function fullOuterJoin<K, V, W>(
  this: Pairs<K, V>,
  other: Pairs<K, W>,
  partitioning?: Partitioning<K>,
): RDD<[K, [V | null, W | null]]> {
  return joinAs(this, 'fullOuterJoin', other, partitioning, { left: true, right: true });
}

/** Gives each key once, with an array of its values from each RDD. */
export function cogroup<K, V, W>(
  this: Pairs<K, V>,
  other: Pairs<K, W>,
  partitioning?: Partitioning<K>,
): RDD<[K, [V[], W[]]]>;
export function cogroup<K, V, W, X>(
  this: Pairs<K, V>,
  other1: Pairs<K, W>,
  other2: Pairs<K, X>,
  partitioning?: Partitioning<K>,
): RDD<[K, [V[], W[], X[]]]>;
export function cogroup<K, V, W, X, Y>(
  this: Pairs<K, V>,
  other1: Pairs<K, W>,
  other2: Pairs<K, X>,
  other3: Pairs<K, Y>,
  partitioning?: Partitioning<K>,
): RDD<[K, [V[], W[], X[], Y[]]]>;
export function cogroup(this: RDD<unknown>, ...args: unknown[]): RDD<unknown> {
  const partitioning = args.length > 1 && !isRdd(args.at(-1)) ? (args.pop() as Partitioning) : undefined;
  return matchKeys(this, 'cogroup', args, partitioning, (caller) => group(caller, args.length + 1));
}

/** Another name for `cogroup`. */
export function groupWith<K, V, Others extends unknown[]>(
  this: Pairs<K, V>,
  ...others: { [At in keyof Others]: Pairs<K, Others[At]> }
): RDD<[K, [V[], ...{ [At in keyof Others]: Others[At][] }]]> {
  return matchKeys(this, 'groupWith', others, undefined, (caller) => group(caller, others.length + 1));
}

/** Keeps the pairs whose key the other RDD lacks. */
export function subtractByKey<K, V>(
  this: Pairs<K, V>,
  other: Pairs<K, unknown>,
  partitioning?: Partitioning<K>,
): RDD<[K, V]> {
  const inputs = { others: [other], partitioning };
  return this.derive(
    'subtractByKey',
    (call, left, right) => defineSubtractByKey(call, left, right, partitioning),
    inputs,
  );
}

/** Keeps one of each record, with a shuffle. */
export function distinct<T>(this: RDD<T>, numPartitions?: number): RDD<T> {
  return this.derive('distinct', (call, node) => defineDistinct(call, node, numPartitions));
}

/** One of each record that both RDDs have, with a shuffle. */
export function intersection<T>(this: RDD<T>, other: RDD<T>, partitioning?: Partitioning<T>): RDD<T> {
  const inputs = { others: [other], partitioning };
  return this.derive(
    'intersection',
    (call, left, right) => defineIntersection(call, left, right, partitioning),
    inputs,
  );
}

/** The records that the other RDD lacks, repeats included, with a shuffle. */
export function subtract<T>(this: RDD<T>, other: RDD<T>, partitioning?: Partitioning<T>): RDD<T> {
  const inputs = { others: [other], partitioning };
  return this.derive('subtract', (call, left, right) => defineSubtract(call, left, right, partitioning), inputs);
}

function joinAs<U>(
  rdd: RDD<unknown>,
  operation: string,
  other: unknown,
  partitioning: Partitioning | undefined,
  outer: Outer,
): RDD<U> {
  return matchKeys(rdd, operation, [other], partitioning, (caller) => joinTask(caller, outer));
}

function matchKeys<U>(
  rdd: RDD<unknown>,
  operation: string,
  others: unknown[],
  partitioning: Partitioning | undefined,
  computation: (caller: Caller) => Computation,
): RDD<U> {
  return rdd.derive(
    operation,
    (call, ...nodes) =>
      defineByKey(call, nodes, choosePartitioner(call, nodes, partitioning), computation(call.caller)),
    { others, partitioning },
  );
}
