// Runs every lesson. For one of them: npx vitest run src/lessons/course -t 'laziness in typescript'
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { runProgram } from '../host/node/run-program.ts';
import type { Language } from '../session/run-request.ts';
import { traceOf } from '../trace/index.ts';
import { COURSE } from './course.ts';
import { judge } from './judge.ts';
import { languagesOf, type Lesson } from './lesson.ts';
import { parseLesson } from './parse-lesson.ts';

// Programs read the sample data and may write files, as in the page.
const [home, folder] = [process.cwd(), mkdtempSync(join(tmpdir(), 'lessons-'))];
symlinkSync(resolve('src/content/data'), join(folder, 'data'));
process.chdir(folder);
afterAll(() => {
  process.chdir(home);
  rmSync(folder, { recursive: true });
});

async function failedChecks(lesson: Lesson, language: Language, part: 'program' | 'starter' | 'solution') {
  const edition = lesson.editions[language]!;
  const path = language === 'python' ? 'main.py' : 'main.ts';
  const { events, output, error } = await runProgram(edition[part], { ...lesson.settings, language, path });
  expect(error, `the ${part}`).toBeNull();
  const verdicts = judge(edition.checks, { trace: traceOf(events), output });
  return verdicts.flatMap(({ passed, found }, at) => (passed ? [] : `${edition.checks[at].label}: ${found ?? output}`));
}

describe('the program runs, the starter fails a check and the solution passes all', () => {
  for (const [id, source] of COURSE) {
    const lesson = parseLesson(source);
    test.each(languagesOf(lesson))(`${id} in %s`, async (language) => {
      const { program, starter } = lesson.editions[language]!;
      if (program !== starter) await failedChecks(lesson, language, 'program');
      expect(await failedChecks(lesson, language, 'starter')).not.toEqual([]);
      expect(await failedChecks(lesson, language, 'solution')).toEqual([]);
    });
  }
});
