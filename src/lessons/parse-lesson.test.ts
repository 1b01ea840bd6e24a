import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../engine/fuzzing.arbitrary.ts';
import { LessonError } from './lesson-error.ts';
import { languagesOf, LESSON_CHARACTERS } from './lesson.ts';
import { parseLesson } from './parse-lesson.ts';

const SOURCE = readFileSync(new URL('../../e2e/formats/v1/lesson.md', import.meta.url), 'utf8');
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
    choices: [{ text: '4', correct: true }, { correct: false }],
    starter: 'print(5)\n',
    checks: { length: 6 },
    solutionText: [{ text: 'Like this.' }],
  });
  expect(editions.typescript).toMatchObject({ text: { length: 6 }, choices: { length: 3 } });
  expect(editions.typescript?.checks.at(-1)).toEqual({
    label: 'Two partitions',
    rule: { kind: 'rdd', name: 'numbers', measure: 'partitions', operator: '>=', limit: 2 },
  });
  expect(parseLesson(SOURCE.replaceAll('\n', '\r\n'))).toEqual(parseLesson(SOURCE));
});

test('the lesson in the docs is one', () => {
  const docs = readFileSync(new URL('../../docs/teaching.md', import.meta.url), 'utf8');
  expect(languagesOf(parseLesson(/````markdown\n([^]*?)````/.exec(docs)![1]))).toEqual(['python']);
});

test.each([
  ['lesson: 1', 'lesson: 3', 'lesson: 1', 'newer Shuffleboard'],
  ['group:', 'grupo:', 'group: Fixtures', '“grupo” is not a key'],
  ['executors: 3', 'executors: 99', 'executors: 3', 'from 1 to 8'],
  ['addExecutor afterTasks=5', 'addExecutor', 'fault: addExecutor afterTasks=5', 'is not a fault'],
  ['## Hint', '## Answer', '## Hint', 'already a section'],
  ['- [ ] 5', '- [x] 5', '## Predict', 'one right choice'],
  ['```py\n', '```ts\n', '```py', 'already has a typescript program'],
  ['executorsLost =', 'lost =', '- One is lost: `executorsLost = 1`', '“lost” is not a measure'],
  ['`uses cache`', '`alert(1)`', '- Caches: `uses cache`', 'is not a rule'],
  [': `uses cache`', '', '- Caches: `uses cache`', 'a check looks like'],
])('%j changed to %j is refused at its line', (before, after, line, message) => {
  const parse = () => parseLesson(SOURCE.replace(before, after));
  expect(parse).toThrow(`line ${LINES.indexOf(line) + 1}: `);
  expect(parse).toThrow(message);
});

test('a file past the limit is refused', () => {
  expect(() => parseLesson(SOURCE + 'x'.repeat(LESSON_CHARACTERS))).toThrow('100,000 characters');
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
    const source = lines.join('\n');
    try {
      const editions = Object.values(parseLesson(source).editions);
      const canBeTaken = editions.every(({ checks, choices }) => checks.length > 0 && choices.some((c) => c.correct));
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
