import { checkCount, checkFunction } from '../../rdd/api/arguments.ts';
import type { Growable, Pair, Value } from '../../rdd/api/types.ts';
import { toPartitioner, type Partitioner, type Partitioning } from '../../rdd/keys/partitioner.ts';
import type { RDD } from '../../rdd/rdd.ts';
import type { Label } from '../core/stream.ts';
import { labelOf } from './batch-rdds.ts';
import { checkCallback, DStreamBase } from './dstream-base.ts';
import type { DStream } from './dstream.ts';
import { TASK, type Merge } from './task-functions.ts';
import type { Time } from './time.ts';

export type Pairs<K, V> = DStream<Pair<K, V>>;
type Eventually<T> = T | Promise<T>;
type Matching = 'cogroup' | 'join' | 'leftOuterJoin' | 'rightOuterJoin' | 'fullOuterJoin';

/** The transformations that see one batch at a time. Each does to every batch what the RDD's of that name does. */
export abstract class Stateless<T> extends DStreamBase<T> {
  map<U extends Value>(f: (record: T) => U): DStream<U> {
    return this.#applying('map', f);
  }

  flatMap<U extends Value>(f: (record: T) => Iterable<U> | null): DStream<U> {
    return this.#applying('flatMap', f);
  }

  filter<S extends T>(f: (record: T) => record is S): DStream<S>;
  filter(f: (record: T) => unknown): DStream<T>;
  filter(f: (record: T) => unknown): DStream<T> {
    return this.#applying('filter', f);
  }

  mapValues<K, V, U extends Value>(this: Pairs<K, V>, f: (value: V) => U): DStream<[K, U]> {
    return this.#applying('mapValues', f);
  }

  flatMapValues<K, V, U extends Value>(this: Pairs<K, V>, f: (value: V) => Iterable<U> | null): DStream<[K, U]> {
    return this.#applying('flatMapValues', f);
  }

  mapPartitions<U extends Value>(
    f: (records: IterableIterator<T>) => Iterable<U>,
    preservesPartitioning = false,
  ): DStream<U> {
    checkFunction(f, 'mapPartitions');
    return this.derive(labelOf('mapPartitions'), (_, rdd) => rdd.mapPartitions(f, preservesPartitioning));
  }

  glom(): DStream<T[]> {
    return this.derive(labelOf('glom'), (_, rdd) => rdd.glom());
  }

  repartition(numPartitions: number): DStream<T> {
    checkCount(numPartitions, 'repartition', 1);
    return this.derive(labelOf('repartition'), (_, rdd) => rdd.repartition(numPartitions));
  }

  union(other: DStream<T>): DStream<T> {
    return this.derive(labelOf('union'), (_, left, right) => left.union(right), [other]);
  }

  /** Makes each batch's RDD with any RDD operations. `f` runs on the driver, once a batch, and may be async. */
  transform<U>(f: (rdd: RDD<T>, time: Time) => Eventually<RDD<U>>): DStream<U> {
    checkCallback(f, 'transform');
    return this.context.transformAs('transform', [this], ([rdd], time) => f(rdd, time));
  }

  transformWith<O, U>(
    other: DStream<O>,
    f: (rdd: RDD<T>, other: RDD<O>, time: Time) => Eventually<RDD<U>>,
  ): DStream<U> {
    checkCallback(f, 'transformWith');
    return this.context.transformAs('transformWith', [this, other], ([left, right], time) => f(left, right, time));
  }

  /** One record for each batch that has any: all of them, merged. */
  reduce(f: Merge<T>): DStream<T> {
    return this.reduceAs(labelOf('reduce'), checkFunction(f, 'reduce'));
  }

  /** One record for each batch: how many it has. */
  count(): DStream<number> {
    return this.derive(labelOf('count'), (call, rdd) => {
      const sizes = call
        .step(rdd)
        .mapPartitions(TASK.countAll)
        .union(call.sc.parallelize([0], 1));
      return call.result(sizes.map(TASK.underOneKey).reduceByKey(TASK.add, 1)).values();
    });
  }

  /** Each distinct record of a batch, and how often it occurs there. */
  countByValue(numPartitions?: number): DStream<[T, number]> {
    const partitioner = this.partitionerOf(numPartitions);
    return this.derive(labelOf('countByValue'), (call, rdd) =>
      call.result(call.step(rdd).map(TASK.withOne)).reduceByKey(TASK.add, partitioner),
    );
  }

  reduceByKey<K, V>(this: Pairs<K, V>, f: Merge<V>, partitioning?: Partitioning<K>): DStream<[K, V]> {
    return this.reduceByKeyAs(
      labelOf('reduceByKey'),
      checkFunction(f, 'reduceByKey'),
      this.partitionerOf(partitioning),
    );
  }

  groupByKey<K, V>(this: Pairs<K, V>, partitioning?: Partitioning<K>): DStream<[K, V[]]> {
    const partitioner = this.partitionerOf(partitioning);
    return this.derive(labelOf('groupByKey'), (_, rdd) => rdd.groupByKey(partitioner));
  }

  combineByKey<K, V, C extends Value>(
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

  cogroup<K, V, W>(this: Pairs<K, V>, other: Pairs<K, W>, partitioning?: Partitioning<K>): DStream<[K, [V[], W[]]]> {
    return this.#matching('cogroup', other, partitioning);
  }

  /** Joins each batch with the other stream's batch of the same time. */
  join<K, V, W>(this: Pairs<K, V>, other: Pairs<K, W>, partitioning?: Partitioning<K>): DStream<[K, [V, W]]> {
    return this.#matching('join', other, partitioning);
  }

  leftOuterJoin<K, V, W>(
    this: Pairs<K, V>,
    other: Pairs<K, W>,
    partitioning?: Partitioning<K>,
  ): DStream<[K, [V, W | null]]> {
    return this.#matching('leftOuterJoin', other, partitioning);
  }

  rightOuterJoin<K, V, W>(
    this: Pairs<K, V>,
    other: Pairs<K, W>,
    partitioning?: Partitioning<K>,
  ): DStream<[K, [V | null, W]]> {
    return this.#matching('rightOuterJoin', other, partitioning);
  }

  fullOuterJoin<K, V, W>(
    this: Pairs<K, V>,
    other: Pairs<K, W>,
    partitioning?: Partitioning<K>,
  ): DStream<[K, [V | null, W | null]]> {
    return this.#matching('fullOuterJoin', other, partitioning);
  }

  /** @internal Unlike an RDD, a stream has the default parallelism unless it is told otherwise. */
  protected partitionerOf(partitioning: unknown): Partitioner {
    return toPartitioner((partitioning as Partitioning | undefined) ?? this.application.settings.defaultParallelism);
  }

  /** @internal */
  reduceAs(label: Label, f: Merge<T>): DStream<T> {
    return this.derive(label, (call, rdd) =>
      call.result(call.step<T>(rdd).map(TASK.underOneKey).reduceByKey(f, 1)).values(),
    );
  }

  /** @internal */
  reduceByKeyAs<K, V>(label: Label, f: Merge<V>, partitioner: Partitioner): DStream<[K, V]> {
    return this.derive(label, (_, rdd) => rdd.reduceByKey(f, partitioner));
  }

  #applying<U>(operation: 'map' | 'flatMap' | 'filter' | 'mapValues' | 'flatMapValues', f: unknown): DStream<U> {
    checkFunction(f, operation);
    return this.derive(labelOf(operation), (_, rdd) => Reflect.apply(rdd[operation], rdd, [f]));
  }

  #matching<U>(operation: Matching, other: unknown, partitioning: unknown): DStream<U> {
    const partitioner = this.partitionerOf(partitioning);
    return this.derive(
      labelOf(operation),
      (_, left, right) => Reflect.apply(left[operation], left, [right, partitioner]),
      [other],
    );
  }
}
