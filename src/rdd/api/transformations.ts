// The transformations that ignore keys. Each returns a new RDD at once, and computes nothing until an action.
import { randomSeed } from '../../engine/random/seeded-random.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/rdd.ts';
import {
  defineCartesian,
  defineCoalesce,
  defineStep,
  defineUnion,
  defineZip,
  defineZipWithIndex,
} from '../plan/narrow.ts';
import { defineRepartition } from '../plan/shuffles.ts';
import type { RDD } from '../rdd.ts';
import type { LoopStep } from '../records/fuse.ts';
import type { OperatorName } from '../records/operators.ts';
import { drawSample, keepDraws, numberRecords } from '../tasks/narrow.ts';
import {
  glom as glomTask,
  mapPartitions as mapPartitionsTask,
  zip as zipTask,
  type PartitionFunction,
} from '../tasks/partitions.ts';
import { pipe as pipeTask } from '../tasks/pipe.ts';
import { checkCount, checkFunction } from './arguments.ts';
import type { Value } from './types.ts';

type Items<T> = IterableIterator<T>;

/** Gives `f(record)` for each record. The partitioner is lost, since `f` may change keys. */
export function map<T, U extends Value>(this: RDD<T>, f: (record: T) => U): RDD<U> {
  return this.applying('map', f);
}

/** Gives all the items of `f(record)` for each record. */
export function flatMap<T, U extends Value>(this: RDD<T>, f: (record: T) => Iterable<U> | null): RDD<U> {
  return this.applying('flatMap', f);
}

/** Keeps the records for which `f` is true. */
export function filter<T, S extends T>(this: RDD<T>, f: (record: T) => record is S): RDD<S>;
export function filter<T>(this: RDD<T>, f: (record: T) => unknown): RDD<T>;
export function filter<T>(this: RDD<T>, f: (record: T) => unknown): RDD<T> {
  return this.applying('filter', f);
}

/** Gives `[f(record), record]` for each record. */
export function keyBy<T, K extends Value>(this: RDD<T>, f: (record: T) => K): RDD<[K, T]> {
  return this.applying('keyBy', f);
}

/** Turns each partition into one array: the way to see which records are where. */
export function glom<T>(this: RDD<T>): RDD<T[]> {
  return this.derive('glom', (call, node) => call.with('condensing').defineNarrow(node, glomTask()));
}

/** Calls `f` once for each partition, with an iterator over its records. `[...records]` makes that an array. */
export function mapPartitions<T, U extends Value>(
  this: RDD<T>,
  f: (records: Items<T>) => Iterable<U>,
  preservesPartitioning = false,
): RDD<U> {
  return mapWholePartitions(this, 'mapPartitions', f, false, preservesPartitioning);
}

/** As `mapPartitions`, and `f` is told the partition's number first. */
export function mapPartitionsWithIndex<T, U extends Value>(
  this: RDD<T>,
  f: (index: number, records: Items<T>) => Iterable<U>,
  preservesPartitioning = false,
): RDD<U> {
  return mapWholePartitions(this, 'mapPartitionsWithIndex', f, true, preservesPartitioning);
}

/** Keeps each record with this probability or, with replacement, this many times on average. */
export function sample<T>(this: RDD<T>, withReplacement: boolean, fraction: number, seed = randomSeed()): RDD<T> {
  if (!(fraction >= 0 && (withReplacement || fraction <= 1))) {
    throw new SparkError(`Sampling fraction (${fraction}) must be ${withReplacement ? '>= 0' : 'on interval [0, 1]'}.`);
  }
  return this.derive('sample', (call, node) => {
    const draw = drawSample(call.caller, seed, fraction, withReplacement);
    return call.defineNarrow(node, draw, { keepsPartitioner: true });
  });
}

/** Splits the records at random into one RDD for each weight. No record is in two. */
export function randomSplit<T>(this: RDD<T>, weights: readonly number[], seed = randomSeed()): RDD<T>[] {
  const edges = [0];
  for (const weight of weights) edges.push(edges[edges.length - 1] + weight);
  const total = edges[weights.length];
  if (!(total > 0) || weights.some((weight) => weight < 0)) {
    throw new SparkError(errors.badWeights(weights));
  }
  return weights.map((_, part) =>
    this.derive('randomSplit', (call, node) => {
      const draw = keepDraws(call.caller, seed, edges[part] / total, edges[part + 1] / total);
      return call.defineNarrow(node, draw, { keepsPartitioner: true });
    }),
  );
}

/** This RDD's partitions and then the other's, with no shuffle. Repeats are kept. */
export function union<T>(this: RDD<T>, other: RDD<T>): RDD<T> {
  return this.derive('union', (call, ...nodes) => defineUnion(call, nodes), { others: [other] });
}

/** Every pair of a record from this RDD and one from the other. The numbers of partitions multiply. */
export function cartesian<T, U>(this: RDD<T>, other: RDD<U>): RDD<[T, U]> {
  return this.derive('cartesian', defineCartesian, { others: [other] });
}

/** Pairs records by position. Both RDDs must have as many partitions, and as many records in each. */
export function zip<T, U>(this: RDD<T>, other: RDD<U>): RDD<[T, U]> {
  return this.derive('zip', (call, ...nodes) => defineZip(call, nodes, zipTask(call.caller)), { others: [other] });
}

/** Calls `f` with the partitions of the same number from each RDD. */
export function zipPartitions<T, B, U extends Value>(
  this: RDD<T>,
  b: RDD<B>,
  f: (a: Items<T>, b: Items<B>) => Iterable<U>,
): RDD<U>;
export function zipPartitions<T, B, U extends Value>(
  this: RDD<T>,
  b: RDD<B>,
  preservesPartitioning: boolean,
  f: (a: Items<T>, b: Items<B>) => Iterable<U>,
): RDD<U>;
export function zipPartitions<T, B, C, U extends Value>(
  this: RDD<T>,
  b: RDD<B>,
  c: RDD<C>,
  f: (a: Items<T>, b: Items<B>, c: Items<C>) => Iterable<U>,
): RDD<U>;
export function zipPartitions(this: RDD<unknown>, ...args: unknown[]): RDD<unknown> {
  const f = checkFunction(args.at(-1) as PartitionFunction, 'zipPartitions');
  const others = args.slice(0, -1).filter((arg) => typeof arg !== 'boolean');
  return this.derive(
    'zipPartitions',
    (call, ...nodes) =>
      defineZip(call.with('opaque'), nodes, mapPartitionsTask(call.caller, f, false), args.includes(true)),
    { others },
  );
}

/** Pairs each record with its position. With several partitions this runs a job now, to count them. */
export function zipWithIndex<T>(this: RDD<T>): RDD<[T, number]> {
  return this.sparkContext.wrap(defineZipWithIndex(this.begin('zipWithIndex'), this.plan));
}

/** Pairs each record with a number of its own, with no job: k, n + k, 2n + k… in partition k of n. */
export function zipWithUniqueId<T>(this: RDD<T>): RDD<[T, number]> {
  return this.derive('zipWithUniqueId', (call, node) =>
    call.defineNarrow(node, numberRecords(call.caller, null, node.numPartitions)),
  );
}

/** Merges partitions without moving records. Only with `shuffle` can it make more than there are. */
export function coalesce<T>(this: RDD<T>, numPartitions: number, shuffle = false): RDD<T> {
  checkCount(numPartitions, 'coalesce', 1);
  return this.derive('coalesce', (call, node) =>
    (shuffle ? defineRepartition : defineCoalesce)(call, node, numPartitions),
  );
}

/** Deals the records evenly into this many partitions, with a shuffle. */
export function repartition<T>(this: RDD<T>, numPartitions: number): RDD<T> {
  checkCount(numPartitions, 'repartition', 1);
  return this.derive('repartition', (call, node) => defineRepartition(call, node, numPartitions));
}

/** Sends each partition through a command, a line for each record. A string is split at spaces, with no shell. */
export function pipe(
  this: RDD<unknown>,
  command: string | readonly string[],
  env: Record<string, string> | Map<string, string> = {},
): RDD<string> {
  const words = typeof command === 'string' ? command.trim().split(/\s+/) : [...command];
  const variables = env instanceof Map ? Object.fromEntries(env) : env;
  return this.derive('pipe', (call, node) =>
    call.with('opaque').defineNarrow(node, pipeTask(call.caller, words, variables)),
  );
}

/** @internal */
export function applying<U>(this: RDD<unknown>, operator: OperatorName, f: LoopStep['fn']): RDD<U> {
  checkFunction(f, operator);
  return this.derive(operator, (call, node) => defineStep(call, node, operator, f));
}

function mapWholePartitions<U>(
  rdd: RDD<unknown>,
  operation: string,
  f: PartitionFunction,
  withIndex: boolean,
  keepsPartitioner: boolean,
): RDD<U> {
  checkFunction(f, operation);
  return rdd.derive(operation, (call, node) =>
    call.with('opaque').defineNarrow(node, mapPartitionsTask(call.caller, f, withIndex), { keepsPartitioner }),
  );
}
