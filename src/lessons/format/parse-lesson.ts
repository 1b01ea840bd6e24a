import type { Language } from '../../session/run-request.ts';
import type { Lesson } from '../lesson.ts';
import { isProgram } from './blocks.ts';
import { readFiles } from './data.ts';
import { readEdition } from './edition.ts';
import type { SectionName } from './headings.ts';
import { readOutline, sectionsOf, type Outline } from './outline.ts';
import { checkRegions } from './regions.ts';
import { translated } from './translation.ts';

const WITH_PROGRAMS: (SectionName | undefined)[] = ['Expected', 'Program', 'Setup', 'Starter', 'Solution'];

/** Those of the first section that has programs, or else of any code in its text. With no code at all, Python. */
function languagesIn(outline: Outline): Set<Language> {
  const sections = sectionsOf(outline).filter(({ blocks }) => blocks.some(isProgram));
  const first = WITH_PROGRAMS.flatMap((wanted) => sections.filter(({ name }) => name === wanted)).at(0);
  const blocks = (first ? [first] : sections).flatMap((section) => section.blocks).filter(isProgram);
  return new Set(blocks.length > 0 ? blocks.map(({ language }) => language!) : ['python']);
}

/** Reads the format that docs/lesson-format.md describes, in the words of `translation` if there is one. Throws only a `LessonError`. */
export function parseLesson(source: string, translation?: string): Lesson {
  const original = readOutline(source);
  const outline = translation === undefined ? original : translated(original, readOutline(translation));
  if (outline.version >= 3) {
    for (const { kind, text, line } of sectionsOf(original).flatMap(({ blocks }) => blocks)) {
      checkRegions(text, kind === 'code' ? line + 1 : line);
    }
  }
  const isAssignment =
    outline.common.has('Expected') ||
    outline.exercises.some((sections) => sections.get('Exercise')?.points !== undefined);
  const editions = [...languagesIn(outline)].map((language) => [
    language,
    readEdition(outline, language, isAssignment),
  ]);
  return {
    ...outline.header,
    isAssignment,
    files: readFiles(outline.common.get('Data')),
    hiddenFiles: readFiles(outline.common.get('Hidden data')),
    editions: Object.fromEntries(editions),
  };
}
