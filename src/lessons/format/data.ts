// The sections Data and Hidden data: files, each a heading and a code block, and other values for variables.
import { lessonErrors as words } from '../../messages/en/lessonErrors.ts';
import type { Language } from '../../session/run-request.ts';
import { tokenise } from '../../session/tokenise.ts';
import type { Files } from '../lesson.ts';
import { fenced, type Block } from './blocks.ts';
import { LessonError, quote } from './lesson-error.ts';
import type { Section } from './outline.ts';

const BINARY = 'base64';
const VALUE = /^`([\p{L}_][\p{L}\p{N}_]*) *= *(.+)`$/u;

export interface HiddenValue {
  name: string;
  code: string;
  line: number;
}

function contentOf({ text, info, line }: Block): Blob {
  if (info !== BINARY) return new Blob([`${text}\n`]);
  try {
    return new Blob([Uint8Array.from(atob(text), (character) => character.charCodeAt(0))]);
  } catch {
    throw new LessonError(line, words.notBase64);
  }
}

/** By absolute path. */
export function readFiles(section: Section | undefined): Files {
  const blocks = section?.blocks.filter(({ kind }) => kind !== 'bullet' || section.name === 'Data') ?? [];
  const files = new Map<string, Blob>();
  for (let at = 0; at < blocks.length; at += 2) {
    const [{ kind, text, line }, content] = [blocks[at], blocks.at(at + 1)];
    const names = text.replace(/^`|`$/g, '').replace(/^\//, '').split('/');
    const isPath = kind === 'heading' && names.every((name) => !/^\.{0,2}$/.test(name));
    if (!isPath || content?.kind !== 'code') throw new LessonError(line, words.notFile);
    files.set(`/${names.join('/')}`, contentOf(content));
  }
  return files;
}

export const toBase64 = (bytes: Uint8Array): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

/** As text wherever that gives the same bytes back. */
export async function writeFile(path: string, content: Blob): Promise<string> {
  const bytes = new Uint8Array(await content.arrayBuffer());
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  const isPlain = text.endsWith('\n') && !/[\r\ufffd]|(BEGIN|END) SOLUTION/i.test(text);
  return `### ${path.slice(1)}\n\n${isPlain ? fenced('text', text.slice(0, -1)) : fenced(BINARY, toBase64(bytes))}\n`;
}

const BRACKETS: Record<Language, Record<string, string>> = {
  python: {},
  typescript: { '(': '[', ')': ']' },
  scala: { '[': 'Seq(', ']': ')' },
};

/** A value for every language is written as in Python, of numbers, "strings", [lists] and (tuples). */
function literalIn(language: Language, literal: string, line: number): string {
  const pieces = tokenise(literal, 'python').map(({ kind, text }) => {
    const isKnown = kind === 'string' ? /^".*"$/.test(text) : kind === 'number' || /^[-,()[\]\s]*$/.test(text);
    if (!isKnown) throw new LessonError(line, words.notLiteral(quote(text)));
    return kind === 'plain' ? text.replace(/./g, (sign) => BRACKETS[language][sign] ?? sign) : text;
  });
  return pieces.join('');
}

/** An item that is marked with a language is code in that language. */
export function readHiddenValues(blocks: readonly Block[], language: Language): HiddenValue[] {
  return blocks.flatMap(({ kind, text, line, language: marked }) => {
    if (kind !== 'bullet') return [];
    const [, name, code] = VALUE.exec(text) ?? [];
    if (!name) throw new LessonError(line, words.notValue);
    return { name, code: marked ? code : literalIn(language, code, line), line };
  });
}
