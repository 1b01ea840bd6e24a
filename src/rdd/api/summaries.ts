// The actions that sum up numbers, or pairs by their keys.
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { KeyIndex } from '../keys/key-index.ts';
import type { Partitioner } from '../keys/partitioner.ts';
import type { Call } from '../plan/call.ts';
import { FUNCTIONS } from '../plan/library-functions.ts';
import { defineStep } from '../plan/narrow.ts';
import { choosePartitioner, defineCombine } from '../plan/shuffles.ts';
import { countInBuckets, evenHistogram, statsOf } from '../plan/statistics.ts';
import { collectRecords } from '../plan/take.ts';
import type { RDD } from '../rdd.ts';
import { notAPair } from '../records/blame.ts';
import { joinArrays } from '../records/column.ts';
import type { StatCounter } from '../stat-counter.ts';
import { lookup as lookupTask } from '../tasks/actions.ts';
import { combine } from '../tasks/combine.ts';
import { checkCount, checkFunction } from './arguments.ts';
import type { Pair } from './types.ts';

/** Keys that are equal by value become one entry, whose values `merge` joins. */
async function collectMap<K, V>(call: Call, node: RddNode, merge: (old: V, value: V) => V): Promise<Map<K, V>> {
  const index = new KeyIndex();
  const entries: [K, V][] = [];
  for (const pair of await collectRecords<[K, V]>(call, node)) {
    if (!Array.isArray(pair) || pair.length !== 2) throw notAPair(pair, call.caller);
    const slot = index.add(pair[0]);
    if (slot === entries.length) entries.push(pair);
    else entries[slot][1] = merge(entries[slot][1], pair[1]);
  }
  return new Map(entries);
}

async function sumOnes<K>(call: Call, ones: RddNode): Promise<Map<K, number>> {
  const aggregator = { create: null, mergeValue: FUNCTIONS.add, mergeCombined: FUNCTIONS.add };
  return new Map(
    await collectRecords<[K, number]>(call, defineCombine(call, ones, choosePartitioner(call, [ones]), aggregator)),
  );
}

/** How often each record occurs. It shuffles, and then brings every distinct record to the driver. */
export function countByValue<T>(this: RDD<T>): Promise<Map<T, number>> {
  return this.act('countByValue', (call, node) =>
    sumOnes(call, defineStep(call.step('pairWithOne'), node, 'pairWith', FUNCTIONS.one)),
  );
}

/** How many pairs each key has. It shuffles, and then brings every key to the driver. */
export function countByKey<K>(this: RDD<Pair<K, unknown>>): Promise<Map<K, number>> {
  return this.act('countByKey', (call, node) =>
    sumOnes(call, defineStep(call.step('valueAsOne'), node, 'mapValues', FUNCTIONS.one)),
  );
}

/** Brings the pairs to the driver as a Map. Of a repeated key it keeps the last value. */
export function collectAsMap<K, V>(this: RDD<Pair<K, V>>): Promise<Map<K, V>> {
  return this.act('collectAsMap', (call, node) => collectMap<K, V>(call, node, (_, value) => value));
}

/** As `reduceByKey`, but the partitions' results are merged on the driver, with no shuffle. */
export function reduceByKeyLocally<K, V>(this: RDD<Pair<K, V>>, f: (a: V, b: V) => V): Promise<Map<K, V>> {
  return this.act('reduceByKeyLocally', (call, node) => {
    const combined = call.defineNarrow(node, combine(call.caller, null, checkFunction(f, 'reduceByKeyLocally')));
    return collectMap<K, V>(call, combined, f);
  });
}

/** The values of one key. With a partitioner, only that key's partition is read. */
export function lookup<K, V>(this: RDD<Pair<K, V>>, key: K): Promise<V[]> {
  return this.act('lookup', async (call, node) => {
    const partitions = node.partitioner ? [(node.partitioner as Partitioner).getPartition(key)] : undefined;
    return joinArrays(await call.runJob(node, lookupTask(call.caller, key), partitions)) as V[];
  });
}

/** The total of the numbers, or 0 if there are none. */
export function sum(this: RDD<number>): Promise<number> {
  return this.aggregateAs('sum', 0, FUNCTIONS.addNumber, FUNCTIONS.add);
}

/** The count, mean, standard deviation and extremes, from one job. */
export function stats(this: RDD<number>): Promise<StatCounter> {
  return this.act('stats', statsOf);
}

/** The average of the numbers. */
export function mean(this: RDD<number>): Promise<number> {
  return statistic(this, 'mean');
}

/** Of the whole population: divided by the count. */
export function variance(this: RDD<number>): Promise<number> {
  return statistic(this, 'variance');
}

/** The standard deviation of the numbers, taken as the whole population. */
export function stdev(this: RDD<number>): Promise<number> {
  return statistic(this, 'stdev');
}

/** Estimated from a sample: divided by one less than the count. */
export function sampleVariance(this: RDD<number>): Promise<number> {
  return statistic(this, 'sampleVariance');
}

/** The standard deviation of the numbers, taken as a sample: it divides by N − 1. */
export function sampleStdev(this: RDD<number>): Promise<number> {
  return statistic(this, 'sampleStdev');
}

/** Cuts the numbers' range into even buckets, and gives their edges and their counts. */
export function histogram(this: RDD<number>, bucketCount: number): Promise<[edges: number[], counts: number[]]>;
/** Counts the numbers between these edges. A bucket includes its lower edge, and the last both. */
export function histogram(this: RDD<number>, buckets: readonly number[]): Promise<number[]>;
export function histogram(this: RDD<unknown>, buckets: number | readonly number[]): Promise<unknown> {
  return this.act<unknown>('histogram', (call, node) =>
    typeof buckets === 'number'
      ? evenHistogram(call, node, checkCount(buckets, 'histogram', 1))
      : countInBuckets(call, node, [...buckets]),
  );
}

function statistic(
  rdd: RDD<unknown>,
  name: 'mean' | 'variance' | 'stdev' | 'sampleVariance' | 'sampleStdev',
): Promise<number> {
  return rdd.act(name, async (call, node) => (await statsOf(call, node))[name]);
}
