import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { pymysqlFolder } from './installs.ts';
import { HOST, PASSWORD, PORTS, startMariaDb, startPostgres, USER, type Server } from './servers.ts';
import { program, saved, sparkSubmit, submit } from './submit.ts';

const URLS = {
  mysql: `jdbc:mysql://${HOST}:${PORTS.mysql}/course`,
  postgres: `jdbc:postgresql://${HOST}:${PORTS.postgres}/postgres`,
};
const LOGIN = JSON.stringify({ user: USER, password: PASSWORD });
const servers = {} as Record<string, Server>;

test.beforeAll(async () => {
  servers.mysql = await startMariaDb();
  servers.postgres = await startPostgres();
});
test.afterAll(() => Promise.all(Object.values(servers).map((server) => server.remove())));

test('types, plans, partitions and save modes are as on Spark', async () => {
  const args = [program('databases.py'), USER, PASSWORD, ...Object.values(URLS)];
  expect(await submit(args).output()).toBe(await sparkSubmit(args).output());
});

for (const [name, url] of Object.entries(URLS)) {
  const typescript = (code: string) => saved('main.ts', `const [url, login] = ['${url}', ${LOGIN}];\n${code}`);

  test(`${name}: any text comes back as it was, and finds itself`, async () => {
    const run = submit([
      typescript(String.raw`const pieces = ["'", '\\', '"', '%', '_', '!', ';', '--', '\n', '🌊', '?', '$1', '\u001a'];
const texts = pieces.flatMap((first) => pieces.map((second) => first + second));
await spark.createDataFrame(texts.map((text) => [text]), 'text string').write.mode('overwrite').jdbc(url, 'texts', login);
const stored = spark.read.jdbc(url, 'texts', login);
const found = async (test) => (await stored.where(test).collect()).map(({ text }) => text).sort().join();
const { col } = await import('shuffleboard/sql');
console.log(await found(col('text').isin(...texts)) === texts.toSorted().join());
for (const piece of pieces.slice(0, 9))
  if (await found(col('text').endsWith(piece)) !== texts.filter((text) => text.endsWith(piece)).sort().join()) console.log(piece);`),
    ]);
    expect(await run.output()).toBe('true\n');
  });

  test(`${name}: a table is not overwritten with itself, unless it is cached`, async () => {
    const run = submit([
      typescript(`await spark.range(5).write.mode('overwrite').jdbc(url, 'own', login);
const small = spark.read.jdbc(url, 'own', 'id', 0, 5, 2, login).where('id < 3');
await small.write.mode('overwrite').jdbc(url, 'own', login).catch((error) => console.log(error.condition));
await small.cache().write.mode('overwrite').jdbc(url, 'own', login);
console.log(await spark.read.jdbc(url, 'own', ['id = 0', 'id > 0'], login).count());`),
    ]);
    expect(await run.output()).toBe('UNSUPPORTED_OVERWRITE.TABLE\n3\n');
  });

  test(`${name}: a server that stops in a read fails it, is named while down, and serves again`, async () => {
    const rows = `spark.read.jdbc(url, '(SELECT a.id FROM wide a, wide b, wide c) t', login)`;
    const cut = submit([
      typescript(`await spark.range(3000).write.mode('overwrite').jdbc(url, 'wide', login);
await ${rows}.foreachPartition((all) => {
  let count = 0;
  for (const _ of all) if (++count === 1) console.log('reading');
});`),
    ]);
    await cut.prints('reading');
    await servers[name].stop('SIGQUIT');
    expect(await cut.failure()).toContain(`Error from ${url}`);
    const count = typescript(`console.log(await spark.read.jdbc(url, 'wide', login).count());`);
    expect(await submit([count]).failure()).toContain(`Cannot connect to ${url}: connect ECONNREFUSED`);
    await servers[name].start();
    expect(await submit([count]).output()).toBe('3000\n');
  });

  test(`${name}: a wrong password is refused, and no password is in an error, a plan, a trace or an event log`, async () => {
    const path = saved(
      'main.py',
      `from pyspark.sql import SparkSession
spark = SparkSession.builder.getOrCreate()
rows = spark.read.jdbc("${url}?user=${USER}&password=${PASSWORD}", "(SELECT 1 AS one) t")
rows.explain(True)
rows.write.jdbc("${url}", "ones", "overwrite", ${LOGIN})
rows.write.format("jdbc").option("password", "not-${PASSWORD}").save(url="${url}", dbtable="ones", user="${USER}")`,
    );
    const logging = ['--conf', 'spark.eventLog.enabled=true', '--conf', 'spark.eventLog.dir=.', '--trace', 'trace'];
    const run = submit([...logging, path]);
    expect(await run.failure()).toMatch(/Access denied for user|password authentication failed/);
    const files = readdirSync(test.info().outputPath()).filter((file) => file !== 'main.py');
    expect(files).toHaveLength(2);
    for (const text of [
      run.stdout,
      run.stderr,
      ...files.map((file) => readFileSync(test.info().outputPath(file), 'utf8')),
    ])
      expect(text).not.toContain(PASSWORD);
  });
}

test('a Scala course program runs with the flags that name its driver', async () => {
  const flags = [
    '--jars',
    'mysql.jar',
    '--driver-class-path',
    'mysql.jar',
    '--packages',
    'com.mysql:mysql-connector-j:8.4.0',
  ];
  const args = [program('Students.scala'), `${URLS.mysql}?useSSL=false&serverTimezone=UTC`, USER, PASSWORD];
  expect(await submit([...flags, ...args]).output()).toBe('List([3,Lin,26], [4,Omar,27])\n2 1\n');
});

test('a stream saves its totals with pymysql on the native interpreter', async () => {
  const env = { PYSPARK_PYTHON: 'python3', PYTHONPATH: pymysqlFolder() };
  const run = submit([program('totals.py'), HOST, `${PORTS.mysql}`, USER, PASSWORD], env);
  expect(await run.output()).toBe("[('gull', 3), ('tern', 2)]\n");
});
