import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../../engine/fuzzing.arbitrary.ts';
import * as operations from '../../rdd/api/operations.ts';
import { LessonError } from './lesson-error.ts';
import { languagesOf, LESSON_CHARACTERS } from '../lesson.ts';
import { OPERATIONS } from './operations.ts';
import { parseLesson } from './parse-lesson.ts';

const SOURCE = readFileSync(new URL('../../../e2e/formats/v1/lesson.md', import.meta.url), 'utf8');
const LINES = SOURCE.split('\n');

test('a file of version 1 is read whole, and each language gets its own edition', () => {
  const { title, settings, editions } = parseLesson(SOURCE);
  expect(title).toBe('Lab 2: “größe” 山');
  expect(settings).toEqual({
    executors: 3,
    conf: { 'spark.own': 'a=b' },
    faults: [
      { when: { beforeJob: 0 }, fault: { kind: 'killExecutor', executor: 2 } },
      { when: { afterTasks: 5 }, fault: { kind: 'addExecutor' } },
    ],
  });
  expect(editions.python).toMatchObject({
    text: ['paragraph', 'paragraph', 'heading', 'bullet', 'bullet', 'numbered', 'code'].map((kind) => ({ kind })),
    program: 'print(sc.range(0, 4).count())\n',
    question: { choices: [{ text: '4', correct: true }, { correct: false }] },
    starter: 'print(5)\n',
    exercises: [{ checks: { length: 6 }, solutionText: [{ text: 'Like this.' }] }],
  });
  expect(editions.typescript).toMatchObject({ text: { length: 6 }, question: { choices: { length: 3 } } });
  expect(editions.typescript?.exercises[0].checks.at(-1)).toMatchObject({
    label: 'Two partitions',
    rule: { kind: 'rdd', name: 'numbers', measure: 'partitions', operator: '>=', limit: 2 },
  });
  expect(parseLesson(SOURCE.replaceAll('\n', '\r\n'))).toEqual(parseLesson(SOURCE));
});

test('the lesson in the docs is one', () => {
  const docs = readFileSync(new URL('../../../docs/lesson-format.md', import.meta.url), 'utf8');
  expect(languagesOf(parseLesson(/````markdown\n([^]*?)````/.exec(docs)![1]))).toEqual(['python']);
});

test.each([
  ['lesson: 1', 'lesson: 4', 'lesson: 1', 'newer Shuffleboard'],
  ['group:', 'grupo:', 'group: Fixtures', '“grupo” is not a key'],
  ['executors: 3', 'executors: 99', 'executors: 3', 'from 1 to 8'],
  ['addExecutor afterTasks=5', 'addExecutor', 'fault: addExecutor afterTasks=5', 'is not a fault'],
  ['## Hint', '## Answer', '## Hint', 'already a section'],
  ['- [ ] 5', '- [x] 5', '## Predict', 'one right choice'],
  ['```py\n', '```ts\n', '```py', 'already has a typescript program'],
  ['executorsLost =', 'lost =', '- One is lost: `executorsLost = 1`', '“lost” is not a name'],
  ['`uses cache`', '`alert(1)`', '- Caches: `uses cache`', 'is not a rule'],
  [': `uses cache`', '', '- Caches: `uses cache`', 'a check looks like'],
])('%j changed to %j is refused at its line', (before, after, line, message) => {
  const parse = () => parseLesson(SOURCE.replace(before, after));
  expect(parse).toThrow(`line ${LINES.indexOf(line) + 1}: `);
  expect(parse).toThrow(message);
});

test('a file past the limit is refused', () => {
  expect(() => parseLesson(SOURCE + 'x'.repeat(LESSON_CHARACTERS))).toThrow('20,000,000 characters');
});

test('a damaged file gives a lesson that can be taken, or an error at one of its lines', () => {
  const piece = fc.oneof(
    fc.constantFrom(...LINES),
    fc.string({ unit: 'binary' }),
    fc.constantFrom('`', '{python}', ''),
  );
  const edit = fc.tuple(fc.nat(LINES.length), fc.nat(2), fc.nat(30), piece);
  const isSound = (edits: [number, number, number, string][]) => {
    const lines = [...LINES];
    for (const [at, dropped, column, text] of edits) {
      lines.splice(at, dropped, (column < 20 ? (lines[at] ?? '').slice(0, column) : '') + text);
    }
    const source = lines.join('\n').replace('lesson: 1', `lesson: ${edits.length % 2 ? 1 : 3}`);
    try {
      const editions = Object.values(parseLesson(source).editions);
      const canBeTaken = editions.every(({ question }) => question?.choices.some((c) => c.correct) ?? true);
      return editions.length > 0 && canBeTaken;
    } catch (error) {
      return error instanceof LessonError && error.line >= 1 && error.line <= source.split(/[\r\n]/).length;
    }
  };
  expect(fc.check(fc.property(fc.array(edit, { maxLength: 4 }), isSound), fuzzing(2000)).counterexample).toBeNull();
});

test('version 2 has Scala, and in version 1 a mark for it means nothing', () => {
  const released = readFileSync('e2e/formats/lessons-v2/lesson.md', 'utf8');
  expect(parseLesson(released).editions.scala?.program).toContain('val doubled');
  expect(() => parseLesson(released.replace('lesson: 2', 'lesson: 1'))).toThrow('holds only');
});

const lessonOf = (body: string) => parseLesson(`---\nlesson：3\ntitle：第一次作业\n---\n${body}`);
const SOLVED = '## Exercise\n## Solution\n```python\nsize = 3\ncounts = sc.range(size)\n```\n';

test('version 3 needs no section, and takes full-width colons and Chinese headings', () => {
  expect(lessonOf('Only text.')).toMatchObject({
    title: '第一次作业',
    isAssignment: false,
    editions: { python: { exercises: [] } },
  });
  const { exercises } = lessonOf('## 练习 1：词频（2.5 分）\n## 检查\n- 一次：`shuffles = 1`\n## 练习').editions
    .python!;
  expect(exercises).toMatchObject([{ title: '词频', points: 2.5, checks: [{ label: '一次' }] }, { points: 1 }]);
});

test.each([
  [`${SOLVED}## Checks\n- No: \`avoids groupbykey\``, 'Write “groupByKey”'],
  [`${SOLVED}## Checks\n- No: \`uses magic\``, '“magic” is not a name'],
  [`${SOLVED}## Checks\n- Same: \`same count\``, 'nothing called “count”'],
  [`${SOLVED}## Checks\n- Small: \`count.records < 3\``, 'nothing called “count”'],
  [`${SOLVED}## Checks\n- Same: \`same counts, sorted\``, 'is not an answer'],
  [`${SOLVED}## Hidden data\n- \`sise = 4\``, 'no line that sets sise'],
  [`${SOLVED}## Hidden data\n- \`size = len(x)\``, 'every language'],
  [`${SOLVED}## Data\n### ../up\n\`\`\`\nx\n\`\`\``, 'a file is a heading'],
  ['## Exercise\n## Checks\n- Same: `same output`', 'has none'],
  ['## Exercise\n## Soluton', 'is not a section'],
  ['## Checks', 'belongs under'],
  ['## Exercise 2', 'this is exercise 1'],
  ['## Exercise\n## Starter\n```python\n# BEGIN SOLUTION\nx = 1\n```', 'come as a pair'],
  ['## Exercise\n## Starter\n```python\nx = 1 # BEGIN SOLUTION\n# END SOLUTION\n```', 'come as a pair'],
])('%j is refused', (body, message) => {
  expect(() => lessonOf(body)).toThrow(message);
});

test('the operations that rules know are those of an RDD', () => {
  const notOperations = ['aggregateAs', 'applying'];
  expect(Object.keys(operations).filter((name) => !OPERATIONS.includes(name))).toEqual(notOperations);
});

test('a translation gives the prose, and the original all else', () => {
  const original = `---\nlesson: 3\ntitle: Sizes\n---\nRead.\n${SOLVED}## Checks\n- Right: \`same counts\``;
  const { title, editions } = parseLesson(
    original,
    '---\nlesson: 3\ntitle: 大小\n---\n读。\n## 练习\n做。\n## 解答\n这样。\n## 检查\n- 正确',
  );
  expect(title).toBe('大小');
  expect(editions.python).toMatchObject({
    text: [{ text: '读。' }],
    solution: parseLesson(original).editions.python!.solution,
    exercises: [{ solutionText: [{ text: '这样。' }], checks: [{ label: '正确', rule: { expression: 'counts' } }] }],
  });
});
