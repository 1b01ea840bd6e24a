import { expect, test } from 'vitest';
import { parseLesson } from '../format/parse-lesson.ts';
import { checkerOf } from './in-thread.ts';

/** In the released version 1, whose rules have no solution to go by. */
async function passing(work: string, rules: string[]): Promise<string[]> {
  const checks = rules.map((rule) => `- Check: \`${rule}\``).join('\n');
  const lesson = parseLesson(`---\nlesson: 1\ntitle: Rules\n---\n## Program\n\`\`\`ts\n\`\`\`\n## Checks\n${checks}`);
  const [verdicts] = await checkerOf(lesson, 'typescript').check({ work, files: new Map() });
  return rules.filter((_, at) => verdicts[at].passed);
}

test('rules hold only for what the run did', async () => {
  const code = `const numbers = sc.range(0, 5, 1, 2).map((n) => n);
    const unused = numbers.filter(() => true).cache();
    console.log('total', 420); console.log([['a', 1]]); console.log(await numbers.count());`;
  const hold = ['prints total 420', 'prints [("a", 1)] 5', 'mentions total 42', 'uses map', 'uses count'];
  hold.push('avoids filter', 'jobs = 1', 'jobs <= 1', 'tasks > 1', 'numbers.largestPartition = 3', 'no advice skew');
  const fail = ['prints total 42', 'prints 420', 'uses filter', 'uses cache', 'avoids map', 'jobs < 1', 'tasks >= 3'];
  fail.push('unused.records = 0', 'avoids groupbykey');
  expect(await passing(code, [...hold, ...fail])).toEqual(hold);
});

test('a program that fails passes nothing', async () => {
  expect(await passing(`console.log(1); throw new Error('no');`, ['prints 1', 'jobs = 0'])).toEqual([]);
});
