// The module 'scala/rdd': the TypeScript API, and what makes it speak of Scala's values.
import type { Computation } from '../../engine/computation.ts';
import { currentDriver } from '../../engine/driver/driver.ts';
import { shippable } from '../../engine/serialization/index.ts';
import { readyMadeContext } from '../../rdd/context.ts';
import { RangePartitioner, RDD, StorageLevel, type Partitioner, type SparkContext } from '../../rdd/index.ts';
import { BoxedNumber } from '../../rdd/keys/boxed-number.ts';
import { LibraryCall } from '../../rdd/library-call.ts';
import { computation } from '../../rdd/records/format.ts';
import { setNotation } from '../../rdd/records/preview.ts';
import type { Records } from '../../rdd/records/records.ts';
import { bucketsFor, ScalaMap, Table } from '../library/collections/index.ts';
import type { Fn, PartialFunction } from '../library/option.ts';
import { ByKey, natural, Reversed, type Ordering } from '../library/ordering.ts';
import { customTexts, show } from '../library/values.ts';
import { dependencyClasses, lineageText, rddText } from './lineage.ts';
import { scalaNotation } from './notation.ts';

export * from '../../rdd/index.ts';
export * from './shared-variables.ts';
export { clean } from './closures.ts';
export { countsInOrder, inSparkOrder } from './key-order.ts';
export { withLongKeys } from './long-keys.ts';
export { rddId, setName } from './lineage.ts';

setNotation(scalaNotation);

type AnyRdd = RDD<unknown>;
type Pairs = RDD<[unknown, unknown]>;

const shellContexts = new WeakMap<object, SparkContext>();

/** The `sc` of a script or the shell. */
export function shellContext(): SparkContext {
  const driver = currentDriver();
  if (!shellContexts.has(driver)) shellContexts.set(driver, readyMadeContext());
  return shellContexts.get(driver) as SparkContext;
}

const presented = computation('scala.presented', (scope, inner: Computation, present: Fn) =>
  (inner.compute(scope) as Records).presented(present),
);

/** Has an RDD that was just defined give Scala's values, such as an Option for a null, with no RDD added. */
export function presenting<Defined extends AnyRdd>(rdd: Defined, present: Fn): Defined {
  rdd.plan.use((node) => void (node.computation = presented(node.computation, present)));
  return rdd;
}

export const collectWith = (rdd: AnyRdd, f: PartialFunction): AnyRdd => rdd.filter(f.isDefinedAt).map(f as never);

const comparing = shippable(
  'scala.comparing',
  (ordering: Ordering) =>
    (a: unknown, b: unknown): number =>
      ordering.compare(a, b),
);
export const comparator = (ordering: Ordering): Fn<number> | undefined =>
  ordering === natural ? undefined : comparing(ordering);

/** A key that sorts as an ordering of the program's says. */
export class OrderedKey {
  constructor(
    readonly key: unknown,
    private readonly ordering: Ordering,
  ) {}

  compareTo(other: OrderedKey): number {
    return this.ordering.compare(this.key, other.key);
  }
}

/** Bare numbers sort by radix, which is far quicker. */
const sortKey = shippable('scala.sortKey', (keys: Fn[], ordering: Ordering) => (record: unknown): unknown => {
  let key = record;
  for (const next of keys) key = next(key);
  return ordering !== natural ? new OrderedKey(key, ordering) : key instanceof BoxedNumber ? key.value : key;
});

export function sortBy(
  rdd: AnyRdd,
  key: Fn,
  ascending: boolean,
  partitions: number | undefined,
  ordering: Ordering,
  earlier: Fn[] = [],
): Promise<AnyRdd> {
  if (ordering instanceof Reversed) return sortBy(rdd, key, !ascending, partitions, ordering.inner, earlier);
  if (ordering instanceof ByKey)
    return sortBy(rdd, ordering.key, ascending, partitions, ordering.inner, [...earlier, key]);
  return rdd.sortBy(sortKey([...earlier, key], ordering), ascending, partitions).ready();
}

export const keyOfPair = (pair: unknown): unknown => (pair as unknown[])[0];

export function sortByKey(
  rdd: Pairs,
  ascending: boolean,
  partitions: number | undefined,
  ordering: Ordering,
): Promise<AnyRdd> {
  return ordering === natural
    ? rdd.sortByKey(ascending, partitions).ready()
    : sortBy(rdd, keyOfPair, ascending, partitions, ordering);
}

const sortedByKey = shippable(
  'scala.sortedByKey',
  (ordering: Ordering) => (pairs: Iterable<[unknown, unknown]>) =>
    [...pairs].sort(([a], [b]) => ordering.compare(a, b)),
);

export function sortWithinPartitions(rdd: Pairs, partitioner: Partitioner, ordering: Ordering): AnyRdd {
  if (ordering === natural) return rdd.repartitionAndSortWithinPartitions(partitioner);
  return rdd.partitionBy(partitioner).mapPartitions(sortedByKey(ordering), true);
}

export async function rangePartitioner(partitions: number, rdd: AnyRdd, ascending: boolean): Promise<Partitioner> {
  const partitioner = new RangePartitioner(partitions, rdd, ascending);
  await rdd.ready();
  return partitioner;
}

export const saveAsText = (rdd: AnyRdd, path: string): Promise<void> =>
  LibraryCall.on(rdd, 'saveAsTextFile').step(rdd).map(show).saveAsTextFile(path);

export async function localRecords(rdd: AnyRdd): Promise<unknown[]> {
  const records: unknown[] = [];
  for await (const record of rdd.toLocalIterator()) records.push(record);
  return records;
}

/** Spark sizes the table for the pairs, which decides the order that it prints in. */
export const collectedMap = (pairs: Map<unknown, unknown>): ScalaMap =>
  new ScalaMap(new Table('Hash').holding([...pairs], Math.max(16, bucketsFor(pairs.size))), true);

const placesOf = ({ useDisk, useMemory, useOffHeap }: StorageLevel, words: string[]): string[] =>
  words.filter((_, at) => [useDisk, useMemory, useOffHeap][at]);

export const describeLevel = (level: StorageLevel): string =>
  [
    ...placesOf(level, ['Disk', 'Memory', '(off heap)']),
    level.deserialized ? 'Deserialized' : 'Serialized',
    `${level.replication}x Replicated`,
  ].join(' ');

export function debugText(rdd: AnyRdd): string {
  const level = rdd.getStorageLevel();
  return lineageText(rdd, level.useDisk || level.useMemory ? describeLevel(level) : '');
}

export const dependencies = (rdd: AnyRdd): unknown[] =>
  dependencyClasses(rdd).map((name) => ({ className: `org.apache.spark.${name}` }));

customTexts.push((value) => {
  if (value instanceof RDD) return rddText(value);
  if (!(value instanceof StorageLevel)) return undefined;
  const parts = [
    ...placesOf(value, ['disk', 'memory', 'offheap']),
    ...(value.deserialized ? ['deserialized'] : []),
    `${value.replication} replicas`,
  ];
  return `StorageLevel(${parts.join(', ')})`;
});
