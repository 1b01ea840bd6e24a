// From a file's bytes to its lines, by the options `encoding` and `lineSep`.
import { splitLines } from '../../engine/files/read-text.ts';
import { CHARSETS, LATIN_1 } from '../values/charsets.ts';
import { isSet, type Options } from './options.ts';

export const isByLine = (options: Options): boolean => !isSet(options, 'multiline') && !isSet(options, 'wholetext');

/** Undefined for UTF-8. */
export function encodingOf({ charset, encoding = charset }: Options): string | undefined {
  return encoding === undefined || /^utf-8$/i.test(encoding) ? undefined : encoding.toUpperCase();
}

export function linesOf(text: string, { linesep }: Options): string[] {
  if (linesep === undefined) return splitLines(text);
  const lines = text.split(linesep);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** Spark finds line ends before it decodes, which cuts UTF-16 in the middle of a character. */
export const cutsCharacters = (options: Options): boolean =>
  isByLine(options) && options.linesep === undefined && Boolean(encodingOf(options)?.startsWith('UTF-16'));

export function decodeAs(encoding: string, bytes: Uint8Array, options: Options): string {
  const charset = CHARSETS.get(encoding) ?? new TextDecoder(encoding);
  if (!cutsCharacters(options)) return charset.decode(bytes);
  return splitLines(LATIN_1.decode(bytes))
    .map((line) => charset.decode(LATIN_1.encode(line)))
    .join('\n');
}
