import type { Computation } from '../../engine/computation.ts';
import type { Partitioning } from '../keys/partitioner.ts';
import { defineDistinct, defineIntersection, defineSubtract, defineSubtractByKey } from '../plan/sets.ts';
import { choosePartitioner, defineByKey } from '../plan/shuffles.ts';
import type { RDD } from '../rdd.ts';
import type { Caller } from '../records/blame.ts';
import { group } from '../tasks/cogroup.ts';
import { join, type Outer } from '../tasks/join.ts';
import { ByKey } from './by-key.ts';
import { RddBase } from './rdd-base.ts';
import type { Pair } from './types.ts';

type Pairs<K, V> = RDD<Pair<K, V>>;

/** The transformations that match records up, by key or whole. */
export abstract class Joins<T> extends ByKey<T> {
  /** Gives `[key, [value, otherValue]]` for every two pairs with the same key. */
  join<K, V, W>(this: Pairs<K, V>, other: Pairs<K, W>, partitioning?: Partitioning<K>): RDD<[K, [V, W]]> {
    return this.#join('join', other, partitioning, { left: false, right: false });
  }

  /** As `join`, and a pair of this RDD that has no match is kept, with null. */
  leftOuterJoin<K, V, W>(
    this: Pairs<K, V>,
    other: Pairs<K, W>,
    partitioning?: Partitioning<K>,
  ): RDD<[K, [V, W | null]]> {
    return this.#join('leftOuterJoin', other, partitioning, { left: true, right: false });
  }

  /** As `join`, and a pair of the other RDD that has no match is kept, with null. */
  rightOuterJoin<K, V, W>(
    this: Pairs<K, V>,
    other: Pairs<K, W>,
    partitioning?: Partitioning<K>,
  ): RDD<[K, [V | null, W]]> {
    return this.#join('rightOuterJoin', other, partitioning, { left: false, right: true });
  }

  /** As `join`, and a pair of either RDD that has no match is kept, with null. */
  fullOuterJoin<K, V, W>(
    this: Pairs<K, V>,
    other: Pairs<K, W>,
    partitioning?: Partitioning<K>,
  ): RDD<[K, [V | null, W | null]]> {
    return this.#join('fullOuterJoin', other, partitioning, { left: true, right: true });
  }

  /** Gives each key once, with an array of its values from each RDD. */
  cogroup<K, V, W>(this: Pairs<K, V>, other: Pairs<K, W>, partitioning?: Partitioning<K>): RDD<[K, [V[], W[]]]>;
  cogroup<K, V, W, X>(
    this: Pairs<K, V>,
    other1: Pairs<K, W>,
    other2: Pairs<K, X>,
    partitioning?: Partitioning<K>,
  ): RDD<[K, [V[], W[], X[]]]>;
  cogroup<K, V, W, X, Y>(
    this: Pairs<K, V>,
    other1: Pairs<K, W>,
    other2: Pairs<K, X>,
    other3: Pairs<K, Y>,
    partitioning?: Partitioning<K>,
  ): RDD<[K, [V[], W[], X[], Y[]]]>;
  cogroup(...args: unknown[]): RDD<unknown> {
    const partitioning =
      args.length > 1 && !(args.at(-1) instanceof RddBase) ? (args.pop() as Partitioning) : undefined;
    return this.#matchKeys('cogroup', args, partitioning, (caller) => group(caller, args.length + 1));
  }

  /** Another name for `cogroup`. */
  groupWith<K, V, Others extends unknown[]>(
    this: Pairs<K, V>,
    ...others: { [At in keyof Others]: Pairs<K, Others[At]> }
  ): RDD<[K, [V[], ...{ [At in keyof Others]: Others[At][] }]]> {
    return this.#matchKeys('groupWith', others, undefined, (caller) => group(caller, others.length + 1));
  }

  /** Keeps the pairs whose key the other RDD lacks. */
  subtractByKey<K, V>(this: Pairs<K, V>, other: Pairs<K, unknown>, partitioning?: Partitioning<K>): RDD<[K, V]> {
    const inputs = { others: [other], partitioning };
    return this.derive(
      'subtractByKey',
      (call, left, right) => defineSubtractByKey(call, left, right, partitioning),
      inputs,
    );
  }

  /** Keeps one of each record, with a shuffle. */
  distinct(numPartitions?: number): RDD<T> {
    return this.derive('distinct', (call, node) => defineDistinct(call, node, numPartitions));
  }

  /** One of each record that both RDDs have, with a shuffle. */
  intersection(other: RDD<T>, partitioning?: Partitioning<T>): RDD<T> {
    const inputs = { others: [other], partitioning };
    return this.derive(
      'intersection',
      (call, left, right) => defineIntersection(call, left, right, partitioning),
      inputs,
    );
  }

  /** The records that the other RDD lacks, repeats included, with a shuffle. */
  subtract(other: RDD<T>, partitioning?: Partitioning<T>): RDD<T> {
    const inputs = { others: [other], partitioning };
    return this.derive('subtract', (call, left, right) => defineSubtract(call, left, right, partitioning), inputs);
  }

  #join<U>(operation: string, other: unknown, partitioning: Partitioning | undefined, outer: Outer): RDD<U> {
    return this.#matchKeys(operation, [other], partitioning, (caller) => join(caller, outer));
  }

  #matchKeys<U>(
    operation: string,
    others: unknown[],
    partitioning: Partitioning | undefined,
    computation: (caller: Caller) => Computation,
  ): RDD<U> {
    return this.derive(
      operation,
      (call, ...nodes) =>
        defineByKey(call, nodes, choosePartitioner(call, nodes, partitioning), computation(call.caller)),
      { others, partitioning },
    );
  }
}
