// The transformations of one RDD by its keys. Those that bring keys together shuffle, unless they already are.
import { randomSeed } from '../../engine/random/seeded-random.ts';
import { toPartitioner, type Partitioning } from '../keys/partitioner.ts';
import { Deferred } from '../plan/deferred.ts';
import { defineStep } from '../plan/narrow.ts';
import { RangePartitioner } from '../plan/range-partitioner.ts';
import {
  choosePartitioner,
  defineByKey,
  defineCombine,
  defineSort,
  isPartitionedBy,
  type Aggregator,
} from '../plan/shuffles.ts';
import type { RDD } from '../rdd.ts';
import { group } from '../tasks/cogroup.ts';
import { copier, startFrom } from '../tasks/combine.ts';
import { drawByKey } from '../tasks/narrow.ts';
import { readShuffle, readSorted } from '../tasks/shuffle-read.ts';
import { checkFlag, checkFunction, splitArguments } from './arguments.ts';
import type { Growable, Pair, Value } from './types.ts';

/** The key of each pair. */
export function keys<K>(this: RDD<Pair<K, unknown>>): RDD<K> {
  return this.derive('keys', (call, node) => defineStep(call, node, 'keys'));
}

/** The value of each pair. */
export function values<V>(this: RDD<Pair<unknown, V>>): RDD<V> {
  return this.derive('values', (call, node) => defineStep(call, node, 'values'));
}

/** Changes each value and leaves its key, so the partitioner is kept. */
export function mapValues<K, V, U extends Value>(this: RDD<Pair<K, V>>, f: (value: V) => U): RDD<[K, U]> {
  return this.applying('mapValues', f);
}

/** Pairs the key with each item of `f(value)`. The partitioner is kept. */
export function flatMapValues<K, V, U extends Value>(
  this: RDD<Pair<K, V>>,
  f: (value: V) => Iterable<U> | null,
): RDD<[K, U]> {
  return this.applying('flatMapValues', f);
}

/** As `sample`, with a fraction for each key. */
export function sampleByKey<K, V>(
  this: RDD<Pair<K, V>>,
  withReplacement: boolean,
  fractions: ReadonlyMap<K, number>,
  seed = randomSeed(),
): RDD<[K, V]> {
  return this.derive('sampleByKey', (call, node) =>
    call.defineNarrow(node, drawByKey(call.caller, seed, new Map(fractions), withReplacement), {
      keepsPartitioner: true,
    }),
  );
}

/** Moves each pair to its key's partition. Cache the result, and later joins and aggregations need not shuffle it. */
export function partitionBy<K, V>(this: RDD<Pair<K, V>>, partitioning: Partitioning<K>): RDD<[K, V]> {
  const partitioner = toPartitioner(partitioning);
  const isKnown = this.plan.isSettled && !(partitioner instanceof RangePartitioner && !partitioner.ranges.isSettled);
  if (isKnown && isPartitionedBy(this.plan.value, partitioner)) return this as RDD<[K, V]>;
  return this.derive(
    'partitionBy',
    (call, node) => (isPartitionedBy(node, partitioner) ? node : defineByKey(call, [node], partitioner, readShuffle())),
    { partitioning },
  );
}

/** Merges the values of each key. It merges within each partition first, so little is shuffled. */
export function reduceByKey<K, V>(
  this: RDD<Pair<K, V>>,
  f: (a: V, b: V) => V,
  partitioning?: Partitioning<K>,
): RDD<[K, V]>;
export function reduceByKey<K, V>(
  this: RDD<Pair<K, V>>,
  partitioning: Partitioning<K>,
  f: (a: V, b: V) => V,
): RDD<[K, V]>;
export function reduceByKey(this: RDD<unknown>, ...args: unknown[]): RDD<unknown> {
  const { functions, partitioning } = splitArguments(args, 1, 'reduceByKey');
  const [merge] = functions;
  return combineAs(this, 'reduceByKey', { create: null, mergeValue: merge, mergeCombined: merge }, partitioning);
}

/** As `reduceByKey`, from a zero value that enters once for each key in each partition. */
export function foldByKey<K, V>(
  this: RDD<Pair<K, V>>,
  zeroValue: V,
  f: (a: V, b: V) => V,
  partitioning?: Partitioning<K>,
): RDD<[K, V]>;
export function foldByKey<K, V>(
  this: RDD<Pair<K, V>>,
  zeroValue: V,
  partitioning: Partitioning<K>,
  f: (a: V, b: V) => V,
): RDD<[K, V]>;
export function foldByKey(this: RDD<unknown>, zero: unknown, ...args: unknown[]): RDD<unknown> {
  return aggregateByKeyAs(this, 'foldByKey', zero, splitArguments(args, 1, 'foldByKey'));
}

/** Folds each key's values with `seqOp` within a partition, and merges the partitions' results with `combOp`. */
export function aggregateByKey<K, V, U extends Value>(
  this: RDD<Pair<K, V>>,
  zeroValue: U,
  seqOp: (acc: U, value: V) => U,
  combOp: (a: U, b: U) => U,
  partitioning?: Partitioning<K>,
): RDD<[K, U]>;
export function aggregateByKey<K, V, U extends Value>(
  this: RDD<Pair<K, V>>,
  zeroValue: U,
  partitioning: Partitioning<K>,
  seqOp: (acc: U, value: V) => U,
  combOp: (a: U, b: U) => U,
): RDD<[K, U]>;
export function aggregateByKey(this: RDD<unknown>, zero: unknown, ...args: unknown[]): RDD<unknown> {
  return aggregateByKeyAs(this, 'aggregateByKey', zero, splitArguments(args, 2, 'aggregateByKey'));
}

/** The general aggregation: start from a key's first value in a partition, add its others, and merge partitions. */
export function combineByKey<K, V, C extends Value>(
  this: RDD<Pair<K, V>>,
  createCombiner: (value: V) => C,
  mergeValue: (combined: Growable<C>, value: V) => Growable<C>,
  mergeCombiners: (a: Growable<C>, b: Growable<C>) => Growable<C>,
  partitioning?: Partitioning<K>,
  mapSideCombine = true,
): RDD<[K, Growable<C>]> {
  for (const f of [createCombiner, mergeValue, mergeCombiners]) checkFunction(f, 'combineByKey');
  const aggregator = { create: createCombiner, mergeValue, mergeCombined: mergeCombiners };
  return combineAs(this, 'combineByKey', aggregator, partitioning, mapSideCombine);
}

/** Gathers each key's values in an array. Every value is shuffled: to sum them up, prefer `reduceByKey`. */
export function groupByKey<K, V>(this: RDD<Pair<K, V>>, partitioning?: Partitioning<K>): RDD<[K, V[]]> {
  return this.derive(
    'groupByKey',
    (call, node) =>
      defineByKey(call.with('grouping'), [node], choosePartitioner(call, [node], partitioning), group(call.caller, 1)),
    { partitioning },
  );
}

/** Gathers the records for which `f` gives the same key. */
export function groupBy<T, K extends Value>(
  this: RDD<T>,
  f: (record: T) => K,
  partitioning?: Partitioning<K>,
): RDD<[K, T[]]> {
  checkFunction(f, 'groupBy');
  return this.derive(
    'groupBy',
    (call, node) => {
      const keyed = defineStep(call.inner('keyBy'), node, 'keyBy', f);
      return defineByKey(
        call.with('grouping'),
        [keyed],
        choosePartitioner(call, [node], partitioning),
        group(call.caller, 1),
      );
    },
    { partitioning },
  );
}

/** Sorts the pairs across partitions. It runs a job now, which samples the keys to choose each partition's range. */
export function sortByKey<K, V>(this: RDD<Pair<K, V>>, ascending = true, numPartitions?: number): RDD<[K, V]> {
  const call = this.begin('sortByKey');
  const partitioning = new RangePartitioner(numPartitions, this, checkFlag(ascending, 'sortByKey'), call);
  return this.derive(call, (_, node) => defineSort(call, node, partitioning, ascending), { partitioning });
}

/** Sorts the records by `f(record)`. It runs a job now, which samples the keys to choose each partition's range. */
export function sortBy<T>(this: RDD<T>, f: (record: T) => unknown, ascending = true, numPartitions?: number): RDD<T> {
  checkFunction(f, 'sortBy');
  const call = this.begin('sortBy');
  const plan = Deferred.define(call, [this.plan], () => defineStep(call.inner('keyBy'), this.plan.value, 'keyBy', f));
  const partitioning = new RangePartitioner(numPartitions, { plan }, checkFlag(ascending, 'sortBy'), call);
  return this.derive(
    call,
    () => defineStep(call, defineSort(call.inner('sortByKey'), plan.value, partitioning, ascending), 'values'),
    { partitioning },
  );
}

/** Moves each pair to its key's partition and sorts each partition by key, in one shuffle. */
export function repartitionAndSortWithinPartitions<K, V>(
  this: RDD<Pair<K, V>>,
  partitioning: Partitioning<K>,
): RDD<[K, V]> {
  const partitioner = toPartitioner(partitioning);
  return this.derive(
    'repartitionAndSortWithinPartitions',
    (call, node) => defineByKey(call, [node], partitioner, readSorted(call.caller, true)),
    { partitioning },
  );
}

function aggregateByKeyAs<U>(
  rdd: RDD<unknown>,
  operation: string,
  zero: unknown,
  { functions, partitioning }: ReturnType<typeof splitArguments>,
): RDD<U> {
  const [mergeValue, mergeCombined = mergeValue] = functions;
  return combineAs(
    rdd,
    operation,
    { create: startFrom(copier(zero)(), mergeValue), mergeValue, mergeCombined },
    partitioning,
  );
}

function combineAs<U>(
  rdd: RDD<unknown>,
  operation: string,
  aggregator: Aggregator,
  partitioning?: Partitioning,
  mapSideCombine = true,
): RDD<U> {
  return rdd.derive(
    operation,
    (call, node) =>
      defineCombine(call, node, choosePartitioner(call, [node], partitioning), aggregator, mapSideCombine),
    { partitioning },
  );
}
