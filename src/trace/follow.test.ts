import { expect, test } from 'vitest';
import { runProgram } from '../host/node/run-program.ts';
import { followRecord } from './follow.ts';
import { LATEST } from './model/moment.ts';
import { RecordLineage } from './record-lineage.ts';
import { traceOf } from './trace.ts';

/** Follows the first record of a named RDD that has this text. */
async function follow(code: string, name: string, text: string) {
  const [application] = traceOf((await runProgram(code)).events).applications;
  const named = (own: string) => [...application.rdds.values()].find((rdd) => rdd.name === own)!;
  const visit = [...named(name).visits.values()].flat().find(({ records }) => records.includes(text))!;
  const following = followRecord(
    application,
    { rdd: visit.rdd, partition: visit.partition, index: visit.records.indexOf(text) },
    LATEST,
  )!;
  const lineage = new RecordLineage(application, LATEST);
  const litIn = (own: string) =>
    following.records
      .get(named(own).id)
      ?.map((record) => lineage.textOf(record))
      .sort();
  return { story: following.story.join(' '), limits: following.limits.join(' '), litIn };
}

const WORD_COUNT = `const lines = sc.parallelize(['to be or', 'not to be', 'to see or'], 3);
const words = lines.flatMap((line) => line.split(' ')).cache();
await words.count();
const counts = words.map((word) => [word, 1]).reduceByKey((a, b) => a + b, 2);
await counts.collect();`;

test('back through a shuffle, a combine, a cache hit and a flatMap', async () => {
  const { story, limits, litIn } = await follow(WORD_COUNT, 'counts', `['be', 2]`);
  expect(litIn('words')).toEqual([`'be'`, `'be'`]);
  expect(litIn('lines')).toEqual([`'not to be'`, `'to be or'`]);
  expect(story).toContain(`hash('be') % 2 = 3139 % 2 = 1`);
  expect(limits).toBe('');
});

test('forward to what a record became', async () => {
  const { litIn } = await follow(WORD_COUNT, 'lines', `'to see or'`);
  expect(litIn('counts')).toEqual([`['or', 2]`, `['see', 1]`, `['to', 3]`]);
});

test('a joined record has a parent on each side', async () => {
  const code = `const left = sc.parallelize([[1, 'a'], [2, 'b']]);
const right = sc.parallelize([[1, 'x'], [2, 'y']]);
const both = left.join(right);
await both.collect();`;
  const { litIn } = await follow(code, 'both', `[2, ['b', 'y']]`);
  expect([litIn('left'), litIn('right')]).toEqual([[`[2, 'b']`], [`[2, 'y']`]]);
});

test('a sort gives its range, and a filter says that it dropped the record', async () => {
  const code = `const numbers = sc.parallelize([5, 3, 8, 1, 9]);
const odd = numbers.filter((n) => n % 2);
const sorted = odd.sortBy((n) => n);
await sorted.collect();`;
  expect((await follow(code, 'sorted', '9')).story).toMatch(
    /The key 9 is above \d, so the shuffle sends it to partition 1/,
  );
  expect((await follow(code, 'numbers', '8')).story).toContain('filter made nothing from it');
});

test('says where a sample or a whole-partition function limits the answer', async () => {
  const big = `const sums = sc.range(0, 1000).map((n) => [0, n]).reduceByKey((a, b) => a + b);\nawait sums.count();`;
  expect((await follow(big, 'sums', '[0, 499500]')).limits).toMatch(/only \d+ of the 500 records/);
  const whole = `const sizes = sc.range(0, 4).mapPartitions((ns) => [[...ns].length]);\nawait sizes.count();`;
  expect((await follow(whole, 'sizes', '2')).limits).toContain('mapPartitions sees a whole partition');
});
