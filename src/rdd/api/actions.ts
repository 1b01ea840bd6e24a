// The actions of every RDD. Each runs a job, and so returns a promise.
import { saveParts } from '../../engine/files/save-parts.ts';
import { randomSeed } from '../../engine/random/seeded-random.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/rdd.ts';
import type { Ordering } from '../keys/ordering.ts';
import { earlier } from '../plan/library-functions.ts';
import { collectRecords, countRecords, sampleRecords, takeRecords } from '../plan/take.ts';
import { mergeInTree, mergeOptions } from '../plan/tree.ts';
import type { RDD } from '../rdd.ts';
import { joinArrays } from '../records/column.ts';
import * as tasks from '../tasks/actions.ts';
import { copier } from '../tasks/combine.ts';
import { checkCount, checkFunction } from './arguments.ts';
import type { Value } from './types.ts';

function checkNotEmpty<T>(results: T[], operation: string): T[] {
  if (results.length === 0) throw new SparkError(errors.emptyCollection(operation));
  return results;
}

/** Brings all the records to the driver, in partition order. */
export function collect<T>(this: RDD<T>): Promise<T[]> {
  return this.act('collect', (call, node) => collectRecords(call, node));
}

/** Brings the records to the driver a partition at a time, each with a job. Use it with `for await`. */
export async function* toLocalIterator<T>(this: RDD<T>): AsyncGenerator<T> {
  const count = (await this.ready()).getNumPartitions();
  for (let partition = 0; partition < count; partition++) {
    yield* await this.act('toLocalIterator', (call, node) => collectRecords<T>(call, node, [partition]));
  }
}

/** The number of records. */
export function count(this: RDD<unknown>): Promise<number> {
  return this.act('count', countRecords);
}

/** The first records. It reads one partition, and more in further jobs only if it must. */
export function take<T>(this: RDD<T>, num: number): Promise<T[]> {
  return this.act('take', (call, node) => takeRecords(call, node, checkCount(num, 'take')));
}

/** The first record. Fails if there is none. */
export function first<T>(this: RDD<T>): Promise<T> {
  return this.act('first', async (call, node) => checkNotEmpty(await takeRecords<T>(call, node, 1), 'first')[0]);
}

/** Whether there are no records. It reads at most one. */
export function isEmpty(this: RDD<unknown>): Promise<boolean> {
  return this.act('isEmpty', async (call, node) => (await takeRecords(call, node, 1)).length === 0);
}

/** Exactly `num` records drawn at random, or all of them if there are fewer and none is drawn twice. */
export function takeSample<T>(this: RDD<T>, withReplacement: boolean, num: number, seed = randomSeed()): Promise<T[]> {
  return this.act('takeSample', (call, node) =>
    sampleRecords(call, node, { withReplacement, wanted: checkCount(num, 'takeSample'), seed }),
  );
}

/** The smallest records, in ascending order. `ordering` compares two records, or gives the key of one. */
export function takeOrdered<T>(this: RDD<T>, num: number, ordering?: Ordering<T>): Promise<T[]> {
  return takeExtremes(this, 'takeOrdered', num, ordering, true);
}

/** The largest records, in descending order. `ordering` compares two records, or gives the key of one. */
export function top<T>(this: RDD<T>, num: number, ordering?: Ordering<T>): Promise<T[]> {
  return takeExtremes(this, 'top', num, ordering, false);
}

/** The least record. */
export function min<T>(this: RDD<T>, ordering?: Ordering<T>): Promise<T> {
  return reduceAs(this, 'min', earlier(ordering, true));
}

/** The greatest record. */
export function max<T>(this: RDD<T>, ordering?: Ordering<T>): Promise<T> {
  return reduceAs(this, 'max', earlier(ordering, false));
}

/** Merges the records of each partition, and then the partitions' results. `f` should be associative and commutative. */
export function reduce<T>(this: RDD<T>, f: (a: T, b: T) => T): Promise<T> {
  return reduceAs(this, 'reduce', f);
}

/** As `reduce`, from a zero value that enters once in each partition and once on the driver. */
export function fold<T>(this: RDD<T>, zeroValue: T, op: (a: T, b: T) => T): Promise<T> {
  return this.aggregateAs('fold', zeroValue, op, op);
}

/** Folds each partition with `seqOp`, and the partitions' results with `combOp`. The result may be of another type. */
export function aggregate<T, U extends Value>(
  this: RDD<T>,
  zeroValue: U,
  seqOp: (acc: U, record: T) => U,
  combOp: (a: U, b: U) => U,
): Promise<U> {
  return this.aggregateAs('aggregate', zeroValue, seqOp, combOp);
}

/** As `reduce`, but the partitions' results are merged on the executors, in a tree of this depth. */
export function treeReduce<T>(this: RDD<T>, f: (a: T, b: T) => T, depth = 2): Promise<T> {
  return this.act('treeReduce', async (call, node) => {
    const merging = { zero: [], merge: mergeOptions(checkFunction(f, 'treeReduce')), depth };
    return checkNotEmpty(
      (await mergeInTree(call, node, tasks.reduce(call.caller, f), merging)) as T[],
      'treeReduce',
    )[0];
  });
}

/** As `aggregate`, but the partitions' results are merged on the executors, in a tree of this depth. */
export function treeAggregate<T, U extends Value>(
  this: RDD<T>,
  zeroValue: U,
  seqOp: (acc: U, record: T) => U,
  combOp: (a: U, b: U) => U,
  depth = 2,
): Promise<U> {
  return this.act('treeAggregate', (call, node) => {
    const perPartition = tasks.fold(call.caller, zeroValue, checkFunction(seqOp, 'treeAggregate'));
    const merge = checkFunction(combOp, 'treeAggregate');
    return mergeInTree(call, node, perPartition, { zero: zeroValue, merge, depth }) as Promise<U>;
  });
}

/** Runs `f` on each record, on the executors. It cannot change the driver's variables; an accumulator can. */
export function foreach<T>(this: RDD<T>, f: (record: T) => unknown): Promise<void> {
  return this.act('foreach', async (call, node) => {
    await call.runJob(node, tasks.foreach(call.caller, checkFunction(f, 'foreach')));
  });
}

/** Runs `f` once for each partition, on the executors. */
export function foreachPartition<T>(this: RDD<T>, f: (records: IterableIterator<T>) => unknown): Promise<void> {
  return this.act('foreachPartition', async (call, node) => {
    await call.runJob(node, tasks.withIterator(checkFunction(f, 'foreachPartition'), false));
  });
}

/** Writes a new folder with a file for each partition and a line for each record. `codec` is one of Hadoop's, such as `'GzipCodec'`. */
export function saveAsTextFile(this: RDD<unknown>, path: string, codec?: string): Promise<void> {
  return this.act('saveAsTextFile', (call, node) =>
    saveParts(call.application, node, { path, codec, encode: tasks.encodeLines() }, call.jobLabel),
  );
}

/** Writes a new folder that `sc.objectFile` reads back. The format is Shuffleboard's own. */
export function saveAsObjectFile(this: RDD<unknown>, path: string): Promise<void> {
  return this.act('saveAsObjectFile', (call, node) =>
    saveParts(call.application, node, { path, encode: tasks.encodeObjects() }, call.jobLabel),
  );
}

/** @internal */
export function aggregateAs<T, U>(
  this: RDD<T>,
  operation: string,
  zero: U,
  seqOp: (acc: U, record: T) => U,
  combOp: (a: U, b: U) => U,
): Promise<U> {
  return this.act(operation, async (call, node) => {
    const merge = checkFunction(combOp, operation);
    const start = copier(zero)();
    const results = (await call.runJob(node, tasks.fold(call.caller, zero, checkFunction(seqOp, operation)))) as U[];
    return results.reduce((a, b) => merge(a, b), start);
  });
}

function reduceAs<T>(rdd: RDD<T>, operation: string, f: (a: T, b: T) => T): Promise<T> {
  return rdd.act(operation, async (call, node) => {
    const results = await call.runJob(node, tasks.reduce(call.caller, checkFunction(f, operation)));
    return checkNotEmpty(joinArrays(results) as T[], operation).reduce((a, b) => f(a, b));
  });
}

function takeExtremes<T>(
  rdd: RDD<T>,
  operation: string,
  num: number,
  ordering: Ordering<T> | undefined,
  ascending: boolean,
): Promise<T[]> {
  return rdd.act(operation, async (call, node) => {
    if (checkCount(num, operation) === 0 || node.numPartitions === 0) return [];
    const candidates = await call.runJob(node, tasks.takeOrdered(call.caller, num, ordering, ascending));
    return joinArrays<T>(candidates).sort(tasks.directed(ordering, ascending)).slice(0, num);
  });
}
