import { describe, expect, test } from 'vitest';
import { runProgram } from '../../host/node/run-program.ts';
import { traceOf } from '../trace.ts';
import { adviseOn } from './advice.ts';
import { splitPair } from './record-text.ts';

async function advise(lines: string[], options = {}) {
  const { events, error } = await runProgram(lines.join('\n'), options);
  expect(error).toBeNull();
  return adviseOn(traceOf(events));
}

const PAIRS = `const pairs = sc.range(0, 12, 1, 2).map((n) => [n % 2, n]);`;
const SUMS = `const sums = pairs.reduceByKey((a, b) => a + b);`;

/** `fix` is the same program with the advice taken. */
const CASES = [
  {
    kind: 'recomputed',
    program: [PAIRS, `const big = pairs.filter(([, n]) => n > 3);`, `await big.count(); await big.collect();`],
    fix: [PAIRS, `const big = pairs.filter(([, n]) => n > 3).cache();`, `await big.count(); await big.collect();`],
    line: 2,
    cost: /^8 records made again, in 2 tasks/,
  },
  {
    kind: 'cacheNeverRead',
    program: [PAIRS, `pairs.cache();`, `await pairs.count();`],
    fix: [PAIRS, `await pairs.count();`],
    line: 2,
    cost: /B stored, in 2 partitions/,
  },
  {
    kind: 'groupByKey',
    program: [PAIRS, `await pairs.groupByKey().mapValues((ns) => ns.length).collect();`],
    fix: [PAIRS, `await pairs.groupByKey().mapValues((ns) => ns.join()).collect();`],
    line: 2,
    cost: /^12 records shuffled, where a combine would send at most 4\./,
  },
  {
    kind: 'partitionerLost',
    program: [PAIRS, SUMS, `const twice = sums.map(([k, v]) => [k, 2 * v]);`, `await twice.groupByKey().collect();`],
    fix: [PAIRS, SUMS, `const twice = sums.mapValues((v) => 2 * v);`, `await twice.groupByKey().collect();`],
    line: 3,
    cost: /^2 records shuffled again/,
  },
  {
    kind: 'skew',
    program: [`await sc.range(0, 100, 1, 2).keyBy((n) => (n < 90 ? 1 : n)).groupByKey(4).count();`],
    fix: [`await sc.range(0, 100, 1, 2).keyBy((n) => n).groupByKey(4).count();`],
    line: 1,
    cost: /^Partition 1 gets 92 of 100 records \(92%\)/,
  },
  {
    kind: 'emptyPartitions',
    program: [`const few = sc.parallelize([1, 2], 8);`, `await few.map((n) => n).count();`],
    fix: [`await sc.parallelize([1, 2], 2).map((n) => n).count();`],
    line: 1,
    cost: /^6 of its 8 partitions/,
  },
  {
    kind: 'tooManyPartitions',
    program: [`await sc.range(0, 120, 1, 60).count();`],
    fix: [`await sc.range(0, 120, 1, 4).count();`],
    line: 1,
    cost: /^60 tasks for 120 records: about 2 each/,
  },
  {
    kind: 'largeCollect',
    program: [`const all = sc.range(0, 100_000);`, `await all.collect();`],
    fix: [`await sc.range(0, 100_000).take(5);`],
    line: 2,
    cost: /^100,000 records/,
  },
  {
    kind: 'largeClosure',
    program: [`const text = 'x'.repeat(200_000);`, `await sc.range(0, 4).map((n) => text[n]).count();`],
    fix: [`const text = sc.broadcast('x'.repeat(200_000));`, `await sc.range(0, 4).map((n) => text.value[n]).count();`],
    line: 2,
    cost: /kB unpacked by each of stage 0’s 2 tasks/,
  },
  {
    kind: 'driverVariable',
    program: [`let total = 0;`, `await sc.range(0, 4).foreach((n) => { total += n; });`],
    fix: [`const total = sc.longAccumulator();`, `await sc.range(0, 4).foreach((n) => { total.add(n); });`],
    line: 2,
    cost: /none reaches the driver/,
  },
];

describe.each(CASES)('$kind', ({ kind, program, fix, line, cost }) => {
  test('is found, with its line and its cost', async () => {
    expect(await advise(program)).toMatchObject([{ kind, line, cost: expect.stringMatching(cost) }]);
  });

  test('is not found where it does not apply', async () => {
    expect(await advise(fix)).toEqual([]);
  });
});

test('an accumulator in a transformation that runs twice is counted twice; one in two actions is not', async () => {
  const start = [`const seen = sc.longAccumulator();`, `const numbers = sc.range(0, 6);`];
  const twice = await advise([
    ...start,
    `const m = numbers.map((n) => (seen.add(1), n)); await m.count(); await m.coalesce(1).count();`,
  ]);
  expect(twice[0]).toMatchObject({
    kind: 'accumulatorTwice',
    line: 1,
    cost: expect.stringContaining('6 of its final 12'),
  });
  const apart = await advise([
    ...start,
    `const m = numbers.map((n) => n);`,
    `for (const _ of [1, 2]) await m.foreach(() => seen.add(1));`,
  ]);
  expect(apart.map(({ kind }) => kind)).toEqual(['recomputed']);
});

test('work that a fault, a sort’s sample or a map that changes keys causes is not held against the program', async () => {
  const faults = [{ when: { afterTasks: 2 }, fault: { kind: 'killExecutor', executor: 0 } }];
  expect(await advise([PAIRS, SUMS, `await sums.collect();`], { faults })).toEqual([]);
  expect(await advise([PAIRS, SUMS, `await sums.sortByKey().collect();`])).toEqual([]);
  expect(await advise([PAIRS, SUMS, `await sums.map(([k, v]) => [v, k]).groupByKey().collect();`])).toEqual([]);
});

test('what comes straight out of a shuffle is worth a cache from its third use', async () => {
  const counts = (times: number) => advise([PAIRS, SUMS, 'await sums.count();'.repeat(times)]);
  expect(await counts(2)).toEqual([]);
  expect(await counts(3)).toMatchObject([{ kind: 'recomputed', line: 2 }]);
});

test('a pair’s text is split at its own comma, in either language', () => {
  expect(splitPair(`[ [ 'a,b', 1 ], { x: 2, y: 3 } ]`)).toEqual({ key: `[ 'a,b', 1 ]`, value: '{ x: 2, y: 3 }' });
  expect(splitPair(`("it's, (", 2)`)).toEqual({ key: `"it's, ("`, value: '2' });
  expect(splitPair(`'a, b'`)).toBeNull();
});
