import { describe, expect, test } from 'vitest';
import type { Language } from '../../session/run-request.ts';
import { fenced } from '../format/blocks.ts';
import { parseLesson } from '../format/parse-lesson.ts';
import type { Work } from '../lesson.ts';
import { checkerOf } from './in-thread.ts';

/** The set-up, then the solutions of an RDD, a function, a DataFrame and something printed. */
const CODE: Record<Language, string[]> = {
  python: [
    'least = 1\npairs = sc.textFile("in.txt").map(lambda l: (l[0], float(l[2:]))).filter(lambda p: p[1] >= least)',
    'sums = pairs.reduceByKey(lambda a, b: a + b)',
    'def best(n):\n    return pairs.values().top(n)',
    'means = pairs.toDF(["k", "v"]).groupBy("k").avg("v")',
    'print("count", pairs.count())',
  ],
  typescript: [
    "const least = 1;\nconst pairs = sc.textFile('in.txt').map((l) => [l[0], Number(l.slice(2))]).filter((p) => p[1] >= least);",
    'const sums = pairs.reduceByKey((a, b) => a + b);',
    'const best = (n) => pairs.values().top(n);',
    "const means = spark.read.schema('k string, v double').csv('in.txt').where(`v >= ${least}`).groupBy('k').avg('v');",
    "console.log('count', await pairs.count());",
  ],
  scala: [
    'val least = 1\nval pairs = sc.textFile("in.txt").map(l => (l.take(1), l.drop(2).toDouble)).filter(_._2 >= least)',
    'val sums = pairs.reduceByKey(_ + _)',
    'def best(n: Int) = pairs.values.top(n)',
    'val means = pairs.toDF("k", "v").groupBy("k").avg("v")',
    'println(s"count ${pairs.count()}")',
  ],
};
const RULES = [
  ['same sums', 'shuffles = 1', 'avoids groupByKey'],
  ['same best(2)', 'shuffles = 0'],
  ['same means, to 2 decimals', 'shuffles = 1'],
  ['same output', 'no advice driverVariable', 'jobs = 1'],
];

const blocks = (at: number) =>
  Object.entries(CODE)
    .map(([language, codes]) => fenced(language, codes[at]))
    .join('\n');
const exercises = RULES.map(
  (rules, at) =>
    `## Exercise\n## Solution\n${blocks(at + 1)}\n## Checks\n${rules.map((rule) => `- It: \`${rule}\``).join('\n')}`,
);
const file = (text: string) => `### in.txt\n${fenced('text', text)}`;
const LESSON = parseLesson(
  [
    '---\nlesson: 3\ntitle: Kinds\nseconds: 600\n---',
    `## Setup\n${blocks(0)}`,
    ...exercises,
    `## Data\n${file('a,1\nb,2\na,4\na,2')}`,
    `## Hidden data\n- \`least = 3\`\n${file('c,7\nd,2\nc,3\nd,9\nc,3')}`,
  ].join('\n'),
);
const checkers = {
  python: checkerOf(LESSON, 'python'),
  typescript: checkerOf(LESSON, 'typescript'),
  scala: checkerOf(LESSON, 'scala'),
};

/** For each exercise, the reason of its first check that fails. */
async function reasons(language: Language, work: Work): Promise<(string | undefined)[]> {
  const { verdicts } = await checkers[language].examine(
    { work, files: new Map([['/in.txt', new Blob(['z,9'])]]) },
    'hidden',
  );
  return verdicts.map((own) => own.find(({ passed }) => !passed)?.reason);
}

const RIGHT = [undefined, undefined, undefined, undefined];

function scriptWith(language: Language, changes: Record<number, string>): string {
  const comment = language === 'python' ? '#' : '//';
  return CODE[language]
    .map((code, at) => `${at > 0 ? `${comment} Exercise ${at}\n` : ''}${changes[at] ?? code}`)
    .join('\n');
}

describe.each(['python', 'typescript', 'scala'] as const)('in %s', (language) => {
  test('the solution gives the same answers on the hidden data', async () => {
    const [sums, best, means, printed] = (await checkers[language].expected('hidden')).map(([first]) => first?.value);
    expect(sums).toEqual({ unordered: expect.toSatisfy((pairs: string[][]) => `${pairs.toSorted()}` === 'c,13,d,9') });
    expect(best).toEqual([9, 7]);
    expect(means).toEqual({ unordered: expect.arrayContaining([['d', 9]]) });
    expect(printed).toBe('count 4\n');
  });

  test('a notebook that shows its DataFrame and stops Spark is right', async () => {
    const shown = `${CODE[language][3]}\n${language === 'typescript' ? 'await ' : ''}means.show()\nspark.stop()`;
    const cells = CODE[language].with(3, shown).flatMap((source, at) => [
      { type: 'markdown', source: at > 0 ? `## 练习 ${at}：题` : 'Text' },
      { type: 'code', source },
    ]);
    expect(await reasons(language, cells)).toEqual(RIGHT);
  });
});

test('other right ways pass', async () => {
  const work = scriptWith('python', {
    1: 'sums = pairs.foldByKey(0, lambda a, b: a + b).collectAsMap()\nprint(sums)',
    2: 'def best(n):\n\n# the highest\n    return tuple(pairs.values().takeOrdered(n, lambda v: -v))\nprint(best(1))',
    3: 'from pyspark.sql import functions as F\nmeans = (pairs.toDF()\n.groupBy("_1").agg(F.round(F.mean("_2"), 2)).collect())',
    4: 'print("count:", len(pairs.collect()))',
  });
  expect(await reasons('python', work)).toEqual(RIGHT);
});

test('a script with no headings is cut by the names of its answers', async () => {
  const work = CODE.typescript.slice(0, 4).with(1, `${CODE.typescript[1]}\nawait sums.count();`).join('\n');
  expect((await reasons('typescript', work)).slice(0, 3)).toEqual(RIGHT.slice(0, 3));
});

test('each mistake has its reason, and an error costs only its own exercise', async () => {
  const work = scriptWith('typescript', {
    1: 'const sums = pairs.groupByKey().mapValues((all) => all.reduce((a, b) => a + b));',
    2: 'throw new Error("no");',
    3: "const means = [['c', 4.3], ['d', 9]];",
    4: "console.log('count', 3);",
  });
  expect(await reasons('typescript', work)).toEqual([
    'a job used groupByKey',
    'Error: no, on line 6',
    'found ["c", 4.3], expected ["c", 4.33333333]',
    'printed “count 3”, expected “count 4”',
  ]);
});

test.each([
  ['python', 'import sys\nif __name__ == "__main__":  # start', ''],
  ['scala', 'package lab\nobject Lab {\n  def main(args: Array[String]): Unit = {', '  }\n}'],
  ['scala', 'object Lab extends App {', '}'],
] as const)('a %s program may have it all inside %j', async (language, start, end) => {
  const body = `${scriptWith(language, {})}\nsc.stop()`.replace(/^/gm, '    ');
  expect(await reasons(language, `${start}\n${body}\n${end}`)).toEqual(RIGHT);
});

test("advice is about the exercise's own code", async () => {
  const work = scriptWith('typescript', { 4: "let n = 4;\nawait pairs.foreach(() => n++);\nconsole.log('count', n);" });
  expect(await reasons('typescript', work)).toEqual([...RIGHT.slice(1), expect.stringContaining('its own copy of n')]);
});

test('a bracket that is left open costs only its own exercise', async () => {
  const [first, ...others] = await reasons('typescript', scriptWith('typescript', { 1: 'const sums = f(1,' }));
  expect([first, others]).toEqual([expect.stringContaining('Error'), RIGHT.slice(1)]);
});

test('work that has dropped the variable is told so', async () => {
  const work = scriptWith('typescript', { 0: CODE.typescript[0].replace('= 1', '= Math.abs(1)') });
  expect((await reasons('typescript', work))[0]).toContain('keep the line that sets least');
});
