// The marks as a spreadsheet, and as feedback for each student.
import { marking as words } from '../../messages/en/marking.ts';
import { headingOf } from '../format/assemble-work.ts';
import type { Exercise } from '../lesson.ts';
import { totalOf, type Mark } from './marks.ts';

/** Without it, Excel reads the file in the computer's own encoding. */
const BYTE_ORDER_MARK = '\ufeff';
const FORMULA = /^[\t\r\n]|^\s*[-=+@＝＋－＠]/;
/** A spreadsheet would drop the zeros of 007, round a long student number, and take 3-4 for a date. */
const NUMBER_LIKE = /^(?![1-9]\d{0,10}$)\d[\d\s.,:/eE+%-]*$/;

function field(value: string | number | null): string {
  if (typeof value !== 'string') return `${value ?? ''}`;
  return `"${FORMULA.test(value) || NUMBER_LIKE.test(value) ? "'" : ''}${value.replaceAll('"', '""')}"`;
}

export function marksAsCsv(marks: readonly Mark[], exercises: readonly Exercise[]): string {
  const headings = exercises.map((exercise, at) => headingOf(exercise, at, true));
  const rows = marks.map(({ student, path, problem, exercises: own }) => [
    student,
    ...exercises.map((_, at) => own[at]?.points ?? null),
    problem === null ? totalOf(own) : null,
    path,
    problem,
  ]);
  const all = [[words.student, ...headings, words.total, words.file, words.problem], ...rows];
  return BYTE_ORDER_MARK + all.map((row) => `${row.map(field).join(',')}\r\n`).join('');
}

export function feedbackFor(
  { student, problem, exercises: own }: Mark,
  title: string,
  exercises: readonly Exercise[],
): string {
  const parts = own.map(({ points, checks, verdicts }, at) => {
    const lines = checks.map(({ label }, place) => {
      const { passed, reason } = verdicts[place];
      return `  ${passed ? '✓' : '✗'} ${label}${reason ? ` (${reason})` : ''}`;
    });
    const score = points === null ? words.byHand : words.outOf(points, exercises[at].points);
    return [`${headingOf(exercises[at], at, false)}  ${score}`, ...lines].join('\n');
  });
  const summary = problem ?? words.totalLine(totalOf(own), totalOf(exercises));
  return `${[`${title}\n${student}\n${summary}`, ...parts, words.feedbackNote].join('\n\n')}\n`;
}
