import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runProgram } from '../../host/node/run-program.ts';
import { adviseOn } from '../../trace/advice/advice.ts';
import { LATEST } from '../../trace/model/moment.ts';
import { operatorCosts, rowsOf } from '../../trace/plan-costs.ts';
import { captionOf } from '../../trace/replay/captions.ts';
import { traceOf } from '../../trace/trace.ts';

const SETUP = `const set = (key, value) => spark.conf.set('spark.sql.' + key, value); set('shuffle.partitions', 4);
  spark.range(0, 4000, 1, 4).selectExpr('id', 'if(id % 10 > 0, 0, nullif(id, 20)) AS k').createOrReplaceTempView('a');
  spark.range(0, 300, 1, 2).selectExpr('id AS n', 'if(id < 3, 0, id) AS j').createOrReplaceTempView('b');`;

async function run(code: string) {
  const { output, error, events } = await runProgram(`${SETUP}\n${code}`);
  expect(error).toBeNull();
  return { output, trace: traceOf(events) };
}

function newFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'plans-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test('a key that every branch of an OR has is the key of the join', async () => {
  const { output } =
    await run(`const joined = spark.sql('FROM a, b SELECT id WHERE (k = j AND n = 1 AND id < 4) OR (j = k AND n = 10)');
    joined.explain(); console.log(await joined.count());`);
  expect(output).toMatch(/BroadcastHashJoin \[k#\d+L\], \[j#\d+L\][^]*\n5\n$/);
});

test.each([
  [
    'skew=true',
    `set('autoBroadcastJoinThreshold', -1); set('adaptive.advisoryPartitionSizeInBytes', '1k'); set('adaptive.skewJoin.skewedPartitionThresholdInBytes', '1k')`,
  ],
  [
    'AQEShuffleRead local',
    `set('autoBroadcastJoinThreshold', -1); set('adaptive.autoBroadcastJoinThreshold', '1m'); set('adaptive.coalescePartitions.enabled', false)`,
  ],
])('every kind of join gives the same rows with %s as without adaptive execution', async (mark, settings) => {
  const { output } = await run(`${settings};
    for (const type of ['', 'LEFT', 'RIGHT', 'FULL', 'SEMI', 'ANTI'])
      for (const shape of ['*', 'k, count(*)']) {
        const text = 'SELECT ' + shape + ' FROM a ' + type + ' JOIN b ON k = j' + (shape === '*' ? '' : ' GROUP BY k');
        const rows = async (frame) => (await frame.collect()).map((row) => JSON.stringify(row)).sort().join();
        set('adaptive.enabled', false);
        const fixed = await rows(spark.sql(text));
        set('adaptive.enabled', true);
        const frame = spark.sql(text);
        if (fixed !== (await rows(frame))) throw new Error(text);
        frame.explain();
      }`);
  expect(output).toContain(mark);
});

test.each([-1, '1m'])('an empty stage gives every join its rows, with a threshold of %s', async (threshold) => {
  const { output } = await run(`set('autoBroadcastJoinThreshold', '${threshold}');
    const none = '(FROM b SELECT * WHERE n % 2 = 2)';
    const joins = ['', 'LEFT', 'RIGHT', 'FULL', 'SEMI', 'ANTI'].flatMap((type) =>
      ['a ' + type + ' JOIN ' + none, none + ' ' + type + ' JOIN a'].map((sides) => sides + ' ON k = j'));
    const others = ['(SELECT count(*) FROM a JOIN ' + none + ' ON k = j)', '(SELECT DISTINCT n FROM ' + none + ' UNION ALL SELECT id FROM a)'];
    const counts = [];
    for (const from of [...joins, ...others]) counts.push((await spark.sql('SELECT * FROM ' + from).collect()).length);
    console.log(counts.join());`);
  expect(output).toBe('0,0,4000,0,0,4000,4000,4000,0,0,4000,0,1,4000\n');
});

test('an empty broadcast ends a query before its other tables are read', async () => {
  const { output, trace } = await run(`const frame = spark.sql(
      'SELECT /*+ BROADCAST(b), MERGE(y) */ * FROM a x JOIN a y ON x.id = y.k JOIN b ON x.k = j WHERE n % 2 = 2');
    await frame.collect(); frame.explain();`);
  expect(output).toMatch(/ResultQueryStage \d+\n *\+- EmptyRelation/);
  expect(trace.applications[0].shuffles.size).toBe(0);
});

test('a result that turns out empty is still saved with its schema', async () => {
  const path = join(newFolder(), 't');
  const { output } = await run(`await spark.sql('SELECT DISTINCT j FROM b WHERE n % 2 = 2').write.parquet('${path}');
    console.log(spark.read.parquet('${path}').columns.join());`);
  expect(output).toBe('j\n');
});

test('a self-join writes one shuffle, and reads each row of it once a side', async () => {
  const { output, trace } = await run(`set('autoBroadcastJoinThreshold', -1);
    console.log((await spark.sql('SELECT * FROM b x JOIN b y ON x.j = y.j').collect()).length);`);
  expect([output, trace.applications[0].shuffles.size]).toEqual(['306\n', 1]);
});

test('a filter on a rank keeps the same rows, and shuffles only the best of each partition', async () => {
  const { output } = await run(`for (const rank of ['row_number', 'rank', 'dense_rank']) {
      const ranked = spark.sql('SELECT ' + rank + '() OVER (PARTITION BY n % 2 ORDER BY n div 4) r FROM b');
      console.log(await ranked.where('r <= 3').count(), await ranked.where('r + 0 <= 3').count());
      if (rank === 'rank') ranked.where('r = 1').explain();
    }`);
  expect(output).toMatch(/^6 6\n8 8\n[^]*Exchange.*\n.*WindowGroupLimit.*Partial[^]*\n12 12\n$/);
});

test('a re-plan is a step with its size, and operators keep their rows through it', async () => {
  const { trace } = await run(`set('autoBroadcastJoinThreshold', '1k');
    await spark.sql('SELECT * FROM a JOIN b ON k = j WHERE n % 30 = 10').collect();`);
  const reasons = trace.steps.filter(({ kind }) => kind === 'replanned').map((step) => captionOf(step).reason);
  expect(reasons[0]).toMatch(/turned out to be 240 B/);
  const [application] = trace.applications;
  const [{ query, revisions }] = application.queries.values();
  const costs = operatorCosts(application, query, LATEST);
  const rows = (name: string) =>
    revisions
      .at(-1)!
      .physical.filter((own) => own.name === name)
      .map(({ id }) => costs.get(id)?.rows);
  expect([rows('BroadcastHashJoin'), rows('Range'), rows('Exchange')]).toEqual([[10], [4000, 300], [3999, 10]]);
});

test('a filter on folders skips their files, wherever it stands in the condition', async () => {
  const path = join(newFolder(), 't');
  const { output, trace } =
    await run(`await spark.sql('SELECT n, n % 3 AS p FROM b').write.partitionBy('p').parquet('${path}');
    console.log((await spark.read.parquet('${path}').where('n % 2 = 0 AND p = 1').collect()).length);`);
  const scan = [...trace.applications[0].rdds.values()].find(({ operation }) => operation === 'FileScan')!;
  expect([output, [...scan.visits.values()].flat().reduce((sum, { count }) => sum + count!, 0)]).toEqual(['50\n', 100]);
});

test('a filtered broadcast chooses the folders that the other side reads', async () => {
  const path = join(newFolder(), 't');
  const { output, trace } =
    await run(`await spark.sql('SELECT n AS m, n % 3 AS p FROM b').write.partitionBy('p').parquet('${path}');
    spark.read.parquet('${path}').createOrReplaceTempView('t');
    for (const type of ['', 'LEFT'])
      console.log((await spark.sql('SELECT /*+ BROADCAST(b) */ m FROM t ' + type + ' JOIN b ON p = n AND n > 1').collect()).length);`);
  const scans = [...trace.applications[0].rdds.values()].filter(({ operation }) => operation === 'FileScan');
  expect([output, scans.map((scan) => rowsOf(scan, LATEST))]).toEqual(['100\n300\n', [100, 300]]);
});

test('NOT IN keeps a row only where no value can equal it', async () => {
  const { output } = await run(`for (const list of ['j FROM b', 'j FROM b WHERE n % 2 = 2', 'nullif(j, 5) FROM b'])
      console.log(await spark.sql('SELECT * FROM a WHERE k NOT IN (SELECT ' + list + ')').count());`);
  expect(output).toBe('370\n4000\n0\n');
});

test('costly operators get advice, and their cheap forms none', async () => {
  const path = join(newFolder(), 't');
  const { trace } = await run(`await spark.table('b').write.parquet('${path}'); const t = spark.read.parquet('${path}');
    await spark.sql('SELECT count(*) FROM b x JOIN b y ON x.n < y.n').collect();
    await spark.sql('SELECT sum(n) OVER (ORDER BY n) FROM b').collect();
    await t.where('n + 1 < 11').collect();
    await t.where('n < 10').collect();
    await spark.sql('SELECT sum(n) OVER (PARTITION BY j) FROM b JOIN a ON n = id').collect();`);
  const first = SETUP.split('\n').length + 1;
  expect(adviseOn(trace)).toMatchObject([
    { kind: 'crossJoin', line: first + 1, cost: expect.stringContaining('90,000 pairs, for a result of 44,850 rows') },
    { kind: 'windowWithoutPartition', line: first + 2, cost: expect.stringContaining('all 300 rows') },
    {
      kind: 'filterNotPushed',
      line: first + 3,
      cost: expect.stringContaining('300 rows came to the filter, which kept 10'),
    },
  ]);
});

test('a Python function in a filter of files gets advice', async () => {
  const path = join(newFolder(), 't');
  const program = `from pyspark.sql import functions as F
spark.range(300).selectExpr("id", "id % 3 AS p").write.partitionBy("p").parquet("${path}")
spark.read.parquet("${path}").where(F.udf(lambda p: p == 1, "boolean")("p")).count()`;
  const { events, error } = await runProgram(program, { language: 'python', path: 'main.py' });
  expect(error).toBeNull();
  expect(adviseOn(traceOf(events))).toMatchObject([
    { kind: 'udfBlocksPruning', line: 3, cost: expect.stringContaining('kept 100') },
  ]);
});
