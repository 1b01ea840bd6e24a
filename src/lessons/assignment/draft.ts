// What a teacher writes is a notebook with its files. A lesson's text is a notebook whose only cell holds it.
import { assignments as words } from '../../messages/en/assignments.ts';
import { sourceOf, type Cell } from '../../notebook/notebook.ts';
import type { Language } from '../../session/run-request.ts';
import { toBase64 } from '../format/data.ts';
import type { LessonError } from '../format/lesson-error.ts';
import { parseLesson } from '../format/parse-lesson.ts';
import type { Files, Lesson } from '../lesson.ts';
import { passagesOf, type Passage } from './notebook-text.ts';

/** A file in here takes the place of the one that has the rest of its path. */
export const HIDDEN_FOLDER = '/hidden';

const IMAGE = /(!\[[^\]\n]*\]\()([^)\s]+\.(png|jpe?g|gif|webp))\)/gi;

export interface Draft {
  name: string;
  language: Language;
  cells: readonly Cell[];
  files: Files;
}

export interface TeachersCopy {
  /** With the draft's files, which `text` lacks. */
  lesson: Lesson;
  text: string;
}

export const isLessonText = (cells: readonly Cell[]): boolean =>
  cells.length === 1 && cells[0].json.cell_type === 'raw';

export const isHiddenPath = (path: string): boolean => path.startsWith(`${HIDDEN_FOLDER}/`);

function passagesIn({ cells, name, language }: Draft): Passage[] {
  return isLessonText(cells) ? [{ text: sourceOf(cells[0]), cell: 1 }] : passagesOf(cells, name, language);
}

/** Images go into the text, and are then no data. */
async function withImages(text: string, files: Files): Promise<{ text: string; data: Files }> {
  const data = new Map(files);
  const addresses = new Map<string, string>();
  for (const [, , path, extension] of text.matchAll(IMAGE)) {
    const image = files.get(`/${path}`);
    if (!image) continue;
    const type = extension.toLowerCase().replace('jpg', 'jpeg');
    addresses.set(path, `data:image/${type};base64,${toBase64(new Uint8Array(await image.arrayBuffer()))}`);
    data.delete(`/${path}`);
  }
  return {
    text: text.replace(IMAGE, (_, start: string, path: string) => `${start}${addresses.get(path) ?? path})`),
    data,
  };
}

/** Throws only a `LessonError`. */
export async function readDraft(draft: Draft): Promise<TeachersCopy> {
  const written = passagesIn(draft).map(({ text }) => text);
  const { text, data } = await withImages(written.join('\n\n'), draft.files);
  const lesson = parseLesson(text);
  const [files, hiddenFiles] = [new Map(lesson.files), new Map(lesson.hiddenFiles)];
  for (const [path, content] of data) {
    if (isHiddenPath(path)) hiddenFiles.set(path.slice(HIDDEN_FOLDER.length), content);
    else files.set(path, content);
  }
  return { lesson: { ...lesson, files, hiddenFiles }, text };
}

/** Names the line of a lesson's text, or the cell of a notebook. */
export function describeMistake({ line, problem, message }: LessonError, draft: Draft): string {
  if (isLessonText(draft.cells)) return message;
  let lines = 0;
  const passage = passagesIn(draft).find(({ text }) => (lines += text.split('\n').length + 1) >= line);
  return words.inCell(passage?.cell ?? draft.cells.length, problem);
}

/** A lesson's text as the cells of a teacher's notebook. Its starters must hold their solutions. */
export function asCells(text: string): { type: string; source: string }[] {
  const parts = text.replace(/^## (Setup|Starter)\n/gm, '').split(/^(?=## )|^(```\w+\n[^]*?\n)```$/m);
  return parts.flatMap((part) => {
    const source = part
      ?.replace(/^```\w+\n|^---\n[^]*?title: (.*)\n---/, (_, title?: string) => (title ? `# ${title}` : ''))
      .trim();
    return source ? { type: part.startsWith('```') ? 'code' : 'markdown', source } : [];
  });
}
