// Cuts a student's work into the pieces that run one after another, and says which exercise each is for.
import type { Language } from '../../session/run-request.ts';
import { readHeading } from '../format/headings.ts';
import { nameIn } from '../format/rules.ts';
import type { Exercise, Work } from '../lesson.ts';
import { namesIn, statementsOf } from './code-text.ts';

export interface Piece {
  code: string;
  /** Its number, if it is a cell. */
  cell: number | null;
  /** The exercise's index. Null above the first. */
  exercise: number | null;
}

/** A statement or a cell. A text cell has no code. */
interface Unit {
  code: string;
  heading: number | undefined;
}

/** The index of the last exercise that a Markdown heading or a comment names: both may be `# Exercise 2`. */
function headingIn(text: string, count: number): number | undefined {
  const lines = Array.from(
    text.matchAll(/^(?:#+|\/\/)[-=*#% ]*(.*)/gm),
    ([, rest]) => readHeading(rest.trim())?.number ?? 0,
  );
  const number = lines.findLast((each) => each >= 1 && each <= count);
  return number && number - 1;
}

function ownersByHeading(units: readonly Unit[]): (number | null)[] {
  let owner: number | null = null;
  return units.map(({ heading }) => (owner = heading ?? owner));
}

/** With no headings, an exercise lasts until the last mention of its answer before the next answer's first. */
function ownersByName(units: readonly Unit[], exercises: readonly Exercise[], language: Language): (number | null)[] {
  const mentioned = units.map(({ code }) => namesIn(code, language));
  const mentions = exercises.map(({ checks }) =>
    mentioned.map((names) => checks.some(({ rule }) => names.has(nameIn(rule) ?? ''))),
  );
  const firsts = mentions.map((own) => own.indexOf(true));
  const order = [...exercises.keys()].filter((at) => firsts[at] >= 0).sort((a, b) => firsts[a] - firsts[b]);
  const ends = order.map((at, place) =>
    place + 1 < order.length
      ? mentions[at].lastIndexOf(true, Math.max(firsts[at], firsts[order[place + 1]] - 1))
      : Infinity,
  );
  return units.map((_, at) => order[ends.findIndex((end) => at <= end)] ?? null);
}

function ownersOf(units: readonly Unit[], exercises: readonly Exercise[], language: Language): (number | null)[] {
  if (units.some(({ heading }) => heading !== undefined)) return ownersByHeading(units);
  return exercises.length === 1 ? units.map(() => 0) : ownersByName(units, exercises, language);
}

/** The comments that a statement starts with. */
const commentsAbove = (statement: string): string => /^(\s*(#|\/\/).*)*/.exec(statement)![0];

/** A piece of a script starts with blank lines, so that an error has the line that the student sees. */
export function piecesOf(work: Work, exercises: readonly Exercise[], language: Language): Piece[] {
  const { length } = exercises;
  if (typeof work !== 'string') {
    const units = work.map(({ type, source }) =>
      type === 'code'
        ? { code: source, heading: headingIn(commentsAbove(source), length) }
        : { code: '', heading: headingIn(source, length) },
    );
    const owners = ownersOf(units, exercises, language);
    return units.flatMap(({ code }, at) => (code.trim() ? { code, cell: at + 1, exercise: owners[at] } : []));
  }
  if (length === 1) return [{ code: work, cell: null, exercise: 0 }];
  const units = statementsOf(work, language, (comment) => headingIn(comment, length) !== undefined).map((code) => ({
    code,
    heading: headingIn(commentsAbove(code), length),
  }));
  const pieces: Piece[] = [];
  let lineEnds = '';
  for (const [at, exercise] of ownersOf(units, exercises, language).entries()) {
    if (pieces.at(-1)?.exercise !== exercise) pieces.push({ code: lineEnds, cell: null, exercise });
    pieces.at(-1)!.code += units[at].code;
    lineEnds += units[at].code.replace(/[^\n]/g, '');
  }
  return pieces;
}
