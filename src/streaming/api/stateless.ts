// The transformations that see one batch at a time. Each does to every batch what the RDD's of that name does.
import { checkCount, checkFunction } from '../../rdd/api/arguments.ts';
import type { Growable, Pair, Value } from '../../rdd/api/types.ts';
import { toPartitioner, type Partitioner, type Partitioning } from '../../rdd/keys/partitioner.ts';
import type { RDD } from '../../rdd/rdd.ts';
import type { Label } from '../core/stream.ts';
import { labelOf } from './batch-rdds.ts';
import { checkCallback } from './arguments.ts';
import type { DStream } from './dstream.ts';
import { TASK, type Merge } from './task-functions.ts';
import type { Time } from './time.ts';

export type Pairs<K, V> = DStream<Pair<K, V>>;
type Eventually<T> = T | Promise<T>;
type Matching = 'cogroup' | 'join' | 'leftOuterJoin' | 'rightOuterJoin' | 'fullOuterJoin';

export function map<T, U extends Value>(this: DStream<T>, f: (record: T) => U): DStream<U> {
  return applying(this, 'map', f);
}

export function flatMap<T, U extends Value>(this: DStream<T>, f: (record: T) => Iterable<U> | null): DStream<U> {
  return applying(this, 'flatMap', f);
}

export function filter<T, S extends T>(this: DStream<T>, f: (record: T) => record is S): DStream<S>;
export function filter<T>(this: DStream<T>, f: (record: T) => unknown): DStream<T>;
export function filter<T>(this: DStream<T>, f: (record: T) => unknown): DStream<T> {
  return applying(this, 'filter', f);
}

export function mapValues<K, V, U extends Value>(this: Pairs<K, V>, f: (value: V) => U): DStream<[K, U]> {
  return applying(this, 'mapValues', f);
}

export function flatMapValues<K, V, U extends Value>(
  this: Pairs<K, V>,
  f: (value: V) => Iterable<U> | null,
): DStream<[K, U]> {
  return applying(this, 'flatMapValues', f);
}

export function mapPartitions<T, U extends Value>(
  this: DStream<T>,
  f: (records: IterableIterator<T>) => Iterable<U>,
  preservesPartitioning = false,
): DStream<U> {
  checkFunction(f, 'mapPartitions');
  return this.derive(labelOf('mapPartitions'), (_, rdd) => rdd.mapPartitions(f, preservesPartitioning));
}

export function glom<T>(this: DStream<T>): DStream<T[]> {
  return this.derive(labelOf('glom'), (_, rdd) => rdd.glom());
}

export function repartition<T>(this: DStream<T>, numPartitions: number): DStream<T> {
  checkCount(numPartitions, 'repartition', 1);
  return this.derive(labelOf('repartition'), (_, rdd) => rdd.repartition(numPartitions));
}

export function union<T>(this: DStream<T>, other: DStream<T>): DStream<T> {
  return this.derive(labelOf('union'), (_, left, right) => left.union(right), [other]);
}

/** Makes each batch's RDD with any RDD operations. `f` runs on the driver, once a batch, and may be async. */
export function transform<T, U>(this: DStream<T>, f: (rdd: RDD<T>, time: Time) => Eventually<RDD<U>>): DStream<U> {
  checkCallback(f, 'transform');
  return this.context.transformAs('transform', [this], ([rdd], time) => f(rdd, time));
}

export function transformWith<T, O, U>(
  this: DStream<T>,
  other: DStream<O>,
  f: (rdd: RDD<T>, other: RDD<O>, time: Time) => Eventually<RDD<U>>,
): DStream<U> {
  checkCallback(f, 'transformWith');
  return this.context.transformAs('transformWith', [this, other], ([left, right], time) => f(left, right, time));
}

/** One record for each batch that has any: all of them, merged. */
export function reduce<T>(this: DStream<T>, f: Merge<T>): DStream<T> {
  return this.reduceAs(labelOf('reduce'), checkFunction(f, 'reduce'));
}

/** One record for each batch: how many it has. */
export function count(this: DStream<unknown>): DStream<number> {
  return this.derive(labelOf('count'), (call, rdd) => {
    const sizes = call
      .step(rdd)
      .mapPartitions(TASK.countAll)
      .union(call.sc.parallelize([0], 1));
    return call.result(sizes.map(TASK.underOneKey).reduceByKey(TASK.add, 1)).values();
  });
}

/** Each distinct record of a batch, and how often it occurs there. */
export function countByValue<T>(this: DStream<T>, numPartitions?: number): DStream<[T, number]> {
  const partitioner = this.partitionerOf(numPartitions);
  return this.derive(labelOf('countByValue'), (call, rdd) =>
    call.result(call.step(rdd).map(TASK.withOne)).reduceByKey(TASK.add, partitioner),
  );
}

export function reduceByKey<K, V>(this: Pairs<K, V>, f: Merge<V>, partitioning?: Partitioning<K>): DStream<[K, V]> {
  return this.reduceByKeyAs(labelOf('reduceByKey'), checkFunction(f, 'reduceByKey'), this.partitionerOf(partitioning));
}

export function groupByKey<K, V>(this: Pairs<K, V>, partitioning?: Partitioning<K>): DStream<[K, V[]]> {
  const partitioner = this.partitionerOf(partitioning);
  return this.derive(labelOf('groupByKey'), (_, rdd) => rdd.groupByKey(partitioner));
}

export function combineByKey<K, V, C extends Value>(
  this: Pairs<K, V>,
  createCombiner: (value: V) => C,
  mergeValue: (combined: Growable<C>, value: V) => Growable<C>,
  mergeCombiners: Merge<Growable<C>>,
  partitioning?: Partitioning<K>,
  mapSideCombine = true,
): DStream<[K, Growable<C>]> {
  for (const f of [createCombiner, mergeValue, mergeCombiners]) checkFunction(f, 'combineByKey');
  const partitioner = this.partitionerOf(partitioning);
  return this.derive(labelOf('combineByKey'), (_, rdd) =>
    rdd.combineByKey(createCombiner, mergeValue, mergeCombiners, partitioner, mapSideCombine),
  );
}

export function cogroup<K, V, W>(
  this: Pairs<K, V>,
  other: Pairs<K, W>,
  partitioning?: Partitioning<K>,
): DStream<[K, [V[], W[]]]> {
  return matching(this, 'cogroup', other, partitioning);
}

/** Joins each batch with the other stream's batch of the same time. */
export function join<K, V, W>(
  this: Pairs<K, V>,
  other: Pairs<K, W>,
  partitioning?: Partitioning<K>,
): DStream<[K, [V, W]]> {
  return matching(this, 'join', other, partitioning);
}

export function leftOuterJoin<K, V, W>(
  this: Pairs<K, V>,
  other: Pairs<K, W>,
  partitioning?: Partitioning<K>,
): DStream<[K, [V, W | null]]> {
  return matching(this, 'leftOuterJoin', other, partitioning);
}

export function rightOuterJoin<K, V, W>(
  this: Pairs<K, V>,
  other: Pairs<K, W>,
  partitioning?: Partitioning<K>,
): DStream<[K, [V | null, W]]> {
  return matching(this, 'rightOuterJoin', other, partitioning);
}

export function fullOuterJoin<K, V, W>(
  this: Pairs<K, V>,
  other: Pairs<K, W>,
  partitioning?: Partitioning<K>,
): DStream<[K, [V | null, W | null]]> {
  return matching(this, 'fullOuterJoin', other, partitioning);
}

/** @internal Unlike an RDD, a stream has the default parallelism unless it is told otherwise. */
export function partitionerOf(this: DStream<unknown>, partitioning: unknown): Partitioner {
  return toPartitioner((partitioning as Partitioning | undefined) ?? this.application.settings.defaultParallelism);
}

/** @internal */
export function reduceAs<T>(this: DStream<T>, label: Label, f: Merge<T>): DStream<T> {
  return this.derive(label, (call, rdd) =>
    call.result(call.step<T>(rdd).map(TASK.underOneKey).reduceByKey(f, 1)).values(),
  );
}

/** @internal */
export function reduceByKeyAs<K, V>(
  this: DStream<unknown>,
  label: Label,
  f: Merge<V>,
  partitioner: Partitioner,
): DStream<[K, V]> {
  return this.derive(label, (_, rdd) => rdd.reduceByKey(f, partitioner));
}

function applying<U>(
  stream: DStream<unknown>,
  operation: 'map' | 'flatMap' | 'filter' | 'mapValues' | 'flatMapValues',
  f: unknown,
): DStream<U> {
  checkFunction(f, operation);
  return stream.derive(labelOf(operation), (_, rdd) => Reflect.apply(rdd[operation], rdd, [f]));
}

function matching<U>(stream: DStream<unknown>, operation: Matching, other: unknown, partitioning: unknown): DStream<U> {
  const partitioner = stream.partitionerOf(partitioning);
  return stream.derive(
    labelOf(operation),
    (_, left, right) => Reflect.apply(left[operation], left, [right, partitioner]),
    [other],
  );
}
