// The files that a teacher gives out.
import type { Checker } from '../checking/checker.ts';
import { fenced } from '../format/blocks.ts';
import { writeFile } from '../format/data.ts';
import { readOutline, textWithout } from '../format/outline.ts';
import { withoutRegions } from '../format/regions.ts';
import { LESSON_VERSION, type Files } from '../lesson.ts';
import type { TeachersCopy } from './draft.ts';

/** The sections that are added need today's version. */
const asLatest = (text: string): string => text.replace(/\d+/, `${LESSON_VERSION}`).trimEnd();

async function filesSection(heading: string, files: Files, above: string[] = []): Promise<string[]> {
  const written = await Promise.all([...files].map(([path, content]) => writeFile(path, content)));
  return files.size + above.length > 0 ? [`## ${heading}`, ...above, ...written] : [];
}

async function expectedBlock(checker: Checker): Promise<string> {
  const { exercises, language } = checker.bench.edition;
  const expected = await checker.expected('visible');
  const visible = exercises.map(({ checks }, at) =>
    checks.flatMap(({ isHidden }, place) => (isHidden ? [] : [expected[at]?.[place] ?? null])),
  );
  return fenced(language, JSON.stringify(visible));
}

/**
 * No solution, hidden data or hidden check is in it. For its visible checks it has what the solution gave on the visible
 * data, which earns no marks. `checkers` has one for each language.
 */
export async function studentsCopy({ lesson, text }: TeachersCopy, checkers: readonly Checker[]): Promise<string> {
  const open = textWithout(readOutline(text), ['Solution', 'Hidden checks', 'Hidden data', 'Data', 'Expected']);
  const expected = await Promise.all(checkers.map(expectedBlock));
  return `${[asLatest(withoutRegions(open)), ...(await filesSection('Data', lesson.files)), '## Expected', ...expected].join('\n\n')}\n`;
}

/** All of it, for a lesson that is practice. */
export async function wholeCopy({ lesson, text }: TeachersCopy): Promise<string> {
  const outline = readOutline(text);
  const values = outline.common.get('Hidden data')?.blocks.filter(({ kind }) => kind === 'bullet') ?? [];
  const items = values.map(({ text: item, language }) => `- ${language ? `{${language}} ` : ''}${item}`);
  const data = [
    ...(await filesSection('Data', lesson.files)),
    ...(await filesSection('Hidden data', lesson.hiddenFiles, items)),
  ];
  return `${[asLatest(textWithout(outline, ['Data', 'Hidden data'])), ...data].join('\n\n')}\n`;
}
