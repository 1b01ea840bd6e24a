// Random pipelines, on a cluster that is being broken at random, against the same work on plain arrays.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../engine/fuzzing.arbitrary.ts';
import { faultScripts } from '../engine/driver/faults.arbitrary.ts';
import { runProgram } from '../host/node/run-program.ts';

type Pair = [key: unknown, value: number];
const text = JSON.stringify;

function groups(pairs: Pair[]): [unknown, number[]][] {
  const byKey = new Map<string, [unknown, number[]]>();
  for (const [key, value] of pairs) byKey.set(text(key), [key, [...(byKey.get(text(key))?.[1] ?? []), value]]);
  return [...byKey.values()];
}
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const valuesOf = (pairs: Pair[], key: unknown) => pairs.filter(([each]) => text(each) === text(key)).map(([, v]) => v);
const summed = (pairs: Pair[]) => groups(pairs).map(([key, values]): Pair => [key, sum(values)]);
const unique = (pairs: Pair[]) => [...new Map(pairs.map((pair) => [text(pair), pair])).values()];
const has = (pairs: Pair[], pair: Pair) => valuesOf(pairs, pair[0]).includes(pair[1]);
const same = (pairs: Pair[]) => pairs;

/** Code that follows `rdd`, where `other` is a second RDD and `n` a number of partitions, and its model. */
const STEPS: [string, (pairs: Pair[], other: Pair[]) => Pair[]][] = [
  ['map(([k, v]) => [v % 5, v + 1])', (pairs) => pairs.map(([, v]) => [v % 5, v + 1])],
  ['keyBy(([, v]) => ["k", v % 3]).mapValues(([, v]) => v)', (pairs) => pairs.map(([, v]) => [['k', v % 3], v])],
  ['filter(([, v]) => v % 3 > 0)', (pairs) => pairs.filter(([, v]) => v % 3 > 0)],
  [
    'flatMapValues((v) => [v, 7].slice(v % 3))',
    (pairs) => pairs.flatMap(([k, v]) => [v, 7].slice(v % 3).map((w): Pair => [k, w])),
  ],
  ['mapPartitions(function* (all) { yield* all; })', same],
  ['glom().flatMap((all) => all)', same],
  ['cache()', same],
  ['zipWithIndex().keys()', same],
  ['coalesce(n)', same],
  ['repartition(n)', same],
  ['partitionBy(n)', same],
  ['sortBy(([, v]) => v, false, n)', same],
  ['reduceByKey((a, b) => a + b, n)', summed],
  ['aggregateByKey([0], (t, v) => (t[0] += v, t), (a, b) => [a[0] + b[0]]).mapValues(([v]) => v)', summed],
  ['groupByKey(n).mapValues((vs) => vs.reduce((a, b) => a + b))', summed],
  ['distinct(n)', unique],
  ['union(other)', (pairs, other) => [...pairs, ...other]],
  ['subtract(other)', (pairs, other) => pairs.filter((pair) => !has(other, pair))],
  ['intersection(other)', (pairs, other) => unique(pairs).filter((pair) => has(other, pair))],
  ['subtractByKey(other, n)', (pairs, other) => pairs.filter(([k]) => valuesOf(other, k).length === 0)],
  [
    'join(other).mapValues(([a, b]) => a + b)',
    (pairs, other) => pairs.flatMap(([k, a]) => valuesOf(other, k).map((b): Pair => [k, a + b])),
  ],
  [
    'fullOuterJoin(other, n).mapValues(([a, b]) => (a ?? 100) + (b ?? 200))',
    (pairs, other) => {
      const or = (values: number[], missing: number) => (values.length > 0 ? values : [missing]);
      return groups([...pairs, ...other]).flatMap(([k]) =>
        or(valuesOf(pairs, k), 100).flatMap((a) => or(valuesOf(other, k), 200).map((b): Pair => [k, a + b])),
      );
    },
  ],
  [
    'cogroup(other).mapValues(([a, b]) => a.length * 10 + b.length)',
    (pairs, other) =>
      groups([...pairs, ...other]).map(([k]) => [k, valuesOf(pairs, k).length * 10 + valuesOf(other, k).length]),
  ],
];

const key = fc.oneof(
  fc.nat(4),
  fc.constantFrom('a', 'b', '山', 0.5, null, 2 ** 40),
  fc.tuple(fc.constant('k'), fc.nat(2)),
);
const pairs = (maxLength: number) => fc.array(fc.tuple(key, fc.nat(20)), { maxLength, size: 'max' });
const count = fc.integer({ min: 1, max: 5 });
const faults = faultScripts(25);
const steps = fc.array(fc.tuple(fc.constantFrom(...STEPS), count), { minLength: 1, maxLength: 6 });

test('a pipeline gives what arrays give, twice, whatever is lost on the way', async () => {
  const property = fc.asyncProperty(
    pairs(60),
    pairs(8),
    count,
    steps,
    faults,
    async (first, other, slices, chosen, script) => {
      const { output, error } = await runProgram(
        `const other = sc.parallelize(${text(other)}, 2);
      let rdd = sc.parallelize(${text(first)}, ${slices});
      ${chosen.map(([[code], n]) => `{ const n = ${n}; rdd = rdd.${code}; }`).join('\n')}
      console.log(JSON.stringify([await rdd.collect(), await rdd.collect()]));`,
        { executors: 3, faults: script },
      );
      expect(error).toBeNull();
      const expected = chosen.reduce((records: Pair[], [[, model]]) => model(records, other), first);
      const sorted = (records: unknown[]) => records.map((record) => text(record)).sort();
      expect(JSON.parse(output).map(sorted)).toEqual([sorted(expected), sorted(expected)]);
    },
  );
  await fc.assert(property, fuzzing(150));
});
