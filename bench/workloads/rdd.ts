// Times RDD operators on several kinds of key. rdd.scala is the same work for Spark.
import { size, time } from './timing.ts';

const scatter = (i: number): number => Math.imul(i, 1103515245) >>> 2;
const add = (a: number, b: number): number => a + b;
const numbers = (count = size, partitions = 4) => sc.range(0, count, 1, partitions);
const keyCount = Math.ceil(size / 10);
const keyed = <K>(toKey: (n: number) => K, partitions = 4) =>
  numbers(size, partitions).map((i): [K, number] => [toKey(scatter(i) % keyCount), i]);
const user = (n: number): string => `user-${n}@example.org`;
const pair = (n: number): [string, number] => [`region ${n % 50}`, n];

await time('map-filter', () =>
  numbers(size * 10)
    .map(scatter)
    .filter((n) => n % 3 === 0)
    .count(),
);
await time('flatMap', () =>
  numbers()
    .flatMap((i) => [i, i + 1, i + 2, i + 3])
    .map((n) => n % 7)
    .reduce(add),
);
await time('mapPartitions', () =>
  numbers(size * 4)
    .mapPartitions(function* (all) {
      for (const n of all) if (n % 2 === 0) yield n % 9;
    })
    .reduce(add),
);
await time(
  'stats',
  async () =>
    (
      await numbers(size * 4)
        .map((n) => n / 2)
        .stats()
    ).mean,
);
await time(
  'top',
  async () =>
    (
      await numbers(size * 4)
        .map(scatter)
        .top(10)
    )[9],
);
await time('collect', async () => (await keyed(user).collect()).length);
await time('parallelize', () =>
  sc
    .parallelize(
      Array.from({ length: size }, (_, i) => [user(i), i]),
      4,
    )
    .count(),
);
await time('cache', async () => {
  const cached = keyed(user).cache();
  let total = 0;
  for (let round = 0; round < 5; round++) total += await cached.filter(([, i]) => i % 5 === round).count();
  cached.unpersist();
  return total;
});
await time('union-coalesce', () =>
  numbers(size * 2)
    .union(numbers(size * 2))
    .coalesce(2)
    .map((n) => n % 3)
    .reduce(add),
);
await time('zip', () =>
  numbers(size * 2)
    .zip(numbers(size * 2))
    .zipWithIndex()
    .filter(([[a], i]) => a === i)
    .count(),
);
await time('cartesian', () =>
  numbers(size / 50, 2)
    .cartesian(numbers(200, 2))
    .filter(([a, b]) => a % 200 === b)
    .count(),
);
await time('repartition', () => keyed(user).repartition(6).count());

await time('reduce-int', () =>
  keyed((n) => n)
    .reduceByKey(add)
    .count(),
);
await time('reduce-string', () => keyed(user).reduceByKey(add).count());
await time('reduce-float', () =>
  keyed((n) => n + 0.25)
    .reduceByKey(add)
    .count(),
);
await time('reduce-tuple', () => keyed(pair).reduceByKey(add).count());
await time('reduce-object', () =>
  keyed((n) => ({ region: `region ${n % 50}`, id: n }))
    .reduceByKey(add)
    .count(),
);
await time('reduce-1-partition', () => keyed(user, 1).reduceByKey(add).count());
await time('reduce-1000-partitions', () =>
  keyed((n) => n % 20, 1000)
    .reduceByKey(add)
    .count(),
);
await time('aggregate-mean', () =>
  keyed((n) => n)
    .aggregateByKey(
      [0, 0],
      ([sum, n], v) => [sum + v, n + 1],
      (a, b) => [a[0] + b[0], a[1] + b[1]],
    )
    .count(),
);
await time('group-skew', () =>
  keyed((n) => (n % 10 > 0 ? 0 : n))
    .groupByKey()
    .map(([, values]) => values.length)
    .max(),
);
await time('group-wide-rows', () =>
  numbers(size / 4)
    .map((i) => ({ id: i, name: user(i), city: `city ${i % 300}`, score: i / 8, tags: ['new', `tag ${i % 9}`] }))
    .groupBy((row) => row.city)
    .count(),
);
await time('distinct-string', () => keyed(user).keys().distinct().count());
await time('subtract', () =>
  numbers()
    .subtract(numbers().map((n) => n * 3))
    .count(),
);
await time('join-string', () =>
  keyed(user)
    .join(numbers(keyCount).map((n) => [user(n), n / 2]))
    .count(),
);
await time('join-outer-tuple', () =>
  keyed(pair)
    .leftOuterJoin(numbers(keyCount / 2).map((n) => [pair(n), n]))
    .count(),
);
await time('cogroup', () =>
  keyed((n) => n)
    .cogroup(keyed((n) => n + 5))
    .count(),
);
await time('sort-float', () =>
  numbers()
    .sortBy((i) => scatter(i) / 7)
    .count(),
);
await time('sort-string', () => keyed(user).sortByKey().count());
await time('sort-tuple', () => keyed(pair).sortByKey(false).count());

let saves = 0;
const lines = numbers().map((i) => `${i},${user(scatter(i))},Zürich,${i % 97}`);
await time('saveAsTextFile', async () => (await lines.saveAsTextFile(`lines-${saves++}`), size));
if (saves > 0)
  await time('textFile', () =>
    sc
      .textFile('lines-0')
      .map((line) => Number(line.split(',')[3]))
      .reduce(add),
  );
