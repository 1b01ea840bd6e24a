import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test } from '@playwright/test';
import { jarsOf } from './installs.ts';
import { HOST, javaWith, PASSWORD, PORTS, startKafka, USER, type Server } from './servers.ts';
import { program, saved, sparkSubmit, submit } from './submit.ts';

const BROKER = `${HOST}:${PORTS.kafka}`;
let server: Server;

test.beforeAll(async () => {
  server = await startKafka();
});
test.afterAll(() => server.remove());

const typescript = (code: string, name = 'main.ts') =>
  saved(
    name,
    `import { KafkaUtils, Seconds, StreamingContext } from 'shuffleboard/streaming';
const at = { 'kafka.bootstrap.servers': '${BROKER}' };
const read = (topic, more) => spark.read.format('kafka').options({ ...at, subscribe: topic, ...more }).load();
const values = async (rows) => (await rows.selectExpr('string(value) AS text').collect()).map(({ text }) => text).join();
${code}`,
  );

/** Sends the numbers of a range to partition 0. */
const send = (topic: string, start: number, end: number) =>
  submit([
    typescript(
      `await spark.range(${start}, ${end}, 1, 1).selectExpr("'k' AS key", 'string(id) AS value', '0 AS partition')
  .write.format('kafka').options({ ...at, topic: '${topic}' }).save();`,
      'send.ts',
    ),
  ]).output();

function chore(name: string, topic: string): void {
  const [java, ...flags] = javaWith(jarsOf('kafka'));
  execFileSync(java, [...flags, program('Chores.java'), BROKER, name, topic], { stdio: 'pipe' });
}

test('columns, offsets, codecs and streams are as on Spark', async () => {
  const expected = await sparkSubmit([program('topics.py'), BROKER, 'spark-', 'spark-']).output();
  expect(await submit([program('topics.py'), BROKER, 'own-', 'spark-']).output()).toBe(expected);
});

test('read_committed leaves out aborted transactions, and no marker is a row', async () => {
  chore('transactions', 'deals');
  const run = submit([
    typescript(`console.log(await values(read('deals')));
console.log(await values(read('deals', { 'kafka.isolation.level': 'read_committed' })));`),
  ]);
  expect(await run.output()).toBe('kept1,aborted1,kept2,aborted2,kept3\nkept1,kept2,kept3\n');
});

test('messages that are gone fail a query, unless failOnDataLoss is false', async () => {
  const drain = (fails: boolean) =>
    submit([
      typescript(`const rows = spark.readStream.format('kafka').options({ ...at, subscribe: 'aged', startingOffsets: 'earliest', failOnDataLoss: ${fails} }).load();
const query = await rows.writeStream.option('checkpointLocation', 'checkpoint').trigger({ availableNow: true })
  .foreachBatch(async (batch) => console.log(await values(batch))).start();
await query.awaitTermination();`),
    ]);
  await send('aged', 0, 1);
  expect(await drain(true).output()).toBe('0\n');
  await send('aged', 1, 5);
  chore('trim', 'aged');
  expect(await drain(true).failure()).toContain(
    'offset 1 of aged-0 is wanted, but the broker has those from 3 until 5',
  );
  const lenient = drain(false);
  expect(await lenient.output()).toBe('3,4\n');
  expect(lenient.stderr).toContain('Some data may have been lost');
});

test('a password is taken or refused, and is in no error', async () => {
  const login = (password: string) =>
    submit([
      typescript(`console.log(await values(read('guarded', { 'kafka.bootstrap.servers': '${HOST}:${PORTS.kafkaWithPassword}',
  'kafka.security.protocol': 'SASL_PLAINTEXT', 'kafka.sasl.mechanism': 'PLAIN',
  'kafka.sasl.jaas.config': 'PlainLoginModule required username="${USER}" password="${password}";' })));`),
    ]);
  await send('guarded', 0, 2);
  expect(await login(PASSWORD).output()).toBe('0,1\n');
  const refusal = await login(`not-${PASSWORD}`).failure();
  expect(refusal).toMatch(/authentication failed/i);
  expect(refusal).not.toContain(PASSWORD);
});

test("Scala's direct stream has the topic's partitions, and goes on from what it committed", async () => {
  const run = () => submit([program('Clicks.scala'), BROKER, 'clicks', 'class']).output();
  await send('clicks', 0, 2);
  expect(await run()).toBe('(0,0,2) (1,0,0) (2,0,0)\n(0,0,k,0) (0,1,k,1)\n');
  await send('clicks', 2, 3);
  expect(await run()).toBe('(0,2,3) (1,0,0) (2,0,0)\n(0,2,k,2)\n');
});

const receiver = (address: string) =>
  submit([
    saved(
      'main.py',
      `from pyspark import SparkContext
from pyspark.streaming import StreamingContext
from pyspark.streaming.kafka import KafkaUtils
ssc, seen = StreamingContext(SparkContext(), 1), []
KafkaUtils.createStream(ssc, "${address}", "class", {"old": 1}, {"auto.offset.reset": "smallest"}).foreachRDD(lambda rdd: seen.extend(rdd.collect()))
ssc.start()
while not seen:
    ssc.awaitTerminationOrTimeout(0.1)
print(seen)`,
    ),
  ]);

test("createStream goes on from its group's offsets", async () => {
  await send('old', 0, 1);
  expect(await receiver(BROKER).output()).toBe("[('k', '0')]\n");
  await send('old', 1, 2);
  expect(await receiver(BROKER).output()).toBe("[('k', '1')]\n");
});

test('createStream says so when its address is not that of a broker', async () => {
  // As ZooKeeper does, it hangs up on what it does not understand.
  const other = createServer((socket) => socket.once('data', () => socket.destroy()));
  await once(other.listen(PORTS.spare, HOST), 'listening');
  expect(await receiver(`${HOST}:${PORTS.spare}`).failure()).toMatch(/No Kafka broker answered[^]*ZooKeeper/);
  other.close();
});

test('streams wait for a broker that restarts, and fail on one that stays away', async () => {
  await send('tide', 0, 2);
  const structured = (patienceMs: number) =>
    `const options = { ...at, subscribe: 'tide', startingOffsets: 'earliest', 'kafka.default.api.timeout.ms': ${patienceMs} };
let seen = '';
const query = await spark.readStream.format('kafka').options(options).load().writeStream
  .foreachBatch(async (batch) => console.log((seen += await values(batch) + ';'))).start();
while (!seen.includes('3')) await query.awaitTermination(100);`;
  const direct = (patienceMs: number) =>
    `const [ssc, seen] = [new StreamingContext(sc, Seconds(1)), []];
const params = { 'metadata.broker.list': '${BROKER}', 'auto.offset.reset': 'smallest', 'default.api.timeout.ms': ${patienceMs} };
KafkaUtils.createDirectStream(ssc, params, ['tide']).foreachRDD(async (rdd) => {
  const texts = await rdd.values().collect();
  if (texts.length > 0 && seen.push(texts + ';')) console.log(seen.join(''));
});
ssc.start();
while (seen.length < 2) await ssc.awaitTerminationOrTimeout(100);`;
  const start = (patienceMs: number) =>
    [structured, direct].map((code, at) => submit([typescript(code(patienceMs), `${at}-${patienceMs}.ts`)]));
  const [patient, hasty] = [start(600_000), start(3000)];
  for (const run of [...patient, ...hasty]) await run.prints('0,1;');
  await server.stop();
  for (const run of [...hasty, submit([typescript(`await read('tide').count();`)])])
    expect(await run.failure()).toContain(`No Kafka broker answered at ${BROKER}`);
  await server.start();
  await send('tide', 2, 4);
  for (const run of patient) expect(await run.output()).toBe('0,1;\n0,1;2,3;\n');
});
