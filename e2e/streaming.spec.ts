import AxeBuilder from '@axe-core/playwright';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { COMMAND } from './open-command.ts';
import { expect, plainLink, test, type Playground } from './playground.ts';

const example = (name: string) => readFileSync(`src/content/examples/${name}`, 'utf8');

/** Opens a stream and pauses its clock, so that a batch is cut only by `step`. */
async function openPaused(playground: Playground, code: string, language: 'typescript' | 'python') {
  const { page } = playground;
  await playground.visit(plainLink(code, language));
  await playground.button('Pause the clock').click();
  await expect(playground.button('Resume the clock')).toBeVisible();
  const batches = page.getByRole('group', { name: 'Batches' }).getByRole('button');
  return {
    batches,
    rows: (name: string) => page.getByRole('region', { name }).getByRole('row'),
    async type(feed: string, line: string) {
      await page.getByRole('textbox', { name: feed }).pressSequentially(`${line}\n`);
    },
    async step() {
      const before = await batches.count();
      await playground.button('Next batch').click();
      await expect(batches.nth(before)).toHaveAttribute('aria-pressed', 'true');
    },
  };
}

test('words typed into the socket terminal are counted in a sliding window', async ({ playground, page }) => {
  const { batches, rows, type, step } = await openPaused(playground, example('stream-words.ts'), 'typescript');
  await type('Socket localhost:9999', 'owl jay owl');
  await step();
  const first = batches.filter({ hasText: 'owl jay owl' });
  await expect(playground.output).toContainText('(owl,2)');
  await type('Socket localhost:9999', 'owl <b>wren');
  await step();
  await expect(rows('Window counts')).toHaveText(["'<b>wren'1new", "'jay'1", "'owl'3was 2"]);
  for (let count = 0; count < 3; count++) await step();
  await expect(rows('Window counts')).toHaveText(["'<b>wren'1", "'jay'1gone", "'owl'1was 3"]);
  await expect(page.getByRole('img', { name: /Window counts covers .* enters .* leaves/ })).toBeVisible();
  await page.screenshot({ path: test.info().outputPath('window.png') });
  expect((await new AxeBuilder({ page }).include('.stream').analyze()).violations).toEqual([]);

  await first.click();
  await expect(rows('Window counts')).toHaveText(["'jay'1new", "'owl'2new"]);
  await expect(playground.lineage).toContainText('owl jay owl');
  await expect(playground.lineage).not.toContainText('wren');

  await playground.button('Follow').click();
  await page.getByRole('switch', { name: 'Generate' }).check();
  await page.getByRole('combobox', { name: 'Clock speed' }).selectOption('5×');
  await playground.button('Resume the clock').click();
  await expect(playground.output).toContainText(/\((lark|crow|swift),\d+\)/);
});

test("a topic's state outlives an executor, in Python", async ({ playground, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const { rows, type, step } = await openPaused(playground, example('stream-topic.py'), 'python');
  await expect(playground.output).toContainText('reach no broker');
  for (const line of ['owl jay', 'owl', 'wren']) await type('Topic birds', line);
  await step();
  await expect(page.getByRole('region', { name: 'Sources' })).toContainText('p0 0→2, p1 0→1');
  await playground.showPanel('Timeline');
  await playground.button('Kill executor 0').click();
  await playground.showPanel('Stream');
  await type('Topic birds', 'jay');
  await step();
  await expect(rows('State totals')).toHaveText(["'jay'2was 1", "'owl'2", "'wren'1"]);
  await page.screenshot({ path: test.info().outputPath('state.png') });
});

test('a file added during the run is read once, and Flume events keep their headers', async ({ playground, page }) => {
  const code = `from pyspark import StorageLevel
from pyspark.streaming import StreamingContext
from pyspark.streaming.flume import FlumeUtils
ssc = StreamingContext(sc, 1)
events = FlumeUtils.createStream(ssc, "localhost", 4545, StorageLevel.MEMORY_AND_DISK_SER_2)
ssc.textFileStream("data").union(events).foreachRDD(lambda rdd: [print(record) for record in rdd.collect()])
ssc.start()
ssc.awaitTermination()`;
  const { type, step } = await openPaused(playground, code, 'python');
  await playground.pickFiles('Add files to the folder', { 'new.txt': 'rain\nwind\n' });
  await expect(page.getByRole('tabpanel', { name: 'Files' })).toContainText('data/new.txt');
  await page.getByRole('textbox', { name: 'header=value' }).fill('host=a');
  await type('Flume feed localhost:4545', 'sun');
  await step();
  await step();
  await playground.showPanel('Output');
  expect(await playground.stdout()).toBe("rain\nwind\n({'host': 'a'}, 'sun')\n");
});

test('the command line explains a refused connection, and then reads from a TCP server', async () => {
  const server = createServer((socket) => socket.end('owl jay\r\nowl é'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  const cwd = test.info().outputPath();
  mkdirSync(cwd, { recursive: true });
  writeFileSync(
    `${cwd}/main.py`,
    `from pyspark.streaming import StreamingContext
ssc = StreamingContext(sc, 0.2)
words = []
def keep(rdd):
    words.extend(rdd.collect())
    if len(words) >= 4:
        ssc.stop()
ssc.socketTextStream("127.0.0.1", ${port}).flatMap(str.split).foreachRDD(keep)
ssc.start()
ssc.awaitTermination()
print(words[:4])`,
  );
  const child = spawn(process.execPath, [COMMAND, 'submit', 'main.py'], { cwd });
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) child[name].on('data', (text) => (printed[name] += text));
  const closed = once(child, 'close');
  try {
    await expect.poll(() => printed.stderr).toContain(`Connection refused: nothing is listening at 127.0.0.1:${port}`);
    server.listen(port, '127.0.0.1');
    expect(await closed).toEqual([0, null]);
    expect(printed.stdout).toBe("['owl', 'jay', 'owl', 'é']\n");
  } finally {
    child.kill();
    server.close();
  }
});

test('a file added to a watched folder again gets a notice, and a large state gives its true size', async ({
  playground,
  page,
}) => {
  const code = `import { StreamingContext, Seconds } from 'shuffleboard/streaming';
const ssc = new StreamingContext(sc, Seconds(1));
ssc.checkpoint('state');
const counts = ssc.textFileStream('/').map((word) => [word, 1]).updateStateByKey((ones, n) => (n ?? 0) + ones.length);
counts.print(1);
ssc.start();
await ssc.awaitTermination();`;
  const { step } = await openPaused(playground, code, 'typescript');
  const words = Array.from({ length: 700 }, (_, n) => `w${n}`).join('\n');
  await playground.showPanel('Files');
  for (const turn of ['new', 'again']) {
    await playground.pickFiles('Add files', { 'words.txt': words });
    await expect(playground.button('words.txt')).toBeVisible();
    if (turn === 'again') await expect(playground.notice).toContainText('replaced');
    await step();
  }
  const heading = page.getByRole('region', { name: 'State counts' }).locator('header');
  await expect(heading).toContainText('of at least');
  await playground.button('Count it').click();
  await expect(heading).toContainText(/showing \d+ of 700 records/);
  await playground.showPanel('Output');
  await expect(playground.output).toContainText('it skips the new /words.txt');
});

test('a query reads a built-in topic, and a database call says that there is no network', async ({
  playground,
  page,
}) => {
  const code = `from pyspark.sql import SparkSession
spark = SparkSession.builder.getOrCreate()
try:
    spark.read.jdbc("jdbc:mysql://localhost/course", "student")
except Exception as error:
    print(error)
rows = spark.readStream.format("kafka").option("kafka.bootstrap.servers", "localhost:9092").option("subscribe", "birds").load()
rows.selectExpr("upper(string(value))", "offset").writeStream.format("console").start().awaitTermination()`;
  await playground.visit(plainLink(code, 'python'));
  await expect(playground.output).toContainText(/The page has no network[^]*Batch: 0/);
  await page.getByRole('textbox', { name: 'Topic birds', exact: true }).pressSequentially('tern\n');
  await expect(playground.output).toContainText(/TERN\| +0\|/);
});

test('a streaming query counts what is typed, batch by batch', async ({ playground, page }) => {
  const code = `const lines = spark.readStream.format('socket').option('host', 'localhost').option('port', 9999).load();
const query = await lines.groupBy('value').count().writeStream.outputMode('complete').format('console').start();
await query.awaitTermination();`;
  await playground.visit(plainLink(code, 'typescript'));
  for (const count of [1, 2]) {
    await page.getByRole('textbox', { name: 'localhost:9999' }).pressSequentially('tide\n');
    await expect(playground.output).toContainText(new RegExp(`tide\\| +${count}\\|`));
  }
});

test('a late event that is typed is drawn as dropped, with the reason', async ({ playground, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await playground.visit(plainLink(example('stream-event-time.ts'), 'typescript'));
  const [caption, socket] = [page.getByRole('note'), page.getByRole('textbox', { name: 'Socket localhost:9999' })];
  const state = page.getByRole('region', { name: 'State: the result so far' }).getByRole('row');
  await expect(caption).toContainText('The watermark, at 12:22, closes 12:10–12:20.');
  await socket.pressSequentially('12:02 <b>wren\n');
  await expect(caption).toContainText('<b>wren at 12:02 is dropped: its window ended at 12:10');
  await expect(playground.lineage).toContainText('<b>wren dropped');
  await socket.pressSequentially('12:21 owl\n');
  await expect(state.filter({ hasText: 'was 1' })).toHaveText('12:20–12:30owl2was 1');
  await page.screenshot({ path: test.info().outputPath('event-time.png') });
  expect((await new AxeBuilder({ page }).include('.event-time').include('.stream').analyze()).violations).toEqual([]);

  await playground.button('Batch 3').click();
  await expect(state.filter({ hasText: 'evicted' })).toHaveCount(2);
  await playground.button('Lineage').click();
  await expect(playground.lineage).toContainText('StateStoreSave');
  await playground.button('Event time').click();
  await expect(caption).toContainText('closes 12:00–12:10');
});

test("in Scala, a restart's state is of its own case classes", () => {
  const cwd = test.info().outputPath();
  writeFileSync(
    `${cwd}/tally.scala`,
    `import org.apache.spark.streaming._
case class Tally(n: Int)
var last = List[Tally]()
val ssc = StreamingContext.getOrCreate("saved", () => {
  val made = new StreamingContext(sc, Milliseconds(100))
  made.checkpoint("saved")
  made.queueStream(scala.collection.mutable.Queue(sc.parallelize(Seq("a" -> 1))))
    .updateStateByKey((more: Seq[Int], old: Option[Tally]) => old match {
      case Some(Tally(n)) => Some(Tally(n + more.sum))
      case None => Some(Tally(more.sum))
    })
    .foreachRDD(rdd => last = rdd.values.collect().toList)
  made
})
ssc.start()
while (last.isEmpty) ssc.awaitTerminationOrTimeout(10)
ssc.stop()
println(last)`,
  );
  const run = () => spawnSync(process.execPath, [COMMAND, 'submit', 'tally.scala'], { cwd, encoding: 'utf8' }).stdout;
  expect([run(), run()]).toEqual(['List(Tally(1))\n', 'List(Tally(2))\n']);
});
