import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { currentDriver } from '../../engine/driver/driver.ts';
import { runProgram } from '../../host/node/run-program.ts';

const root = mkdtempSync(join(tmpdir(), 'structured-'));
afterAll(() => rmSync(root, { recursive: true }));

Object.assign(globalThis, {
  killExecutor: (executor: number) => currentDriver().active?.faults.inject({ kind: 'killExecutor', executor }),
});

async function printed(code: string, folder = root) {
  const { output, error } = await runProgram(`import { functions as F } from 'shuffleboard/sql';
    spark.conf.set('spark.sql.shuffle.partitions', 2);
    const folder = ${JSON.stringify(folder)};
    const toEnd = async (writer, path) => (await writer.trigger({ availableNow: true }).start(...(path ? [path] : []))).awaitTermination();
    const print = async (rows) => console.log((await rows.collect()).map((row) => Object.values(row).join(':')).sort().join(' '));
    ${code}`);
  expect(error).toBeNull();
  return output.trimEnd();
}

function newFolder() {
  const folder = mkdtempSync(join(root, 'query-'));
  mkdirSync(join(folder, 'in'));
  return folder;
}

test('running totals equal those of a table, whatever the files and the restarts', async () => {
  const line = fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.integer({ min: 0, max: 9 }));
  const runs = fc.array(fc.array(fc.array(line, { minLength: 1 }), { minLength: 1, maxLength: 2 }), {
    minLength: 2,
    maxLength: 3,
  });
  const property = fc.asyncProperty(runs, async (files) => {
    const folder = newFolder();
    for (const [run, own] of files.entries()) {
      own.forEach((lines, at) => writeFileSync(join(folder, `in/${run}-${at}.csv`), lines.join('\n')));
      const output = await printed(
        `const totals = (reader) => reader.schema('k string, n int').csv(folder + '/in').groupBy('k')
          .agg(F.avg('n'), F.min('n'), F.median('n'), F.sort_array(F.collect_set('n')), F.sum(F.col('n').cast('decimal(9,2)')));
        await toEnd(totals(spark.readStream.option('maxFilesPerTrigger', 1)).writeStream.outputMode('complete')
          .format('memory').queryName('totals').option('checkpointLocation', folder + '/checkpoint'));
        await print(spark.table('totals'));
        await print(totals(spark.read));`,
        folder,
      );
      const [streamed, whole] = output.split('\n');
      expect(streamed).toBe(whole);
    }
  });
  await fc.assert(property, { seed: 17, numRuns: 4 });
}, 120_000);

test('state survives the loss of each executor', async () => {
  const output = await printed(`
    const counts = spark.readStream.format('rate-micro-batch').option('rowsPerBatch', 4).load().groupBy(F.expr('value % 4')).count();
    const query = await counts.writeStream.outputMode('update').foreachBatch(async (rows, batch) => {
      if (batch === 1 || batch === 2) killExecutor(batch - 1);
      await print(rows);
      if (batch === 3) await query.stop();
    }).start();
    await query.awaitTermination();`);
  expect(output.split('\n')).toEqual([1, 2, 3, 4].map((n) => `0:${n} 1:${n} 2:${n} 3:${n}`));
}, 60_000);

test.each([
  [
    'windows',
    `rows.groupBy(F.window('at', '20 seconds', '10 seconds'), 'k').agg(F.sum('n'), F.sort_array(F.collect_list('n')))`,
  ],
  ['sessions', `rows.groupBy(F.session_window('at', '15 seconds'), 'k').agg(F.sum('n'))`],
  ['distinct rows', `rows.dropDuplicates(['k', 'at']).select('k', 'at')`],
  [
    'an outer join',
    `rows.alias('a').join(rows.alias('b'), F.expr('a.k = b.k AND b.at > a.at AND b.at < a.at + interval 30 seconds'), 'left').selectExpr('a.n', 'b.n AS m')`,
  ],
])(
  'a large state of %s saves only its changes, and outlives executors and restarts',
  { timeout: 60_000 },
  async (_, query) => {
    const folder = newFolder();
    const events = (length: number, from: number, seed: number) =>
      fc.sample(fc.tuple(fc.nat(299), fc.integer({ min: from, max: from + 60 }), fc.nat(1e6)), {
        seed,
        numRuns: length,
        unbiased: true,
      });
    const program = `const result = (reader) => {
      const rows = reader.schema('k int, s long, n int').csv(folder + '/in').selectExpr('k', 'timestamp_seconds(s) AS at', 'n').withWatermark('at', '70 seconds');
      return ${query};
    };
    const lines = async (rows) => (await rows.collect()).map((row) => JSON.stringify(row));
    await toEnd(result(spark.readStream.option('maxFilesPerTrigger', 1)).writeStream.option('checkpointLocation', folder + '/checkpoint')
      .foreachBatch(async (rows, batch) => {
        if (batch === 2) killExecutor(0);
        for (const line of await lines(rows)) console.log(line);
      }));
    console.log('table', (await lines(result(spark.read))).join('\\t'));`;
    const run = async (files: number[][][], first: number) => {
      files.forEach((lines, at) => writeFileSync(join(folder, `in/${first + at}.csv`), lines.join('\n')));
      return (await printed(program, folder)).split('\n');
    };
    const before = await run([events(900, 1000, 0), ...[1, 2, 3].map((n) => events(9, 1000 + 4 * n, n))], 0);
    const markers = readdirSync(join(folder, 'checkpoint/state/0'), { recursive: true });
    expect(markers).toEqual(expect.arrayContaining(['0/_SUCCESS', '1/_CHANGES', '3/_CHANGES']));
    // The last event closes all that came before it.
    const after = await run([events(9, 1030, 4), events(9, 1050, 5), [[300, 9000, -1]]], 4);
    const isClosed = (line: string) => !/"k":300|"n":-1/.test(line);
    const table = after.pop()!.slice('table '.length).split('\t');
    expect([...before.slice(0, -1), ...after].filter(isClosed).sort()).toEqual(table.filter(isClosed).sort());
  },
);

test.each([
  ['before the commit', ['checkpoint/commits/0']],
  ['before the sink lists its files', ['checkpoint/commits/0', 'out/_spark_metadata/0']],
  ['among the renames', ['checkpoint/commits/0', 'out/_spark_metadata/0', 'out/k=b']],
  ['before the batch is planned', ['checkpoint/commits/0', 'checkpoint/offsets/0', 'out']],
])('the file sink writes each row once after a death %s', { timeout: 60_000 }, async (_, unwritten) => {
  const folder = newFolder();
  const program = `await toEnd(spark.readStream.schema('k string, n int').csv(folder + '/in').dropDuplicates().writeStream
      .partitionBy('k').option('checkpointLocation', folder + '/checkpoint'), folder + '/out');
    await print(spark.read.parquet(folder + '/out'));`;
  writeFileSync(join(folder, 'in/0.csv'), 'a,1\nb,2\na,1');
  await printed(program, folder);
  for (const path of unwritten) rmSync(join(folder, path), { recursive: true });
  writeFileSync(join(folder, 'in/1.csv'), 'a,1\nb,3');
  expect(await printed(program, folder)).toBe('1:a 2:b 3:b');
});

test('files that a killed batch left are read neither as a table nor as a stream', async () => {
  const folder = newFolder();
  for (let n = 0; n < 12; n++) writeFileSync(join(folder, `in/${String(n).padStart(2, '0')}.csv`), `k${n % 2},1`);
  await printed(
    `await toEnd(spark.readStream.schema('k string, n int').option('maxFilesPerTrigger', 1).csv(folder + '/in').writeStream
      .partitionBy('k').option('checkpointLocation', folder + '/checkpoint'), folder + '/out');`,
    folder,
  );
  rmSync(join(folder, 'out/_spark_metadata/11'));
  const program = `const total = (reader, path) => reader.schema('n int').parquet(folder + path).agg(F.sum('n'));
    await print(total(spark.read, '/out'));
    await toEnd(total(spark.readStream, '/out').writeStream.outputMode('complete').foreachBatch(print));
    await print(total(spark.read, '/out/*'));`;
  expect(await printed(program, folder)).toBe('11\n11\n12');
}, 60_000);

const THREE_FILES = `const stream = (options = {}) => spark.readStream.schema('k string, n int').options({ maxFilesPerTrigger: 1, ...options }).csv(folder + '/in');`;

function withThreeFiles() {
  const folder = newFolder();
  for (const n of [0, 1, 2]) writeFileSync(join(folder, `in/${n}.csv`), `k${n % 2},${n}`);
  return folder;
}

test('a stream fills a table and reads one, and is neither cached nor written to a view', async () => {
  const output = await printed(
    `${THREE_FILES}
    const writer = stream().writeStream.partitionBy('k').option('checkpointLocation', folder + '/checkpoint').trigger({ availableNow: true });
    await (await writer.option('path', folder + '/table').toTable('kept')).awaitTermination();
    await print(spark.table('kept'));
    await toEnd(spark.readStream.table('kept').writeStream.foreachBatch(print));
    stream().createOrReplaceTempView('flowing');
    spark.range(1).createOrReplaceTempView('still');
    console.log(spark.readStream.table('flowing').isStreaming);
    for (const attempt of [() => spark.readStream.table('still'), () => writer.toTable('still'), () => stream().cache()])
      await Promise.resolve().then(attempt).catch((error) => console.log(error.condition));`,
    withThreeFiles(),
  );
  const [rows, refused] = ['0:k0 1:k1 2:k0', 'UNSUPPORTED_STREAMING_OPERATION'];
  expect(output.split('\n')).toEqual([rows, rows, 'true', refused, refused, 'STREAMING_SOURCE_IN_BATCH_QUERY']);
}, 60_000);

test.each([
  ['delete', []],
  ['archive', ['0.csv', '1.csv']],
])('cleanSource=%s leaves the files of the last batch, as on Spark', { timeout: 60_000 }, async (mode, archived) => {
  const folder = withThreeFiles();
  const archive = join(folder, 'old', folder, 'in');
  mkdirSync(archive, { recursive: true });
  await printed(
    `${THREE_FILES} await toEnd(stream({ cleanSource: '${mode}', sourceArchiveDir: folder + '/old' }).writeStream.format('noop'));`,
    folder,
  );
  expect([readdirSync(join(folder, 'in')), readdirSync(archive)]).toEqual([['2.csv'], archived]);
});

test('the rate source ramps up as on Spark', async () => {
  const folder = newFolder();
  mkdirSync(join(folder, 'sources/0'), { recursive: true });
  writeFileSync(join(folder, 'sources/0/0'), String(Date.now() - 8000));
  const output = await printed(
    `await toEnd(spark.readStream.format('rate').options({ rowsPerSecond: 10, rampUpTime: '5s' }).load().writeStream
      .option('checkpointLocation', folder).foreachBatch(async (rows) => console.log(await rows.count())));`,
    folder,
  );
  const seconds = JSON.parse(readFileSync(join(folder, 'offsets/0'), 'utf8')).offsets[0];
  expect(Number(output)).toBe(15 + 10 * (seconds - 5));
}, 60_000);

const RELEASED = `const numbers = spark.readStream.format('rate-micro-batch').option('rowsPerBatch', 4).option('startTimestamp', 1000).load();
  const marked = numbers.withWatermark('timestamp', '1 minute');
  const run = (name, rows, mode) => toEnd(rows.writeStream.outputMode(mode).foreachBatch(print).option('checkpointLocation', folder + '/' + name));
  await run('aggregate', marked.groupBy(F.window('timestamp', '1 minute'))
    .agg(F.count('*'), F.sum('value'), F.avg('value'), F.max('value'), F.var_pop('value'), F.sort_array(F.collect_set('value'))).drop('window'), 'update');
  await run('distinct', numbers.selectExpr('value % 6').distinct(), 'append');
  await run('join', numbers.select('value').join(numbers.selectExpr('value AS later'), F.expr('value + 4 = later')), 'append');`;

test('a checkpoint of version 1 resumes, and only for its own query', async () => {
  const folder = newFolder();
  cpSync('e2e/formats/stream-checkpoint-v1', folder, { recursive: true });
  expect(await printed(RELEASED, folder)).toBe('8:28:3.5:7:5.25:0,1,2,3,4,5,6,7\n4 5\n0:4 1:5 2:6 3:7');
  const other = `await toEnd(spark.readStream.format('rate').load().writeStream.format('noop')
    .option('checkpointLocation', folder + '/join')).catch((error) => console.log(error.condition));`;
  expect(await printed(other, folder)).toBe('STREAMING_CHECKPOINT_MISMATCH');
  expect(readdirSync(join(folder, 'join/state/0'))).toEqual(['1']);
}, 60_000);

const RELEASED_2 = `const numbers = spark.readStream.format('rate-micro-batch').option('rowsPerBatch', 250).load();
  const writer = numbers.where('value < 250 OR value % 250 < 2').groupBy(F.expr('value % 250')).count().writeStream
    .outputMode('update').option('checkpointLocation', folder);`;

test('a checkpoint of version 2 resumes from a whole batch and the changes since', async () => {
  const folder = newFolder();
  cpSync('e2e/formats/stream-checkpoint-v2', folder, { recursive: true });
  expect(await printed(`${RELEASED_2} await toEnd(writer.foreachBatch(print));`, folder)).toBe('0:3 1:3\n0:4 1:4');
}, 60_000);

test('a socket gives its lines to foreach and to listeners, and fails its query if nothing listens', async () => {
  const server = createServer((socket) => socket.end('a\nb\n'));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const start = `const query = await spark.readStream.format('socket').options({ host: '127.0.0.1', port: ${(server.address() as AddressInfo).port} })
    .load().coalesce(1).writeStream.foreach((row) => console.log(row.value)).start();`;
  const output = await printed(`let rows = 0;
    spark.streams.addListener({ onQueryProgress: ({ progress }) => (rows += progress.numInputRows) });
    ${start}
    while (rows < 2) await query.awaitTermination(10);
    await query.stop();`);
  expect(output).toBe('a\nb');
  await new Promise((resolve) => server.close(resolve));
  expect(
    await printed(`${start} await query.awaitTermination().catch((error) => console.log(error.message));`),
  ).toMatch(/STREAM_FAILED.*ECONNREFUSED.*nc -lk/);
}, 60_000);
