import { expect, test } from 'vitest';
import { Checker } from '../checking/checker.ts';
import type { StartSandbox } from '../checking/watched-run.ts';
import { parseLesson } from '../format/parse-lesson.ts';
import { markAll } from './mark-all.ts';
import { commonestFailures, markExercise, type Mark } from './marks.ts';
import { feedbackFor, marksAsCsv } from './reports.ts';

const lesson = parseLesson(
  '---\nlesson: 3\ntitle: Lab\n---\n## Exercise: Sum (3 points)\n## Checks\n- Right: `prints 6`\n- Lean: `jobs = 0`\n## Exercise: Essay',
);
const edition = lesson.editions.python!;
const { exercises } = edition;

const markOf = (student: string, ...passes: boolean[]): Mark => ({
  student,
  path: 'a.py',
  problem: null,
  exercises: [
    markExercise(
      exercises[0],
      passes.map((passed) => (passed ? { passed } : { passed, reason: 'why' })),
    ),
    markExercise(exercises[1], []),
  ],
});

test('how an answer was reached earns points only if it is right', () => {
  const points = (...passes: boolean[]) => markOf('a', ...passes).exercises.map((mark) => mark.points);
  expect([points(true, true), points(true, false), points(false, true)]).toEqual([
    [3, null],
    [1.5, null],
    [0, null],
  ]);
});

test('the commonest failure comes first', () => {
  const marks = [markOf('a', false, false), markOf('b', true, false), markOf('c', true, false)];
  expect(commonestFailures(marks, 1)).toEqual([{ exercise: 0, label: 'Lean', reason: 'why', students: 2 }]);
});

test("in the CSV a student's text stays text", () => {
  const names = ['张三', '=1+1', ' @a', '-2', 'a "b", c', '007', '202400001111222233', '3-4', '20240001'];
  const [header, ...rows] = marksAsCsv(
    names.map((name) => markOf(name, true, false)),
    exercises,
  )
    .trimEnd()
    .split('\r\n');
  expect(header).toMatch(/^\ufeff"Student","Exercise 1: Sum \(3 points\)"/);
  expect(rows.map((row) => row.replace(',1.5,,1.5,"a.py",', ''))).toEqual(
    ['张三', "'=1+1", "' @a", "'-2", 'a ""b"", c', "'007", "'202400001111222233", "'3-4", '20240001'].map(
      (text) => `"${text}"`,
    ),
  );
});

test('feedback has each check with its reason', () => {
  expect(feedbackFor(markOf('张三', true, false), 'Lab', exercises)).toContain(
    '张三\nTotal: 1.5 / 4\n\nExercise 1: Sum  1.5 / 3\n  ✓ Right\n  ✗ Lean (why)\n\nExercise 2: Essay  for the teacher to mark',
  );
});

test('a hand-in that takes its neighbours down costs them nothing', async () => {
  // Sandboxes that share a process: all die when one meets the word "hog".
  const alive = new Set<() => void>();
  const start: StartSandbox = (_request, _files, { onEvents, onCrash }) => {
    const end = (source: number, text: string) =>
      setTimeout(() => {
        if (text.includes('hog')) for (const crash of new Set(alive)) crash();
        if (!alive.has(onCrash)) return;
        onEvents([
          { type: 'output', time: 0, stream: 'stdout', text: text && '6\n', executor: null, task: null },
          { type: 'sourceEnded', time: 0, source, error: null },
        ]);
      });
    alive.add(onCrash);
    end(0, '');
    return {
      evaluate: ({ id, text }) => void end(id, text),
      isSilent: () => false,
      stop: () => void alive.delete(onCrash),
    };
  };
  const handIns = ['hog', 'fine', 'fine # \uFFFD', 'hog # \uFFFD'].map((word) => ({
    student: word,
    path: word,
    read: async () => ({
      work: `# Exercise 1\n${word}\n# Exercise 2\nmore`,
      files: new Map(),
      language: 'python' as const,
    }),
  }));
  const points: unknown[] = [];
  await markAll([...handIns, { student: 'torn', path: 'torn', read: () => Promise.reject(new Error('Damaged')) }], {
    checkers: { python: new Checker({ lesson, edition, start }) },
    lanes: 2,
    signal: new AbortController().signal,
    report: (index, { mark }) => (points[index] = mark.problem ?? mark.exercises[0].points),
  });
  expect(points).toEqual([0, 3, 3, expect.stringContaining('UTF-8'), 'Damaged']);
});
