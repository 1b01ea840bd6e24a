import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sampledRecords, type RecordId } from '../engine/events/records.ts';
import type { EngineEvent } from '../engine/events/schema.ts';
import { runProgram } from '../host/node/run-program.ts';

/** Runs a program whose last line is an expression, and gives its value. */
async function evaluate(code: string, options = {}) {
  const lines = code.split('\n');
  const last = lines.pop();
  const { output, error } = await runProgram(`${lines.join('\n')}\nconsole.log(JSON.stringify(${last}))`, options);
  expect(error).toBeNull();
  return JSON.parse(output);
}

const traces = (events: EngineEvent[]) =>
  events.flatMap((event) => (event.type === 'taskEnded' ? event.partitions : []));

describe('tracing', () => {
  /** The source records that the last RDD's record with this text came from. */
  async function sourcesOf(code: string, text: string) {
    const records = traces((await runProgram(code)).events).flatMap(sampledRecords);
    const find = (id: RecordId) => records.find((record) => JSON.stringify(record.id) === JSON.stringify(id))!;
    const roots = (record: (typeof records)[0]): string[] =>
      record.parents.length > 0 ? record.parents.flatMap((id) => roots(find(id))) : [record.text];
    return roots(records.findLast((record) => record.text === text)!).sort();
  }

  test.each([
    [`.flatMap((l) => l.split(' ')).map((w) => [w, 1]).reduceByKey((a, b) => a + b)`, `['a', 2]`, [`'a b'`, `'c a'`]],
    [`.keyBy((l) => l.length).join(sc.parallelize([[1, 'one']]))`, `[1, ['d', 'one']]`, [`'d'`, `[1, 'one']`]],
    [`.groupBy((l) => l.length)`, `[3, ['a b', 'c a']]`, [`'a b'`, `'c a'`]],
    [`.sortBy((l) => l, false).map((l) => l + '!')`, `'c a!'`, [`'c a'`]],
    [`.repartition(3).coalesce(1).zipWithIndex().keys()`, `'d'`, [`'d'`]],
  ])('links records through %s', async (steps, record, sources) => {
    expect(await sourcesOf(`await sc.parallelize(['a b', 'd', 'c a'])${steps}.collect()`, record)).toEqual(sources);
  });

  test('counts a large partition exactly, and samples a record before a combiner changes it', async () => {
    const { events } = await runProgram(
      'await sc.range(0, 5000, 1, 1).map((n) => [0, [n]]).reduceByKey((a, b) => (a[0] += b[0], a)).count()',
    );
    expect(traces(events)[1]).toMatchObject({ count: 5000, complete: true });
    expect(traces(events)[1].records[0]).toBe('[0, [0]]');
  });

  test('keeps records going through a stage one at a time, and stops where take does', async () => {
    const { output } = await runProgram(`await sc.parallelize([1, 2, 3], 1)
      .map((n) => (console.log('map', n), n))
      .flatMap(function* (n) { for (let copy = 0; copy < n; copy++) yield n; })
      .filter((n) => (console.log('filter', n), true)).take(2)`);
    expect(output).toBe('map 1\nfilter 1\nmap 2\nfilter 2\n');
  });
});

describe('errors', () => {
  test.each([
    [
      'sc.range(4)\n.map((n) => n)\n.reduceByKey((a, b) => a)\n.count()',
      3,
      /reduceByKey needs \[key, value\] pairs, but was given \d/,
    ],
    ['sc.range(4)\n.flatMap((n) => n)\n.count()', 2, /flatMap must return an array or an iterator/],
    ['sc.parallelize(["{"])\n.map(JSON.parse)\n.count()', 2, /JSON/],
    ['sc.parallelize([{}, {}])\n.sortBy((x) => x)\n.count()', 2, /have no order/],
    ['sc.parallelize(["1"])\n.sum()', 2, /Expected a number/],
    ['sc.range(4)\n.map(async (n) => n)', 2, /cannot take an async function/],
    ['sc.range(4)\n.union(sc.range(2).collect())', 2, /await is missing on line 2/],
    ['sc.range(4).sortBy((n) => n)\n.getNumPartitions()', 2, /await rdd.ready\(\)/],
    ['sc.range(4)\n.countApprox(1)', 2, /RDD.countApprox is not supported/],
    [
      'sc.range(4).keyBy((n) => n)\n.partitionBy({ numPartitions: 2, getPartition: (k) => k }).count()',
      2,
      /partitions are 0 to 1/,
    ],
    [
      '0; const seen = sc.longAccumulator();\nawait sc.range(4).foreach(() => seen.value)',
      2,
      /cannot be read inside a task/,
    ],
  ])('%j fails on line %i', async (code, line, message) => {
    const { error } = await runProgram(`await ${code}`);
    expect(error).toMatchObject({ site: { line }, message: expect.stringMatching(message) });
  });

  test.each([
    ['sc.range(1e5).collect()', /bigger than spark.driver.maxResultSize/],
    ['sc.range(0, 1, 1, 1e9)', /more than the limit of 100000/],
    ['sc.range(0, 1, 1, 1000).cartesian(sc.range(0, 1, 1, 1000))', /more than the limit of 100000/],
  ])('refuse %s, which is past a limit', async (code, message) => {
    const { error } = await runProgram(`await ${code}`, { conf: { 'spark.driver.maxResultSize': '100k' } });
    expect(error).toMatchObject({ site: { line: 1 }, message: expect.stringMatching(message) });
  });

  test('name the partition and the record', async () => {
    const { error } = await runProgram(
      `await sc.parallelize([['a', 'x'], ['b', null]]).mapValues((v) => v.length).count()`,
    );
    expect(error?.task).toMatchObject({ partition: 1, record: `['b', null]`, rdd: 1 });
  });

  test('of a sampling job reach the next action, and leave the context usable', async () => {
    const result = await evaluate(`const sorted = sc.range(4).sortBy(() => { throw new Error('no key'); });
      [await sorted.count().catch((error) => error.message.endsWith('no key')), await sc.range(4).count()]`);
    expect(result).toEqual([true, 4]);
  });

  test('are retried under local[N,F], and a failed attempt adds nothing to an accumulator', async () => {
    const result = await evaluate(`import { SparkContext, TaskContext } from 'shuffleboard';
      const sc = new SparkContext('local[2,3]', 'retries'), seen = sc.longAccumulator();
      await sc.range(4).foreach(() => { seen.add(1); if (TaskContext.get().attemptNumber() < 2) throw new Error(); });
      seen.value`);
    expect(result).toBe(4);
  });
});

describe('the API', () => {
  test('runs lineages thousands deep', async () => {
    const result =
      await evaluate(`let mapped = sc.range(2), united = sc.range(2), shuffled = sc.range(2).keyBy((n) => n);
      for (let turn = 0; turn < 3000; turn++) mapped = mapped.map((n) => n + 1);
      for (let turn = 0; turn < 200; turn++) united = united.union(sc.range(0, 1, 1, 1));
      for (let turn = 0; turn < 1000; turn++) shuffled = shuffled.map((pair) => pair).partitionBy(1);
      [await mapped.collect(), await united.count(), await shuffled.count()]`);
    expect(result).toEqual([[3000, 3001], 202, 2]);
  });

  test('joins without a shuffle under a partitioner of the user’s', async () => {
    const { events, output } = await runProgram(`import { Partitioner } from 'shuffleboard';
      class ByLength extends Partitioner { numPartitions = 2; getPartition(key) { return key.length % 2; } }
      const words = sc.parallelize([['ab', 1], ['c', 2]]).partitionBy(new ByLength());
      console.log(JSON.stringify(await words.join(words.mapValues((n) => -n)).glom().collect()));`);
    expect(JSON.parse(output)).toEqual([[['ab', [1, -1]]], [['c', [2, -2]]]]);
    expect(events.filter(({ type }) => type === 'stageSubmitted')).toHaveLength(2);
  });

  test('samples a large partition again before a sort, and balances the ranges', async () => {
    const { events, output } = await runProgram(`const skewed = sc.range(0, 20000, 1, 1).union(sc.range(0, 70, 1, 7));
      console.log(await skewed.sortBy((n) => n, true, 4).glom().map((all) => all.length).max())`);
    const jobs = events.flatMap((event) => (event.type === 'jobStarted' ? event.stages[0].tasks : []));
    expect(jobs).toEqual([8, 1, 8]);
    expect(Number(output)).toBeLessThan(10_000);
  });

  test('draws samples that repeat for a seed, and splits that share nothing', async () => {
    const [a, b, copies, parts, taken] =
      await evaluate(`const all = sc.range(2000), draw = () => all.sample(false, 0.1, 7).collect();
      const parts = await Promise.all(all.randomSplit([3, 1], 1).map((part) => part.collect()));
      [await draw(), await draw(), await all.sample(true, 2, 1).count(), parts, await all.takeSample(false, 50, 1)]`);
    expect(a).toEqual(b);
    expect([a.length / 200, copies / 4000, parts[1].length / 500].map(Math.round)).toEqual([1, 1, 1]);
    expect([parts.flat().length, new Set(parts.flat()).size, new Set(taken).size]).toEqual([2000, 2000, 50]);
  });

  test('merges accumulators of the user’s own class', async () => {
    const result = await evaluate(`import { AccumulatorV2 } from 'shuffleboard';
      class Most extends AccumulatorV2 {
        value = 0;
        add(n) { this.value = Math.max(this.value, n); }
        merge(other) { this.value = Math.max(this.value, other.value); }
        copy() { return Object.assign(new Most(), this); }
        reset() { this.value = 0; }
      }
      const most = sc.register(new Most()), odd = sc.collectionAccumulator();
      await sc.range(6).foreach((n) => { most.add(n); if (n % 2) odd.add(n); });
      [most.value, odd.value.sort()]`);
    expect(result).toEqual([5, [1, 3, 5]]);
  });

  test('saves pairs as Scala prints them, and objects as they are', async () => {
    const args = [join(mkdtempSync(join(tmpdir(), 'rdd-')), 'out')];
    const code = `const pairs = sc.parallelize([['a', [1, 2]]]);
      await pairs.saveAsTextFile(args[0] + 1, 'GzipCodec'); await pairs.saveAsObjectFile(args[0] + 2);
      [await sc.textFile(args[0] + 1).collect(), await sc.objectFile(args[0] + 2).collect()]`;
    expect(await evaluate(code, { args })).toEqual([['(a,(1,2))'], [['a', [1, 2]]]]);
  });

  test('finds the fraction of a key that is a tuple', async () => {
    const code = `const pairs = sc.parallelize([[['a', 1], 'kept'], [['a', 2], 'dropped']]);
      await pairs.sampleByKey(false, new Map([[['a', 1], 1], [['a', 2], 0]])).values().collect()`;
    expect(await evaluate(code)).toEqual(['kept']);
  });

  test('pipes each partition through a process', async () => {
    expect(await evaluate(`await sc.parallelize(['b', 'a', 'd', 'c']).pipe('sort -r').collect()`)).toEqual([...'badc']);
  });
});
