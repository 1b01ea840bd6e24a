// PySpark builds its operations from other RDDs than Scala does, and the rules must see through both.
import { expect, test } from 'vitest';
import { runProgram } from '../../host/node/run-program.ts';
import { captionOf } from '../replay/captions.ts';
import { summarizeRun, traceOf } from '../trace.ts';
import { adviseOn } from './advice.ts';

/** A comment names the advice that its line earns. No other line earns any. */
const PROGRAM = `
def pairs(n=12):
    return sc.range(0, n, 1, 2).map(lambda n: (n % 2, n))

def add(a, b):
    return a + b

big = pairs().filter(lambda kv: kv[1] > 3)  # recomputed
big.count(), big.collect()
kept = pairs().cache()
kept.count(), kept.collect()
pairs().cache().count()  # cacheNeverRead
pairs().groupByKey().mapValues(len).collect()  # groupByKey
pairs().groupByKey().mapValues(list).collect()
pairs(2).groupByKey().mapValues(len).collect()
pairs().reduceByKey(add).map(lambda kv: (kv[0], 2 * kv[1])).reduceByKey(add).collect()  # partitionerLost
pairs().reduceByKey(add).map(lambda kv: (kv[0], 0)).join(pairs().reduceByKey(add)).collect()  # partitionerLost
pairs().reduceByKey(add).mapValues(lambda v: 2 * v).reduceByKey(add).collect()
pairs().reduceByKey(add).sortByKey().collect()
pairs().sortBy(lambda kv: kv[1]).collect()
sc.range(0, 100, 1, 2).keyBy(lambda n: 1 if n < 90 else n).partitionBy(4).count()  # skew
sc.range(0, 100, 1, 2).keyBy(lambda n: 1 if n < 90 else n).groupByKey(4).count()  # skew
sc.range(0, 100, 1, 2).keyBy(lambda n: 1 if n < 90 else n).reduceByKey(add, 4).count()
sc.parallelize([1, 2], 8).count()  # emptyPartitions
sc.range(0, 100, 1, 50).count()  # tooManyPartitions
sc.range(0, 100_000).collect()  # largeCollect
text = "x" * 200_000
sc.range(0, 4).map(lambda n: text[n]).count()  # largeClosure
found = []
sc.range(0, 4).foreach(lambda n: found.append(n))  # driverVariable
seen = sc.accumulator(0)  # accumulatorTwice
counted = sc.range(0, 6).map(lambda n: seen.add(1))  # recomputed
counted.count(), counted.collect()
`;

test('every rule finds its line in a Python program', async () => {
  const { events, error } = await runProgram(PROGRAM, { language: 'python', path: 'main.py' });
  expect(error).toBeNull();
  const marked = PROGRAM.split('\n').flatMap(
    (line, at) => line.match(/(?<=# )\w+$/)?.map((kind) => `${at + 1} ${kind}`) ?? [],
  );
  const found = adviseOn(traceOf(events)).map(({ line, kind }) => `${line} ${kind}`);
  expect(found.sort()).toEqual(marked.sort());
});

test('advice, captions and totals count the same records of a groupByKey, so taking the advice shows a gain', async () => {
  const run = async (sum: string) => {
    const code = `sc.range(0, 60, 1, 2).map(lambda n: (n % 3, n)).${sum}.collect()`;
    const trace = traceOf((await runProgram(code, { language: 'python', path: 'main.py' })).events);
    const written = captionOf(trace.steps.find(({ kind }) => kind === 'stageEnded')!).reason;
    return [summarizeRun(trace).recordsShuffled, written, adviseOn(trace).map(({ cost }) => cost)];
  };
  expect(await run('groupByKey().mapValues(sum)')).toEqual([
    60,
    'Its 2 tasks wrote 60 records to the shuffle.',
    ['60 records shuffled, where a combine would send at most 6.'],
  ]);
  expect(await run('reduceByKey(lambda a, b: a + b)')).toEqual([6, 'Its 2 tasks wrote 6 records to the shuffle.', []]);
});
