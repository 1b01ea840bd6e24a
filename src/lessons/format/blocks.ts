// Cuts a lesson into the blocks that its structure is made of: sections, choices, checks, and what is for one language.
import { lessonErrors as words } from '../../messages/en/lessonErrors.ts';
import { languageNamed } from '../../session/language-names.ts';
import type { Language } from '../../session/run-request.ts';
import { maxOf } from '../../trace/tallies.ts';
import { LessonError } from './lesson-error.ts';

export interface Block {
  /** `section` is a `##` heading, and `heading` any other. */
  kind: 'section' | 'heading' | 'paragraph' | 'bullet' | 'numbered' | 'code';
  text: string;
  line: number;
  /** Null where it is for readers of any language. */
  language: Language | null;
  /** What follows the fence that opens a code block. */
  info?: string;
}

const MARKERS: [Block['kind'], RegExp][] = [
  ['section', /^## +/],
  ['heading', /^#{1,6} +/],
  ['bullet', /^[-*] +/],
  ['numbered', /^\d{1,3}\. +/],
];

const CONTINUABLE = new Set<Block['kind']>(['paragraph', 'bullet', 'numbered']);
const NESTED_ITEM = /^ {2,}([-*]|\d{1,3}\.) /;
const LANGUAGE_TAG = /^\{(typescript|python|scala)\} */;

/** Before version 2, a mark for Scala means nothing. */
const languageIn = (version: number, name = ''): Language | null =>
  version < 2 && languageNamed(name) === 'scala' ? null : languageNamed(name);

function startBlock(source: string, line: number, version: number): Block {
  const [kind, marker] = MARKERS.find(([, pattern]) => pattern.test(source)) ?? ['paragraph', ''];
  const text = source.replace(marker, '');
  const language = languageIn(version, LANGUAGE_TAG.exec(text)?.[1]);
  return { kind, text: language ? text.replace(LANGUAGE_TAG, '') : text, line, language };
}

/** Reads `lines` from index `start` on. */
export function readBlocks(lines: readonly string[], start: number, version: number): Block[] {
  const blocks: Block[] = [];
  let open: Block | null = null;
  for (let at = start; at < lines.length; at++) {
    const source = lines[at].trim();
    const fence = /^`{3,}(?=[^`]*$)/.exec(source.slice(0, 100))?.[0];
    if (fence) {
      let end = at + 1;
      while (end < lines.length && lines[end].trim() !== fence) end++;
      if (end === lines.length) throw new LessonError(at + 1, words.openFence(fence));
      const info = source.slice(fence.length).trim();
      const language = languageIn(version, info);
      blocks.push({ kind: 'code', text: lines.slice(at + 1, end).join('\n'), line: at + 1, language, info });
      at = end;
    }
    if (fence || source === '') {
      open = null;
      continue;
    }
    const block = startBlock(source, at + 1, version);
    if (open && open.kind !== 'paragraph' && version >= 3 && NESTED_ITEM.test(lines[at])) {
      open.text += `\n ${lines[at]}`;
    } else if (open && block.kind === 'paragraph' && block.language === null) {
      open.text += `${open.kind === 'paragraph' ? '\n' : ' '}${source}`;
    } else {
      blocks.push(block);
      open = CONTINUABLE.has(block.kind) ? block : null;
    }
  }
  return blocks;
}

export const isProgram = (block: Block): boolean => block.kind === 'code' && block.language !== null;

/** A code block whose fence is longer than any in the text. */
export function fenced(info: string, text: string): string {
  const fence = '`'.repeat(Math.max(3, maxOf(text.match(/`+/g) ?? [], ({ length }) => length) + 1));
  return `${fence}${info}\n${text}\n${fence}`;
}

function written({ kind, text, language }: Block): string {
  if (kind === 'code') return `\n${fenced(language ?? '', text)}\n`;
  if (kind === 'bullet' || kind === 'numbered') return `${kind === 'bullet' ? '-' : '1.'} ${text}`;
  return `\n${kind === 'paragraph' ? '' : '### '}${text}\n`;
}

/** The blocks as Markdown again, for a library to draw. */
export const markdownOf = (blocks: readonly Block[]): string => blocks.map(written).join('\n');
