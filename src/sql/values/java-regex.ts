// Spark's regular expressions are Java's. This rewrites them for JavaScript.
import { illegalArgument } from '../errors.ts';

const SPACE = ' \\t-\\r';
const PUNCTUATION = '!-\\/:-@\\[-`\\{-~';
const POSIX_CLASSES = new Map(
  Object.entries({
    Lower: 'a-z',
    Upper: 'A-Z',
    Alpha: 'a-zA-Z',
    Digit: '0-9',
    Alnum: 'a-zA-Z0-9',
    XDigit: '0-9a-fA-F',
    Punct: PUNCTUATION,
    Graph: '!-~',
    Print: ' -~',
    Blank: ' \\t',
    Space: SPACE,
    Cntrl: '\\x00-\\x1f\\x7f',
    ASCII: '\\x00-\\x7f',
  }),
);
const END = '(?![^])';
const LAST_LINE_END = `(?=(?:\\r?\\n)?${END})`;
const ESCAPES: Record<string, string> = {
  A: '(?<![^])',
  z: END,
  Z: LAST_LINE_END,
  R: '(?:\\r\\n|[\\n-\\r\\x85\\u2028\\u2029])',
  e: '\\x1b',
  a: '\\x07',
};

const ESCAPE = String.raw`\\Q[^]*?(?:\\E|$)|\\[pP](?:\{[^}]*\}|\w)|\\x\{\w+\}|\\[^]`;
const TOKEN = new RegExp(String.raw`${ESCAPE}|\[\^?\]?(?:\\[^]|[^\]\\])*\]|\{\d+(?:,\d*)?\}|[\]}$]`, 'gu');
const CLASS_TOKEN = new RegExp(String.raw`(?<=\\[dswDSW])-|-(?=\\[dswDSW])|${ESCAPE}|&&|[[\]]`, 'gu');

/** Matches exactly this text, inside a class or outside. */
export const quoteRegex = (text: string): string =>
  text.replace(/[^\w]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

/** The same, for a regular expression without the flag `u`. */
export const escapePattern = (text: string): string => text.replace(/[^\w\s]/g, '\\$&');

function translateEscape(token: string, isInClass: boolean): string {
  const [, letter] = token;
  const name = token.slice(2).replace(/^\{(?:Is)?|\}$/g, '');
  const members = /s/i.test(letter)
    ? SPACE
    : /h/i.test(letter)
      ? '\\t\\p{Zs}'
      : /p/i.test(letter)
        ? POSIX_CLASSES.get(name)
        : undefined;
  const isNegated = letter === letter.toUpperCase();
  if (members && !isInClass) return `[${isNegated ? '^' : ''}${members}]`;
  if (members && !isNegated) return members;
  if (letter === 'Q') return quoteRegex(token.slice(2).replace(/\\E$/, ''));
  if (/p/i.test(letter))
    return `\\${letter}{${/^(?:[A-Z][a-z]?|Alphabetic|Letter)$/.test(name) ? name : `Script=${name}`}}`;
  if (token.startsWith('\\x{')) return `\\u${token.slice(2)}`;
  return /[a-z\d]/i.test(letter) ? (ESCAPES[letter] ?? token) : quoteRegex(token.slice(1));
}

function translateClass(token: string): string {
  const opening = token.startsWith('[^') ? '[^' : '[';
  const members = token.slice(opening.length, -1).replace(CLASS_TOKEN, (inner) => {
    if (inner === '[' || inner === '&&')
      throw new SyntaxError('a class within a class is not supported in Shuffleboard');
    return inner.startsWith('\\') ? translateEscape(inner, true) : `\\${inner}`;
  });
  return `${opening}${members}]`;
}

/** The result is global, and has `extraFlags`. Possessive quantifiers and atomic groups are refused. */
export function javaRegex(pattern: string, extraFlags = ''): RegExp {
  const [, flags = '', body] = /^(?:\(\?([imsu]+)\))?([^]*)$/.exec(pattern) as string[];
  try {
    const source = body.replace(TOKEN, (token) => {
      if (token === '$') return flags.includes('m') ? token : LAST_LINE_END;
      if (token.startsWith('\\')) return translateEscape(token, false);
      return token.startsWith('[') ? translateClass(token) : token.length === 1 ? `\\${token}` : token;
    });
    return new RegExp(source, [...new Set(`gu${flags}${extraFlags}`)].join(''));
  } catch (error) {
    const cause = (error as Error).message.split(': ').at(-1);
    throw illegalArgument(
      'INVALID_PARAMETER_VALUE.PATTERN',
      `The regular expression '${pattern}' cannot be used: ${cause}.`,
    );
  }
}

/** As Java's `split`: a positive limit bounds the parts, and an empty match at the start makes none. */
export function splitByRegex(text: string, regex: RegExp, limit = -1): string[] {
  const parts: string[] = [];
  let start = 0;
  for (const { index, 0: separator } of text.matchAll(regex)) {
    if (parts.length === limit - 1) break;
    if (index === 0 && !separator) continue;
    parts.push(text.slice(start, index));
    start = index + separator.length;
  }
  parts.push(text.slice(start));
  return parts;
}
