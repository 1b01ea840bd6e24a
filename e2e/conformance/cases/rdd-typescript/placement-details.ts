// Where repartition and coalesce put records, wide keys, and the jobs of less common actions.
// compare: output, jobs
import { HashPartitioner, RangePartitioner } from 'shuffleboard';

const show = (label: string, value: unknown) => console.log(label, JSON.stringify(value));
const ascending = (items: number[]) => items.toSorted((a, b) => a - b);

const numbers = sc.range(0, 23, 1, 5);
for (const partitions of [2, 3, 4, 7]) show('repartition', await numbers.repartition(partitions).glom().map(ascending).collect());
const cached = sc.range(0, 9, 1, 9).cache();
await cached.count();
for (const partitions of [2, 4]) show('coalesce of a cache', await cached.coalesce(partitions).glom().collect());
const shuffled = numbers.keyBy((n) => n).partitionBy(new HashPartitioner(6));
show('coalesce before the shuffle ran', await shuffled.keys().coalesce(2).glom().collect());
show('coalesce after it ran', await shuffled.keys().coalesce(4).glom().collect());

const keys = [2 ** 40, -(2 ** 35) - 7, 3e9, [0.5, 1], [0.1, 2], [2 ** 40, 'a'], [true, null]];
const placed = sc.parallelize(keys.map((key, at) => [key, at]), 2).partitionBy(new HashPartitioner(11));
show('wide keys', await placed.values().glom().collect());

const pairs = numbers.keyBy((n) => (n * 7) % 10);
show('range partitioner', await pairs.partitionBy(new RangePartitioner(3, pairs)).keys().glom().collect());
show('distinct when partitioned', await shuffled.distinct().count());
show('subtract when partitioned', ascending(await shuffled.subtract(pairs).keys().collect()));
show('union with nothing', await shuffled.union(sc.emptyRDD()).reduceByKey((a, b) => a + b).count());
show('take', await sc.range(0, 200, 1, 40).filter((n) => n % 9 === 0).take(7));
show('takeSample', (await numbers.takeSample(false, 5, 1)).length);
show('tree', await sc.range(0, 100, 1, 30).treeAggregate(1, (sum, n) => sum + n, (a, b) => a + b, 3));
show('nothing', [await sc.emptyRDD().count(), await sc.emptyRDD().isEmpty(), await sc.emptyRDD().top(2)]);
show('sort of nothing', await sc.parallelize<number>([], 3).sortBy((n) => n).glom().collect());
