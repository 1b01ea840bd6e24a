import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runProgram } from '../host/node/run-program.ts';
import type { RunRequest } from '../session/run-request.ts';

const root = mkdtempSync(join(tmpdir(), 'recovery-'));
afterAll(() => rmSync(root, { recursive: true }));

// Each prints its state and its two windows at every batch, for the words of a queue, and stops when that is used up.
const PROGRAMS = {
  typescript: (
    folder: string,
    words: string,
  ) => `import { StreamingContext, Milliseconds as ms } from 'shuffleboard/streaming';
    const lines = [];
    const ssc = StreamingContext.getOrCreate('${folder}', () => {
      const made = new StreamingContext(sc, ms(20));
      made.checkpoint('${folder}');
      const ones = made.queueStream([...'${words}'].map((word) => sc.parallelize([[word, 1]], 2)));
      const state = ones.updateStateByKey((more, total) => (total ?? 0) + more.length);
      const reduced = ones.reduceByKeyAndWindow((a, b) => a + b, (a, b) => a - b, ms(100), ms(20));
      made.union([state, reduced.mapValues((n) => 10 * n), ones.window(ms(60)).mapValues(() => 100)]).reduceByKey((a, b) => a + b)
        .foreachRDD(async (rdd) => lines.push((await rdd.collect()).sort().flat().join('')));
      return made;
    });
    ssc.start();
    while (lines.length < ${words.length}) await ssc.awaitTerminationOrTimeout(1);
    await ssc.stop();
    console.log(lines.join(' '));`,
  python: (folder: string, words: string) => `from pyspark.streaming import StreamingContext
lines = []
def create():
    made = StreamingContext(sc, 0.02)
    ones = made.queueStream([[(word, 1)] for word in '${words}'])
    state = ones.updateStateByKey(lambda more, total: (total or 0) + len(more))
    reduced = ones.reduceByKeyAndWindow(lambda a, b: a + b, lambda a, b: a - b, 0.1, 0.02)
    both = made.union(state, reduced.mapValues(lambda n: 10 * n), ones.window(0.06).mapValues(lambda _: 100))
    both.reduceByKey(lambda a, b: a + b).foreachRDD(lambda rdd: lines.append(''.join(f'{k}{n}' for k, n in sorted(rdd.collect()))))
    return made
ssc = StreamingContext.getOrCreate('${folder}', create)
ssc.start()
while len(lines) < ${words.length}:
    ssc.awaitTerminationOrTimeout(0.001)
ssc.stop()
print(*lines)`,
};
type Language = keyof typeof PROGRAMS;

async function printed(code: string, language: RunRequest['language'] = 'typescript'): Promise<string> {
  const { output, error } = await runProgram(code, { language, path: `main.${language === 'python' ? 'py' : 'ts'}` });
  return error?.message ?? output.trimEnd();
}

/** What the programs print for these batches, of which a space is an empty one. */
function byHand(words: string): string[] {
  return [...words].map((_, at) => {
    const count = (word: string, last: number) =>
      words.slice(Math.max(0, at + 1 - last), at + 1).split(word).length - 1;
    const seen = [...new Set(words.slice(0, at + 1).replaceAll(' ', ''))].sort();
    return seen.map((word) => word + (count(word, Infinity) + 10 * count(word, 5) + 100 * count(word, 3))).join('');
  });
}

const lastBatchIn = (folder: string): number => JSON.parse(readFileSync(join(folder, 'stream/metadata'), 'utf8')).batch;

test.each(['typescript', 'python'] as Language[])(
  'in %s, state and windows go on after restarts',
  { timeout: 120_000 },
  async (language) => {
    const folder = mkdtempSync(join(root, 'run-'));
    let past = '';
    for (const words of ['abaab', 'ca', 'bcabba']) {
      const lines = (await printed(PROGRAMS[language](folder, words), language)).split(' ');
      const all = (past + words).padEnd(past.length + lines.length);
      expect(lines).toEqual(byHand(all).slice(past.length));
      past = all.slice(0, lastBatchIn(folder));
      expect(past).toBe(all);
    }
    expect(readdirSync(join(folder, 'stream')).length).toBeLessThanOrEqual(21);
  },
);

test.each(['typescript', 'python'] as Language[])(
  'a checkpoint of version 1 resumes in %s, and in no other language',
  { timeout: 120_000 },
  async (language) => {
    const folder = mkdtempSync(join(root, 'released-'));
    cpSync(`e2e/formats/dstream-checkpoint-v1/${language}`, folder, { recursive: true });
    const [past, other] = [
      'abaab'.padEnd(lastBatchIn(folder)),
      language === 'python' ? 'typescript' : 'python',
    ] as const;
    expect(await printed(PROGRAMS[other](folder, 'c'), other)).toMatch(/is of a stream with .* but this one has/);
    expect((await printed(PROGRAMS[language](folder, 'c'), language)).split(' ')[0]).toBe(byHand(`${past}c`).at(-1));
  },
);

test('a folder gives the files that came between two runs, and none twice', async () => {
  const folder = mkdtempSync(join(root, 'files-'));
  mkdirSync(join(folder, 'in'));
  const program = (
    first: string,
    wanted: number,
  ) => `import { StreamingContext, Milliseconds } from 'shuffleboard/streaming';
    const ssc = StreamingContext.getOrCreate('${folder}/saved', () => new StreamingContext(sc, Milliseconds(50)));
    ssc.checkpoint('${folder}/saved');
    let seen = [];
    ssc.textFileStream('${folder}/in').map((line) => [line, 1]).updateStateByKey((more, total) => (total ?? 0) + more.length)
      .foreachRDD(async (rdd) => (seen = await rdd.collect()));
    ssc.start();
    ${first}
    while (seen.length < ${wanted}) await ssc.awaitTerminationOrTimeout(5);
    await ssc.stop();
    console.log(seen.sort().join(' '));`;
  Object.assign(globalThis, { put: (line: string) => writeFileSync(join(folder, 'in', line), line) });
  expect(await printed(program("put('a');", 1))).toBe('a,1');
  writeFileSync(join(folder, 'in/b'), 'b');
  expect(await printed(program("put('c');", 3))).toBe('a,1 b,1 c,1');
}, 120_000);

test('a StreamingContext runs beside a streaming query, and not beside another', async () => {
  const output = await printed(`import { StreamingContext, Milliseconds } from 'shuffleboard/streaming';
    const query = await spark.readStream.format('rate').load().writeStream.format('noop').start();
    const [first, second] = [0, 1].map(() => new StreamingContext(sc, Milliseconds(20)));
    for (const ssc of [first, second]) ssc.queueStream([]).foreachRDD(() => {});
    const attempt = () => { try { second.start(); } catch (error) { console.log(error.message); } };
    first.start();
    attempt();
    const stopping = first.stop(false);
    attempt();
    await stopping;
    attempt();
    console.log(second.getState(), query.isActive);`);
  expect(output.split('\n')).toEqual([
    expect.stringContaining('getActive'),
    expect.stringContaining('Await its stop'),
    'ACTIVE true',
  ]);
}, 120_000);
