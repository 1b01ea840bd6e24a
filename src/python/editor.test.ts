import { expect, test } from 'vitest';
import { runProgram } from '../host/node/run-program.ts';

/** Each program has its cursor at its end. */
async function ask(question: string, programs: string[]) {
  const code = `from pyspark._editor import answer\nfor text in ${JSON.stringify(programs)}: print(answer('${question}', text, text))`;
  const { output, error } = await runProgram(code, { language: 'python', path: 'main.py' });
  expect(error).toBeNull();
  return output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

test('completion follows variables, chains and imports', async () => {
  const wanted = {
    'sc.': 'textFile',
    'a = sc.range(3)\nb = a.map(lambda x: (x, ")")).cache()\nprint(b.red': 'reduceByKey',
    'x = (sc.textFile("a")  # lines\n  .keyBy(len).groupByKey()\n  .': 'mapValues',
    'from pyspark import SparkConf\nSparkConf().setMaster("local").': 'setAppName',
    'from pyspark import ': 'StorageLevel',
    'import math as m\nm.': 'sqrt',
    'sc.range(3).collect().': 'append',
    'spark.builder.appName("a").': 'getOrCreate',
    'total = 1\nto': 'total',
  };
  const answers: { name: string }[][] = await ask('complete', Object.keys(wanted));
  Object.values(wanted).forEach((name, at) =>
    expect
      .soft(
        answers[at].map((entry) => entry.name),
        name,
      )
      .toContain(name),
  );
  expect(answers[0].map(({ name }) => name)).not.toContain('hadoopFile');
});

test('help gives the parameters and the description', async () => {
  expect(await ask('describe', ['sc.range(3).reduceByKey', 'nothing.map'])).toEqual([
    expect.objectContaining({
      signature: 'reduceByKey(func, numPartitions=None, partitionFunc=portable_hash)',
      help: expect.stringContaining("Merges each key's values"),
    }),
    null,
  ]);
});

test('a syntax error is placed, and Python 2 is named', async () => {
  const [fine, old] = await ask('check', ['print(1)', 'x = 1\nf = lambda (k, v): k']);
  expect(fine).toBeNull();
  expect(old).toEqual({
    message: expect.stringContaining('Python 2'),
    range: [2, 12, 2, 18],
    phrases: ['lambdaPair', 'python2'].map((key) => expect.objectContaining({ code: `errors/python.${key}` })),
  });
});
