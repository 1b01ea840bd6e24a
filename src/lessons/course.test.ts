// Runs every lesson. For one of them: npx vitest run src/lessons/course -t 'laziness in typescript'
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { runProgram } from '../host/node/run-program.ts';
import type { Language } from '../session/run-request.ts';
import { traceOf } from '../trace/index.ts';
import { COURSE } from './course.ts';
import { judge, type FinishedRun } from './judge.ts';
import { languagesOf, type Check, type Lesson } from './lesson.ts';
import { parseLesson } from './parse-lesson.ts';
import { readRule } from './rules.ts';

// Programs read the sample data and may write files, as in the page.
const [home, folder] = [process.cwd(), mkdtempSync(join(tmpdir(), 'lessons-'))];
symlinkSync(resolve('src/content/data'), join(folder, 'data'));
process.chdir(folder);
afterAll(() => {
  process.chdir(home);
  rmSync(folder, { recursive: true });
});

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
  failure: 'squares.computations < 8',
  iteration: 'points.computations = 10',
};

async function run(code: string, { settings }: Lesson, language: Language): Promise<FinishedRun> {
  const path = language === 'python' ? 'main.py' : 'main.ts';
  const { events, error } = await runProgram(code, { ...settings, language, path });
  expect(error).toBeNull();
  const printed = events.map((event) =>
    event.type === 'output' && event.stream === 'stdout' && event.executor === null ? event.text : '',
  );
  return { trace: traceOf(events), output: printed.join('') };
}

function failures(checks: Check[], finished: FinishedRun): string[] {
  return judge(checks, finished).flatMap(({ passed, found }, at) =>
    passed ? [] : `${checks[at].label}: ${found ?? finished.output}`,
  );
}

describe('the program does as predicted, the starter fails a check and the solution passes all', () => {
  for (const [id, source] of COURSE) {
    const lesson = parseLesson(source);
    test.each(languagesOf(lesson))(`${id} in %s`, async (language) => {
      const { program, starter, solution, checks } = lesson.editions[language]!;
      const claims = [PREDICTED[id] ?? []].flat().map((claim) => (typeof claim === 'string' ? claim : claim[language]));
      const predicted = claims.map((label) => ({ label, rule: readRule(label, 1) }));

      const shown = await run(program, lesson, language);
      expect(failures(predicted, shown)).toEqual([]);
      expect(failures(checks, starter === program ? shown : await run(starter, lesson, language))).not.toEqual([]);
      expect(failures(checks, await run(solution, lesson, language))).toEqual([]);
    });
  }
});
