// A teacher's notebook as the text of a lesson.
import { bitmapTypeOf, textOf } from '../../notebook/bundle.ts';
import { isCode, sourceOf, type Cell } from '../../notebook/notebook.ts';
import type { Language } from '../../session/run-request.ts';
import { fenced } from '../format/blocks.ts';
import { readHeading, type SectionName } from '../format/headings.ts';
import { LESSON_VERSION } from '../lesson.ts';

/** Such words as Data and Answer head the text of many notebooks, so there they name no section. */
const SECTIONS: (SectionName | undefined)[] = [
  'Exercise',
  'Checks',
  'Hidden checks',
  'Hint',
  'Solution',
  'Hidden data',
];
/** However it is put, since what follows must not reach students. */
const SOLUTION = /^((model|sample|reference) )?solutions?\b|^(参考)?解答|^(参考|标准)答案/i;
const HEADER = /^(---\s+lesson *[:：][^]*?\n)---[^\n]*/;
const TITLE = /^# +(.+)/;
const FENCED_OR_HEADING = /^(`{3,})[^`\n]*(\n[^]*?\n\1)$|^#{1,6} +(.*)/gm;

export interface Passage {
  text: string;
  /** The number of the cell that it comes from. */
  cell: number;
}

function withAttachments({ json: { attachments = {} } }: Cell, text: string): string {
  return Object.entries(attachments).reduce((changed, [name, bundle]) => {
    const type = bitmapTypeOf(bundle);
    return type
      ? changed.replaceAll(`attachment:${name}`, `data:${type};base64,${textOf(bundle[type]).replace(/\s/g, '')}`)
      : changed;
  }, text);
}

/** Only sections keep a `##`, and a code block in a text cell loses its language, so that it stays text. */
function withSections(text: string): string[] {
  const CUT = '\0';
  const marked = text.replace(FENCED_OR_HEADING, (_, fence?: string, block?: string, heading?: string) => {
    if (heading === undefined) return `${fence}${block}`;
    if (SOLUTION.test(heading)) return `${CUT}## Solution`;
    return SECTIONS.includes(readHeading(heading.trim())?.name) ? `${CUT}## ${heading}` : `### ${heading}`;
  });
  return marked.split(CUT);
}

/** The first cell may start with a header. Otherwise its first heading, or the notebook's name, is the title. */
function splitHeader(first: string, name: string): [header: string, rest: string] {
  const [whole, fields] = HEADER.exec(first) ?? [];
  if (whole) return [`${fields}form: notebook\n---`, first.slice(whole.length)];
  const [line = '', title] = TITLE.exec(first) ?? [];
  const isTitle = title !== undefined && !readHeading(title);
  return [
    `---\nlesson: ${LESSON_VERSION}\ntitle: ${isTitle ? title : name}\nform: notebook\n---`,
    isTitle ? first.slice(line.length) : first,
  ];
}

/**
 * An exercise and a solution last until the next section. Any other section ends with its cell, and so is moved below
 * the rest of its exercise.
 */
export function passagesOf(cells: readonly Cell[], name: string, language: Language): Passage[] {
  const [header, opening] = splitHeader(cells.length > 0 && !isCode(cells[0]) ? sourceOf(cells[0]) : '', name);
  const body: Passage[] = [{ text: header, cell: 1 }];
  const below: Passage[] = [];
  let isInSolution = false;
  for (const [at, cell] of cells.entries()) {
    const source = at === 0 && !isCode(cell) ? opening : sourceOf(cell);
    const [start, ...sections] = isCode(cell)
      ? [source.trim() && fenced(language, source)]
      : withSections(withAttachments(cell, source));
    (isInSolution ? below : body).push({ text: start, cell: at + 1 });
    for (const text of sections) {
      const { name: section } = readHeading(/^## (.*)/.exec(text)![1].trim())!;
      isInSolution = section === 'Solution';
      if (section === 'Exercise') body.push(...below.splice(0));
      (section === 'Exercise' ? body : below).push({ text, cell: at + 1 });
    }
  }
  return [...body, ...below];
}
