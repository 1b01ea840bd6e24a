// A lesson file as its header and its sections, with each exercise's own sections together.
import { lessonErrors as words } from '../../messages/en/lessonErrors.ts';
import { LESSON_CHARACTERS } from '../lesson.ts';
import { readBlocks, type Block } from './blocks.ts';
import { readHeader, type Header } from './header.ts';
import { readHeading, SECTION_NAMES, type Heading, type SectionName } from './headings.ts';
import { LessonError, quote } from './lesson-error.ts';

const OF_AN_EXERCISE = new Set<SectionName>(['Exercise', 'Starter', 'Checks', 'Hidden checks', 'Hint', 'Solution']);
const MOST_EXERCISES = 100;

export interface Section extends Partial<Heading> {
  /** That of its heading, and its last. */
  line: number;
  end: number;
  blocks: Block[];
}

/** `opening` is the text above the first section. */
export type Sections = Map<SectionName | 'opening', Section>;

export interface Outline {
  lines: string[];
  header: Header;
  version: number;
  common: Sections;
  exercises: Sections[];
}

/** Before version 3 there is one exercise, whose sections come in any order. */
function homeOf({ common, exercises, version }: Outline, { name, number }: Heading, line: number): Sections {
  if (!OF_AN_EXERCISE.has(name)) return common;
  if (version < 3 ? exercises.length === 0 : name === 'Exercise') exercises.push(new Map());
  if (exercises.length === 0) throw new LessonError(line, words.beforeExercise(name));
  if (exercises.length > MOST_EXERCISES) throw new LessonError(line, words.tooManyExercises(MOST_EXERCISES));
  if (number !== undefined && number !== exercises.length)
    throw new LessonError(line, words.misnumbered(exercises.length));
  return exercises.at(-1)!;
}

export function readOutline(source: string): Outline {
  if (source.length > LESSON_CHARACTERS) throw new LessonError(1, words.tooLong(LESSON_CHARACTERS));
  const lines = source.split(/\r\n?|\n/);
  const { header, version, end } = readHeader(lines);
  let current: Section = { line: 1, end: lines.length, blocks: [] };
  const outline: Outline = { lines, header, version, common: new Map([['opening', current]]), exercises: [] };
  for (const block of readBlocks(lines, end, version)) {
    if (block.kind !== 'section') {
      current.blocks.push(block);
      continue;
    }
    // An unknown heading is no text: it may be a mistyped Solution, which students would then be sent.
    const heading = readHeading(block.text);
    if (!heading) throw new LessonError(block.line, words.notSection(quote(block.text), SECTION_NAMES.join(', ')));
    const home = homeOf(outline, heading, block.line);
    if (home.has(heading.name)) throw new LessonError(block.line, words.sectionTwice(heading.name));
    current.end = block.line - 1;
    home.set(heading.name, (current = { ...heading, line: block.line, end: lines.length, blocks: [] }));
  }
  return outline;
}

export const sectionsOf = ({ common, exercises }: Outline): Section[] =>
  [common, ...exercises].flatMap((sections) => [...sections.values()]);

/** The file's text with these sections left out. */
export function textWithout(outline: Outline, names: readonly SectionName[]): string {
  const dropped = sectionsOf(outline).filter(({ name }) => name && names.includes(name));
  return outline.lines.filter((_, at) => !dropped.some(({ line, end }) => at >= line - 1 && at < end)).join('\n');
}
