// Each limit is passed by far, with too little memory to do the work instead of refusing it.
import { expect, test } from '@playwright/test';
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { COMMAND } from './open-command.ts';

async function submit(name: string, code: string) {
  const cwd = test.info().outputPath();
  writeFileSync(join(cwd, name), code);
  writeFileSync(join(cwd, 'lines.txt'), 'word\n'.repeat(2_000_000));
  const settings = ['--master', 'local[2]', '--conf', 'spark.driver.maxResultSize=10m'];
  const args = ['--max-old-space-size=256', COMMAND, 'submit', ...settings, name];
  return (await promisify(execFile)(process.execPath, args, { cwd, timeout: 200_000 })).stdout.trim().split('\n');
}

const PARTITIONS = 'limit of 100000';
const BLOCKS = 'limit of 25000000 blocks';

const TYPESCRIPT = {
  'sc.parallelize([1], 1e9)': PARTITIONS,
  'sc.range(9).sortBy((n) => n, true, 1e9).count()': PARTITIONS,
  'sc.range(0, 9, 1, 1e5).cartesian(sc.range(0, 9, 1, 1e5)).count()': PARTITIONS,
  'sc.textFile("lines.txt", 1e8).count()': PARTITIONS,
  'spark.range(9).repartition(1e9).collect()': PARTITIONS,
  '(spark.conf.set("spark.sql.files.maxPartitionBytes", 1), spark.read.text("lines.txt").count())': PARTITIONS,
  'sc.range(0, 9, 1, 2e4).groupBy((n) => n, 2e4).count()': BLOCKS,
  'sc.range(0, 1e9, 1, 1000).collect()': 'maxResultSize',
  'spark.range(0, 1e9, 1, 1000).collect()': 'maxResultSize',
  'spark.sql(`SELECT ${"(".repeat(1e5)}`)': '200 levels',
  'spark.sql(`SELECT id${" + id".repeat(1e5)} FROM range(2)`)': 'EXPRESSION_TOO_DEEP',
  'spark.sql(`SELECT 1 FROM range(2) GROUP BY CUBE(id${", id".repeat(30)})`)': 'at most 12 keys',
  'spark.sql("SELECT sequence(1, 3000000000)").collect()': 'limit of 50000000',
  'sc.range(1).map(function again(n) { return again(n) + 1; }).count()': 'nested too deeply',
};

const PYTHON = {
  'sc.parallelize([1], 10**9)': PARTITIONS,
  'sc.range(9).sortBy(abs, True, 10**9)': PARTITIONS,
  'sc.range(9).repartition(10**9).count()': PARTITIONS,
  'spark.range(0, 9, 1, 20000).repartition(20000).collect()': BLOCKS,
  'sc.range(0, 10**6, 1, 10**4).map(lambda n: str(n) * 9999).collect()': 'maxResultSize',
  'spark.sql("SELECT " + "(" * 10**5)': '200 levels',
  'sc.range(1).map(lambda n: json.loads("[" * 10**6)).count()': /nested too deeply|RecursionError/,
  'ALS.train(sc.parallelize([(1, 1, 1.0)]), 10**5)': 'from 1 to 1000',
  'Statistics.corr(sc.parallelize([Vectors.sparse(10**6, [0], [1.0])] * 2))': 'at most 4096 columns',
  '(ssc.queueStream([[(1, 1)]]).groupByKey(10**9).pprint(), ssc.start(), ssc.awaitTermination())': PARTITIONS,
};

const refusals = (cases: object) => Object.values(cases).map((cause) => expect.stringMatching(cause));

test('TypeScript is refused past each limit, and goes on', async () => {
  const tries = Object.keys(TYPESCRIPT).map(
    (code) => `try { await ${code}; } catch ({ message }) { console.log(message.split('\\n')[0]); }`,
  );
  const lines = await submit('main.ts', `${tries.join('\n')}\nconsole.log(await sc.range(9).count());`);
  expect(lines).toEqual([...refusals(TYPESCRIPT), '9']);
});

test('Python is refused past each limit, and goes on', async () => {
  const tries = Object.keys(PYTHON).map(
    (code) => `try:\n    ${code}\nexcept Exception as error:\n    print(str(error).split("\\n")[0])`,
  );
  const start = `import json
from pyspark.mllib.linalg import Vectors
from pyspark.mllib.recommendation import ALS
from pyspark.mllib.stat import Statistics
from pyspark.streaming import StreamingContext
ssc = StreamingContext(sc, 0.1)`;
  const lines = await submit('main.py', [start, ...tries, 'print(sc.range(9).count())'].join('\n'));
  expect(lines).toEqual([...refusals(PYTHON), '9']);
});

// Node ends only the thread if it is less than 16 MB past its limit, and otherwise the process.
test('a task that allocates without end fails the run, and the message names memory', async () => {
  const run = submit('main.ts', 'await sc.range(1).foreach(() => { for (const all = []; ; ) all.push({}); });');
  await expect(run).rejects.toMatchObject({ killed: false, stderr: expect.stringContaining('out of memory') });
});

test('endless tasks of a job that has ended do not hold up the next', async () => {
  const code = `const endless = sc.range(0, 2, 1, 2).foreach(() => { for (;;); }).catch(() => 'cancelled');
    await new Promise((wake) => setTimeout(wake, 100));
    sc.cancelAllJobs();
    console.log(await endless, await sc.range(2).count());`;
  expect(await submit('main.ts', `await sc.range(2).count();\n${code}`)).toEqual(['cancelled 2']);
});
