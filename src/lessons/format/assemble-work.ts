// Joins the code of a lesson's sections into the one script or notebook that a student works in.
import { lessons as words } from '../../messages/en/lessons.ts';
import type { Language } from '../../session/run-request.ts';
import type { Exercise, Work, WorkCell } from '../lesson.ts';
import { isProgram, markdownOf, type Block } from './blocks.ts';

export interface Plan {
  language: Language;
  title: string;
  text: Block[];
  setup: string | null;
  exercises: Exercise[];
  isAssignment: boolean;
}

/** Checking finds each exercise's code by this heading. */
export function headingOf({ title, points }: Exercise, index: number, isAssignment: boolean): string {
  return words.exerciseHeading(index + 1, title) + (isAssignment ? words.pointsInHeading(points) : '');
}

/** `codes` has each exercise's code. */
export function assembleScript({ language, setup, exercises, isAssignment }: Plan, codes: (string | null)[]): Work {
  const comment = language === 'python' ? '#' : '//';
  const parts = exercises.map((exercise, at) => {
    const heading = exercises.length > 1 ? `${comment} ${headingOf(exercise, at, isAssignment)}\n` : '';
    return heading + (codes[at] ?? '');
  });
  return [setup ?? [], parts].flat().join('\n');
}

const codeCell = (code: string): WorkCell => ({ type: 'code', source: code.trimEnd() });

/** A code block among the prose is a cell of its own. */
function cellsOf(heading: string, blocks: readonly Block[]): WorkCell[] {
  const cells: WorkCell[] = [];
  let start = 0;
  for (let at = 0; at <= blocks.length; at++) {
    if (at < blocks.length && !isProgram(blocks[at])) continue;
    const prose = `${start === 0 ? heading : ''}\n${markdownOf(blocks.slice(start, at))}`.trim();
    if (prose) cells.push({ type: 'markdown', source: prose.replace(/\n{3,}/g, '\n\n') });
    if (at < blocks.length) cells.push(codeCell(blocks[at].text));
    start = at + 1;
  }
  return cells;
}

export function assembleNotebook(
  { title, text, setup, exercises, isAssignment }: Plan,
  codes: (string | null)[],
): Work {
  const parts = exercises.flatMap((exercise, at) => {
    const cells = cellsOf(`## ${headingOf(exercise, at, isAssignment)}`, exercise.text);
    return codes[at] === null && exercise.text.some(isProgram) ? cells : [...cells, codeCell(codes[at] ?? '')];
  });
  return [...cellsOf(`# ${title}`, text), ...(setup ? [codeCell(setup)] : []), ...parts];
}
