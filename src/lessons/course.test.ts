// Runs every lesson. For one of them: npx vitest run src/lessons/course -t 'laziness'
import { describe, expect, test } from 'vitest';
import type { Language } from '../session/run-request.ts';
import { attempt } from './checking/attempt.ts';
import type { Checker } from './checking/checker.ts';
import { evidenceOf } from './checking/evidence.ts';
import { checkerOf } from './checking/in-thread.ts';
import { judge } from './checking/judge.ts';
import { COURSE } from './course.ts';
import { parseLesson } from './format/parse-lesson.ts';
import { readRule } from './format/rules.ts';
import { languagesOf } from './lesson.ts';

const STATES = "prints [('a', 3), ('b', 1), ('c', 1)]";

/** What the right choice of a lesson's question claims of its program. */
const PREDICTED: Record<string, string | Record<Language, string>> = {
  laziness: 'doubled.records = 1',
  'jobs-stages-tasks': 'tasks = 5',
  partitions: 'mentions [[0, 1], [2, 3, 4], [5, 6], [7, 8, 9]]',
  'map-and-flatmap': 'prints 6',
  'hash-partitioning': 'placed.largestPartition = 6',
  'reduce-or-group': 'recordsShuffled = 4',
  'zero-value': 'prints 310',
  cache: 'prices.computations = 4',
  'skipped-stages': 'tasks = 7',
  closures: 'prints total 0',
  'shared-variables': 'prints seen 8',
  joins: 'shuffles = 2',
  sorting: { typescript: 'jobs = 2', python: 'jobs = 3', scala: 'jobs = 2' },
  repartition: 'wider.partitions = 2',
  skew: {
    typescript: 'byPage.largestPartition = 370',
    python: 'by_page.largestPartition = 370',
    scala: 'byPage.largestPartition = 370',
  },
  'join-strategies': 'recordsShuffled = 10',
  'adaptive-execution': 'mentions BroadcastHashJoin',
  windows: 'prints 1 21 321 4320',
  state: { typescript: STATES, python: STATES, scala: STATES.replaceAll("'", '') },
  'late-data': 'mentions |  0|    5|',
  'output-modes': 'prints |  0|    3| |  0|    4| |  0|    5|',
  failure: 'squares.computations < 8',
  iteration: 'points.computations = 10',
};

/** A second right answer to each exercise, as a change to its solution in TypeScript. */
const OTHER_WAY: Record<string, [string | RegExp, string]> = {
  laziness: ['await squares.take(3)', '(await squares.take(5)).slice(0, 3).join(" ")'],
  'jobs-stages-tasks': [
    /const counts[^]*/,
    'const counts = await sc.parallelize(words, 2).map((w) => w.toLowerCase()).countByValue();',
  ],
  partitions: [
    /const sums[^]*/,
    'const sums = await numbers.mapPartitions((all) => [[...all].reduce((a, b) => a + b)]).collect();',
  ],
  'map-and-flatmap': ['Array(n).fill(name)', 'Array.from({ length: n }, () => name)'],
  'hash-partitioning': ['new HashPartitioner(3)', 'new HashPartitioner(1 + 2)).mapValues((same) => same'],
  'reduce-or-group': ['reduceByKey(', 'foldByKey(0, '],
  'zero-value': ['-Infinity', 'degrees[0]'],
  cache: ['prices.cache()', 'prices.persist()'],
  'skipped-stages': ['reduceByKey(', 'foldByKey(0, '],
  closures: [/const long[^]*/, 'const long = (await words.filter((w) => w.length >= 4).collect()).sort();'],
  'shared-variables': [
    /\s+\.cache\(\);[^]*collect\(\)\);/,
    '; const all = await named.collect(); console.log(all.length, all);',
  ],
  joins: ['mapValues((n) => n * 100)', 'flatMapValues((n) => [100 * n])'],
  sorting: ['scores.top(3)', 'scores.map((n) => -n).takeOrdered(3).then((all) => all.map((n) => -n))'],
  repartition: ['repartition(3)', 'coalesce(3, true)'],
  skew: ['[page, id % 20]', '`${page}-${id % 50}`'],
  failure: ['squares.checkpoint();', 'squares.persist().checkpoint();'],
  pushdown: [/const \[row\][^]*/, "console.log(await sales.where('shop = 7').count());"],
  'partial-aggregation': [
    /spark.sql\([^]*?`\)/,
    "spark.table('readings').groupBy('station').max('reading').toDF('s', 'top')",
  ],
  'join-strategies': [/sales\s+\.join.*/, "shops.hint('broadcast').join(sales, 'shop');"],
  'adaptive-execution': [/(ThresholdInBytes',\s+)'1KB'/, "$1'2KB'"],
  windows: ['sales.window(', 'sales.reduceByWindow((a, b) => a + b, '],
  state: [
    'ones.length ? (total ?? 0) + ones.length : null',
    'ones.length === 0 ? null : ones.reduce((a, b) => a + b, total ?? 0)',
  ],
  'late-data': ['15 minutes', '540 seconds'],
  'output-modes': [/\s+\.withWatermark.*/, ''],
  iteration: ['.cache();', '; points.persist();'],
};

const alone = (work: string) => ({ work, files: new Map() });

async function failures(checker: Checker, work: string): Promise<string[]> {
  const verdicts = (await checker.check(alone(work))).flat();
  return verdicts.flatMap(({ passed, reason = '' }) => (passed ? [] : reason));
}

async function claimFailures({ bench }: Checker, claims: string[]): Promise<string[]> {
  const edition = { ...bench.edition, exercises: [{ ...bench.edition.exercises[0], checks: [] }] };
  const { steps } = await attempt({ ...bench, edition }, alone(edition.program!), 'visible');
  const evidence = evidenceOf(steps[0], 0, bench.lesson.seconds);
  return ['jobs >= 0', ...claims].filter((claim) => !judge(readRule(claim, 1, 3), evidence, null).passed);
}

describe.each([...COURSE])('%s', (id, source) => {
  // The tests' sandboxes take turns, and waiting for one counts as running.
  const lesson = { ...parseLesson(source), seconds: 600 };
  const checkers = Object.fromEntries(languagesOf(lesson).map((language) => [language, checkerOf(lesson, language)]));

  test.each(languagesOf(lesson))(
    'in %s the program does as predicted, the solution passes and the starter does not',
    async (language) => {
      const checker = checkers[language];
      const claims = [PREDICTED[id] ?? []].flat().map((claim) => (typeof claim === 'string' ? claim : claim[language]));
      expect(await claimFailures(checker, claims)).toEqual([]);
      await checker.verifySolution();
      expect(await checker.guessableExercises()).toEqual([]);
      expect(await failures(checker, checker.bench.edition.starter as string)).not.toEqual([]);
    },
  );

  test('another right answer passes', async () => {
    const solution = lesson.editions.typescript!.solution as string;
    const other = solution.replace(...OTHER_WAY[id]);
    expect(other).not.toBe(solution);
    expect(await failures(checkers.typescript, other)).toEqual([]);
  });

  test('an answer with the data written into it fails, though it does all that the solution does', async () => {
    const { solution, hiddenValues } = lesson.editions.typescript!;
    const [name] = hiddenValues.keys();
    const fixed = `const ${name} = 0;\n${(solution as string).replace(new RegExp(`\\b${name}\\b(?!')`, 'g'), 'fixed')}`;
    expect((await failures(checkers.typescript, fixed))[0]).toContain('not on other data');
  });
});
