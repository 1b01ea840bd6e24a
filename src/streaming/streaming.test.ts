import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { currentDriver } from '../engine/driver/driver.ts';
import type { StreamCommand } from '../engine/events/stream-schema.ts';
import { runProgram, type ProgramRun } from '../host/node/run-program.ts';
import { say } from '../messages/say.ts';

const folder = mkdtempSync(join(tmpdir(), 'streaming-'));
afterAll(() => rmSync(folder, { recursive: true }));

// Lets a program play the page's part.
Object.assign(globalThis, { steer: (command: StreamCommand) => currentDriver().stream?.obey(command) });

const SETUP = `import { StreamingContext, KafkaUtils, Milliseconds as ms } from 'shuffleboard/streaming';
const ssc = new StreamingContext(sc, ms(10));
const queue = (lists) => ssc.queueStream(lists.map((list) => sc.parallelize(list, 2)));
const [add, sub] = [(a, b) => a + b, (a, b) => a - b];
const watch = (stream, seen = []) => (stream.foreachRDD(async (rdd) => seen.push((await rdd.collect()).sort())), seen);
const until = async (holds) => { while (!holds()) await ssc.awaitTerminationOrTimeout(5); };
`;
const CHECKPOINT = `ssc.checkpoint(${JSON.stringify(folder)});`;
const PYTHON = 'from pyspark.streaming import StreamingContext\nssc = StreamingContext(sc, 0.05)\n';

const run = (code: string, options = {}) => runProgram(SETUP + code, options);
const runPython = (code: string, options = {}) =>
  runProgram(PYTHON + code, { language: 'python', path: 'main.py', ...options });
const notices = ({ events }: ProgramRun) =>
  events.flatMap((event) => (event.type === 'notice' ? say(event.message) : []));
const countOf = ({ events }: ProgramRun, type: string) => events.filter((event) => event.type === type).length;

test('every kind of window agrees with counting by hand', async () => {
  const batches = fc.array(fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 4 }), {
    minLength: 12,
    maxLength: 12,
  });
  const size = fc.integer({ min: 1, max: 4 });
  const property = fc.asyncProperty(batches, size, size, async (lists, extra, slide) => {
    const window = slide + extra - 1;
    const expected = Array.from({ length: Math.floor(12 / slide) }, (_, at) => {
      const words = lists.slice(Math.max(0, (at + 1) * slide - window), (at + 1) * slide).flat();
      return [...new Set(words)].sort().map((word) => [word, words.filter((each) => each === word).length]);
    });
    const { output, error } = await run(`${CHECKPOINT}
      const words = queue(${JSON.stringify(lists)});
      const [size, ones] = [[ms(${window * 10}), ms(${slide * 10})], words.map((w) => [w, 1])];
      const all = [words.window(...size).countByValue(), words.countByValueAndWindow(...size),
        ones.reduceByKeyAndWindow(add, ...size), ones.groupByKeyAndWindow(...size).mapValues((v) => v.length)].map((s) => watch(s));
      ssc.start();
      await until(() => all[3].length >= ${expected.length});
      console.log(JSON.stringify(all.map((seen) => seen.slice(0, ${expected.length}))));`);
    expect(error).toBeNull();
    expect(JSON.parse(output)).toEqual(Array(4).fill(expected));
  });
  await fc.assert(property, { seed: 6, numRuns: 5 });
});

describe('batches run as tasks, and state outlives executors before and after a checkpoint', () => {
  const faults = [3, 14].map((beforeJob, executor) => ({
    when: { beforeJob },
    fault: { kind: 'killExecutor', executor },
  }));
  const programs = {
    typescript: () =>
      run(
        `${CHECKPOINT}
        const ones = queue(Array(16).fill([['a', 1], ['b', 2], ['a', 3]]));
        const seen = watch(ones.updateStateByKey((values, total) => values.reduce(add, total ?? 0)));
        ssc.start();
        await until(() => seen.length >= 16);
        console.log(seen[15].flat().join(' '));`,
        { faults },
      ),
    python: () =>
      runPython(
        `${CHECKPOINT}
seen = []
ones = ssc.queueStream([[("a", 1), ("b", 2), ("a", 3)]] * 16)
ones.updateStateByKey(lambda new, old: sum(new) + (old or 0)).foreachRDD(lambda rdd: seen.append(sorted(rdd.collect())))
ssc.start()
while len(seen) < 16:
    done = ssc.awaitTerminationOrTimeout(0.01)
print(*seen[15][0], *seen[15][1])`,
        { faults },
      ),
  };
  test.each(['typescript', 'python'] as const)('in %s', async (language) => {
    const result = await programs[language]();
    expect(result).toMatchObject({ error: null, output: 'a 64 b 32\n' });
    expect(countOf(result, 'executorRemoved')).toBe(2);
    expect(countOf(result, 'rddCheckpointed')).toBeGreaterThan(0);
    expect(countOf(result, 'taskStarted')).toBeGreaterThanOrEqual(16 * 4);
    const rdds = result.events.flatMap((event) => (event.type === 'rddDefined' ? event.rdd : []));
    const lines = new Set(
      rdds.filter(({ operation }) => operation === 'updateStateByKey').map(({ site }) => site?.line),
    );
    expect([...lines]).toEqual([language === 'python' ? 6 : 9]);
    expect(result.events).not.toContainEqual(expect.objectContaining({ type: 'named', name: 'done' }));
  });
});

test('a paused clock cuts a batch only when stepped, and a topic keeps its partitions and offsets', async () => {
  const result = await run(`
    const messages = KafkaUtils.createDirectStream(ssc, {}, ['t']);
    messages.foreachRDD(async (rdd) => console.log(JSON.stringify(
      [await rdd.values().glom().collect(), KafkaUtils.offsetRanges(rdd).map((r) => [r.fromOffset, r.untilOffset])])));
    const send = (...texts) => steer({ kind: 'send', feed: { kind: 'kafka', name: 't' }, messages: texts.map((text) => ({ text })) });
    ssc.start();
    steer({ kind: 'setClock', paused: true, speed: 1 });
    send('a', 'b', 'c');
    await new Promise((resolve) => setTimeout(resolve, 50));
    steer({ kind: 'step' });
    send('d');
    await ssc.stop(true, true);`);
  expect(result.output).toBe('[[["a","c"],["b"]],[[0,2],[0,1]]]\n[[[],["d"]],[[2,2],[1,2]]]\n');
  expect(notices(result)).toEqual([expect.stringMatching(/reach no broker/)]);
});

test('Python reads a topic from its offsets, through its decoders and handler', async () => {
  const feed = { kind: 'kafka', name: 't' };
  const messages = [{ text: '1' }, { text: '2' }, { text: '3' }, { text: '4', key: 'k' }];
  const running = runPython(`from pyspark.streaming.kafka import KafkaUtils, TopicAndPartition
seen = []
KafkaUtils.createDirectStream(
    ssc, ["t"], {}, {TopicAndPartition("t", 0): 1}, lambda key: key, int, lambda m: (m.partition, m.offset, m.key, m.message)
).foreachRDD(lambda rdd: seen.extend(rdd.collect()))
ssc.start()
while not seen:
    ssc.awaitTerminationOrTimeout(0.01)
print(seen)`);
  (await vi.waitUntil(() => currentDriver().stream, { timeout: 100_000 })).obey({ kind: 'send', feed, messages });
  expect(await running).toMatchObject({ error: null, output: "[(0, 1, None, 3), (1, 0, None, 2), (1, 1, b'k', 4)]\n" });
});

test('slice gives past batches', async () => {
  const typescript = await run(`
    const [numbers, times] = [queue([[1], [2], [3], [4]]), []];
    ssc.remember(ms(600_000));
    numbers.foreachRDD((_, time) => times.push(time));
    ssc.start();
    await until(() => times.length >= 4);
    console.log(...(await sc.union(await numbers.slice(times[1], times[2])).collect()));`);
  const python = await runPython(`numbers, times = ssc.queueStream([[1], [2], [3], [4]]), []
ssc.remember(600)
numbers.foreachRDD(lambda time, rdd: times.append(time))
ssc.start()
while len(times) < 4:
    ssc.awaitTerminationOrTimeout(0.01)
print(*sc.union(numbers.slice(times[1], times[2])).collect())`);
  for (const result of [typescript, python]) {
    expect(result).toMatchObject({ error: null, output: '2 3\n' });
  }
});

test('old batches are unpersisted, unless they are to be remembered', async () => {
  const program = (remember: string) => `${remember}
    const seen = watch(queue([[1]]).window(ms(20)));
    ssc.start();
    await until(() => seen.length >= 10);`;
  const forgetful = await run(program(''));
  expect(countOf(forgetful, 'rddPersisted') - countOf(forgetful, 'rddUnpersisted')).toBeLessThanOrEqual(4);
  expect(countOf(await run(program('ssc.remember(ms(600_000));')), 'rddUnpersisted')).toBe(0);
});

test('an output function can stop the context that runs it', async () => {
  const result =
    await run(`queue([[1], [2]]).foreachRDD(async (rdd) => { console.log(await rdd.collect()); await ssc.stop(); });
    ssc.start();
    await ssc.awaitTermination();`);
  expect(result).toMatchObject({ error: null, output: '[ 1 ]\n' });
});

test.each([
  [
    'queue([]).window(ms(25));',
    /window duration \(25 ms\) must be a multiple of the batch interval \(10 ms\).*20 or 30/,
  ],
  ['queue([]).window(ms(20), ms(5));', /slide duration \(5 ms\)/],
  ['queue([]).window(20);', /needs a duration such as Seconds/],
  ['queue([]).window(ms(20), ms(20)).union(queue([]));', /same slide duration/],
  ['queue([]).map((x) => x); ssc.start();', /No output operations registered.*print\(\)/],
  ['queue([]).countByWindow(ms(20), ms(10)).print(); ssc.start();', /checkpoint directory has not been set/],
  ['const s = queue([]); s.print(); ssc.start(); s.count();', /after starting a context/],
  ['queue([[0]]).map((x) => x.a.b).print(); ssc.start(); await ssc.awaitTermination();', /reading 'b'/],
])('%s is explained, with its line', async (code, message) => {
  expect((await run(code)).error).toMatchObject({ message: expect.stringMatching(message), site: { line: 7 } });
});

test('a failed batch is reported while Python sleeps, and raised when it waits', async () => {
  const result = await runPython(`import time
seen = []
ssc.queueStream([[0], [1]]).map(lambda n: 1 // n).foreachRDD(lambda rdd: seen.append(rdd.collect()))
ssc.start()
while not seen:
    time.sleep(0.01)
print(seen[0])
ssc.awaitTermination()`);
  expect(result).toMatchObject({ output: '[1]\n', error: { name: 'ZeroDivisionError', site: { line: 5 } } });
  expect(notices(result)).toEqual([expect.stringContaining('A batch failed')]);
});
