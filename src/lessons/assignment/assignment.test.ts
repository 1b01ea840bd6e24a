import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { newCell } from '../../notebook/notebook.ts';
import { checkerOf } from '../checking/in-thread.ts';
import type { LessonError } from '../format/lesson-error.ts';
import { parseLesson } from '../format/parse-lesson.ts';
import { isTeachersCopy, type Files, type WorkCell } from '../lesson.ts';
import { studentsCopy, wholeCopy } from './copies.ts';
import { asCells, describeMistake, readDraft, type Draft, type TeachersCopy } from './draft.ts';

const sampleFile = (path: string) => readFileSync(`src/content/assignment${path}`, 'utf8');
const SAMPLE = sampleFile('/assignment.md');
const RELEASED = ['teacher', 'student'].map((name) => readFileSync(`e2e/formats/lessons-v3/${name}.md`, 'utf8'));
const SAMPLE_FILES = new Map(
  ['/shop/sales.csv', '/hidden/shop/sales.csv'].map((path) => [path, new Blob([sampleFile(path)])]),
);

const draftOf = (cells: readonly WorkCell[], files: Files = new Map()): Draft => ({
  name: 'Lab',
  language: 'typescript',
  cells: cells.map(({ type, source }) => newCell(type, source)),
  files,
});
const text = (source: string) => ({ type: 'markdown', source });
const code = (source: string) => ({ type: 'code', source });
const checkerFor = ({ lesson }: Pick<TeachersCopy, 'lesson'>) =>
  checkerOf({ ...lesson, seconds: 600 }, Object.values(lesson.editions)[0].language);

test.each([
  ['a lesson', [{ type: 'raw', source: SAMPLE }]],
  ['a notebook', asCells(SAMPLE)],
])('the sample as %s gives students checks that work, and no secret', async (_, cells) => {
  const copy = await readDraft({ ...draftOf(cells, SAMPLE_FILES), language: 'python' });
  const checker = checkerFor(copy);
  await checker.verifySolution();
  expect(await checker.guessableExercises()).toEqual([]);
  const given = await studentsCopy(copy, [checker]);
  expect(given).not.toMatch(/SOLUTION|lambda|Wuhan|dearest\(40\)|5737/);

  const lesson = parseLesson(given);
  expect([isTeachersCopy(copy.lesson), isTeachersCopy(lesson), lesson.isAssignment]).toEqual([true, false, true]);
  expect(lesson.title).toBe('A week of sales');
  const verdicts = await checkerFor({ lesson }).check({
    work: copy.lesson.editions.python!.solution!,
    files: new Map(),
  });
  expect(verdicts.flat()).toEqual(Array.from({ length: 12 }, () => ({ passed: true })));
});

const NOTEBOOK = [
  text('# Lab 1\n## Data\n![plot](plot.png)\n```typescript\nexample();\n```'),
  code('const size = 3;'),
  text('### Exercise 1: Count\nCount them.\n#### Checks\n- Right: `same total`'),
  text('More words.'),
  text('### Solution 1:'),
  code('const total = await sc.range(0, size).count();'),
  text('## Hidden data\n- `size = 5`'),
];
const BYTES = new Uint8Array([0, 255, 13, 10]);
const FILES = new Map([
  ['/plot.png', new Blob(['x'])],
  ['/a.bin', new Blob([BYTES])],
  ['/hidden/b.txt', new Blob(['```\n'])],
]);

test("a notebook's own headings, images and data reach students, and its solution does not", async () => {
  const copy = await readDraft(draftOf(NOTEBOOK, FILES));
  const { title, isAssignment, files, editions } = parseLesson(await studentsCopy(copy, [checkerFor(copy)]));
  expect([title, isAssignment, [...files.keys()]]).toEqual(['Lab 1', true, ['/a.bin']]);
  expect(new Uint8Array(await files.get('/a.bin')!.arrayBuffer())).toEqual(BYTES);
  expect(editions.typescript?.starter).toEqual([
    text('# Lab 1\n\n### Data\n\n![plot](data:image/png;base64,eA==)\n\n```\nexample();\n```'),
    code('const size = 3;'),
    text('## Exercise 1: Count (1 point)\n\nCount them.\n\nMore words.'),
    code(''),
  ]);
});

test('a copy for practice has all of it', async () => {
  const { hiddenFiles, editions } = parseLesson(await wholeCopy(await readDraft(draftOf(NOTEBOOK, FILES))));
  expect(await hiddenFiles.get('/b.txt')?.text()).toBe('```\n');
  expect(editions.typescript).toMatchObject({ hiddenValues: new Map([['size', '5']]), solution: { length: 4 } });
});

test('a mistake in a notebook is reported by its cell', async () => {
  const draft = draftOf(NOTEBOOK.with(2, text('## Exercise\n## Checks\n- No: `avoids groupbykey`')));
  const error = await readDraft(draft).catch((thrown: LessonError) => thrown);
  expect(describeMistake(error as LessonError, draft)).toMatch(/^cell 3: “groupbykey”/);
});

test('an answer that hidden data does not change is pointed out, and a solution that fails is refused', async () => {
  expect(await checkerFor(await readDraft(draftOf(NOTEBOOK.slice(0, -1)))).guessableExercises()).toEqual([0]);
  const strict = NOTEBOOK.with(3, text('## Hidden checks\n- None: `jobs = 0`'));
  await expect(checkerFor(await readDraft(draftOf(strict))).verifySolution()).rejects.toThrow('fails this check');
});

test('the released files of version 3 open, and their checks hold', async () => {
  const [teachers, students] = RELEASED.map((source) => parseLesson(source));
  await checkerFor({ lesson: teachers }).verifySolution();
  const verdicts = await checkerFor({ lesson: students }).check({
    work: teachers.editions.typescript!.solution!,
    files: new Map(),
  });
  expect(verdicts).toEqual([[{ passed: true }, { passed: true }], [{ passed: true }]]);
});
