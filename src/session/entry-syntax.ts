import type { Language } from './run-request.ts';
import { tokenise } from './tokenise.ts';

/** Whether the next line would be part of a string or a comment. */
const endsInsideToken = (code: string, language: Language): boolean =>
  tokenise(`${code}\nnext`, language).at(-1)?.kind !== 'plain';

/** Whether Enter should add a line rather than run the entry. An empty last line runs it, unless it is in a string. */
export function needsMoreLines(code: string, language: Language): boolean {
  if (endsInsideToken(code, language)) return true;
  if (/\n[ \t]*$/.test(code)) return false;
  const bare = tokenise(code, language)
    .map(({ kind, text }) => (kind === 'comment' ? '' : kind === 'string' ? '""' : text))
    .join('');
  const count = (brackets: RegExp) => bare.match(brackets)?.length ?? 0;
  if (count(/[([{]/g) > count(/[)\]}]/g)) return true;
  // As at Python's own prompt, a block goes on until an empty line.
  return language === 'python' && /(:|\\)[ \t]*$|^@/m.test(bare);
}

/** The indentation for the line after this code. */
export function nextIndent(code: string, language: Language): string {
  if (endsInsideToken(code, language)) return '';
  const line = code.slice(code.lastIndexOf('\n') + 1);
  const deeper = /[:([{]\s*$/.test(line) ? (language === 'python' ? '    ' : '  ') : '';
  return /^[ \t]*/.exec(line)![0] + deeper;
}
