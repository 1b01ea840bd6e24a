import { expect, test } from 'vitest';
import { sampledRecords } from '../engine/events/records.ts';
import { eventSchema, type EngineEvent, type EventOf } from '../engine/events/schema.ts';
import { runProgram } from '../host/node/run-program.ts';
import { parse } from 'valibot';

async function run(code: string) {
  const result = await runProgram(code, { language: 'python', path: 'main.py' });
  for (const event of result.events) parse(eventSchema, event);
  return result;
}

const ofType = <Type extends EngineEvent['type']>(events: EngineEvent[], type: Type) =>
  events.filter((event): event is EventOf<Type> => event.type === type);

test('each call is a named node with its line, its records and their parents', async () => {
  const { events } = await run(`lines = sc.parallelize(["a b", "b"], 1)
pairs = (lines.flatMap(str.split)
    .map(lambda w: (w, 1)))
counts = pairs.reduceByKey(lambda a, b: a + b, 1).cache()
total = counts.count()`);
  const nodes = ofType(events, 'rddDefined').map(({ rdd }) => `${rdd.operation} ${rdd.role} ${rdd.site?.line}`);
  expect(nodes).toEqual([
    'parallelize result 1',
    'flatMap result 2',
    'map result 3',
    'reduceByKey combine 4',
    'reduceByKey result 4',
  ]);
  expect(ofType(events, 'named').map(({ id, name }) => `${id} ${name}`)).toEqual(['0 lines', '2 pairs', '4 counts']);
  const traces = ofType(events, 'taskEnded').flatMap(({ partitions }) => partitions);
  const sample = (id: number) =>
    sampledRecords(traces.find(({ rdd }) => rdd === id)!).map(({ text, parents }) => [
      text,
      parents.map(({ index }) => index),
    ]);
  expect(sample(1)).toEqual([
    ["'a'", [0]],
    ["'b'", [0]],
    ["'b'", [1]],
  ]);
  expect(sample(3)).toEqual([
    ["('a', 1)", [0]],
    ["('b', 2)", [1, 2]],
  ]);
  expect(sample(4)).toEqual([
    ["('a', 1)", [0]],
    ["('b', 2)", [1]],
  ]);
});

test('counts are exact past the sample, and where take stops early', async () => {
  const { events } = await run(`odd = sc.range(5000, numSlices=1).filter(lambda n: n % 2).flatMap(lambda n: [n, n])
odd.count()
odd.take(1001)`);
  const counts = ofType(events, 'taskEnded').map(({ partitions }) =>
    partitions.map(({ count, complete }) => [count, complete]),
  );
  expect(counts).toEqual([
    [
      [5000, true],
      [2500, true],
      [5000, true],
    ],
    [
      [1002, false],
      [501, false],
      [1001, false],
    ],
  ]);
});

test("a task's error names the line and the record, and shows only the user's frames", async () => {
  const { error } = await run('def parse(text):\n    return int(text)\nsc.parallelize(["1", "x"], 1).map(parse).sum()');
  expect(error).toMatchObject({ name: 'ValueError', site: { line: 2 }, task: { record: "'x'", rdd: 1 } });
  expect(error?.stack).toBe(
    'Traceback (most recent call last):\n  File "main.py", line 2, in parse\n    return int(text)',
  );
});

test('a record that is not a pair is blamed on the call that needs one', async () => {
  const { error } = await run('totals = sc.range(3).reduceByKey(max)\ntotals.collect()');
  expect(error).toMatchObject({ message: expect.stringContaining('(key, value) pair'), site: { line: 1 } });
});

test('a shipped function is reported with the driver variables that it changes', async () => {
  const { events } = await run(
    'seen, total = [], sc.accumulator(0)\nsc.range(2).map(lambda n: total.add(n)).foreach(lambda n: seen.append(n))',
  );
  expect(ofType(events, 'codeShipped').flatMap(({ functions }) => functions)).toEqual([
    { source: 0, range: [2, 17, 2, 39], writes: [] },
    { source: 0, range: [2, 49, 2, 73], writes: ['seen'] },
  ]);
});

test("the ready-made context gives way to the program's own", async () => {
  const { output, events } = await run(`from pyspark import SparkContext
print(isinstance(sc, SparkContext), spark.sparkContext is sc)
sc = SparkContext("local[3]")
print(sc.defaultParallelism)`);
  expect(output).toBe('True True\n3\n');
  expect(ofType(events, 'applicationStarted')).toHaveLength(2);
});

test('a join takes the first two fields of longer records, as PySpark does', async () => {
  const { output } = await run('print(sc.parallelize([(1, 2, 3)]).join(sc.parallelize([[1, 5, 6]])).collect())');
  expect(output).toBe('[(1, (2, 5))]\n');
});

test('Python 2 is named', async () => {
  const { error } = await run('x = 1\nprint "hello"');
  expect(error).toMatchObject({ name: 'SyntaxError', message: expect.stringContaining('Python 2'), site: { line: 2 } });
});

test('a module of PySpark that is missing is named', async () => {
  const { error } = await run('import pyspark\npyspark.context.SparkContext\nfrom pyspark.ml.nothing import FPGrowth');
  expect(error).toMatchObject({ message: 'pyspark.ml.nothing is not supported in Shuffleboard.', site: { line: 3 } });
});

test('labelled points make a DataFrame, and parameters are read as for Spark 2', async () => {
  const { output } = await run(`from pyspark.ml.regression import LinearRegression
from pyspark.mllib.regression import LabeledPoint
print(sc.parallelize([LabeledPoint(1, [2])]).toDF().collect(), LinearRegression(regParam=2)._java_obj.getRegParam())`);
  expect(output).toBe('[Row(features=DenseVector([2.0]), label=1.0)] 2.0\n');
});

test('MLlib takes named arguments in any order, and hashes a tuple as PySpark does', async () => {
  const { output } = await run(`from pyspark.mllib.evaluation import MulticlassMetrics
from pyspark.mllib.feature import HashingTF
metrics = MulticlassMetrics(sc.parallelize([(1.0, 1.0), (1.0, 2.0), (2.0, 2.0)]))
print(metrics.fMeasure(beta=2.0, label=1.0) == metrics.fMeasure(1.0, 2.0), HashingTF(1000).indexOf(("to", "be")))`);
  expect(output).toBe('True 141\n');
});

test('the program sees a 64-bit sys.maxsize, and libraries the true one', async () => {
  const { output, error } = await run(`import csv, sys, pickle
from sys import maxsize
csv.field_size_limit(sys.maxsize)
print(maxsize, eval("sys.maxsize", vars(pickle)))
print(set(sc.parallelize(range(999), 1).map(lambda n: sys.maxsize).collect()))`);
  expect(error).toBeNull();
  expect(output).toBe(`${2n ** 63n - 1n} ${2 ** 31 - 1}\n{${2n ** 63n - 1n}}\n`);
});
