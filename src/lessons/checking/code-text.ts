// Reads a student's code as far as checking needs, in any language, and whether or not it compiles.
import type { Language } from '../../session/run-request.ts';
import { tokenise } from '../../session/tokenise.ts';

const IN_STRING = '"';

/** The code with every character in its place, but with comments blank and strings all quotes, line ends included. */
export function masked(code: string, language: Language): string {
  const mask = ({ kind, text }: { kind: string; text: string }): string =>
    kind === 'comment' ? text.replace(/[^\n]/g, ' ') : kind === 'string' ? IN_STRING.repeat(text.length) : text;
  return tokenise(code, language).map(mask).join('');
}

export const depthChange = (sign: string): number => Number('([{'.includes(sign)) - Number(')]}'.includes(sign));

export const namesIn = (code: string, language: Language): Set<string> =>
  new Set(masked(code, language).match(/[\p{L}_$][\p{L}\p{N}_$]*/gu));

const GOES_ON = /^([\s.)\]}]|(else|elif|except|finally|catch)\b)/;
const UNFINISHED = /^@|[=,.\\+&|]$|=>$/;

/**
 * Cuts a script at its top-level statements, each with the comments above it. Joined, they are the script. A bracket
 * that was left open ends at a comment that `isHeading`.
 */
export function statementsOf(code: string, language: Language, isHeading = (_comment: string) => false): string[] {
  const starts = [0];
  let [offset, depth, lastEnd, previous] = [0, 0, 0, ''];
  for (const line of masked(code, language).split('\n')) {
    const next = offset + line.length + 1;
    if (!line.trim()) {
      if (previous && isHeading(code.slice(offset, next))) [depth, previous] = [0, ';'];
    } else {
      if (previous && depth <= 0 && !GOES_ON.test(line) && !UNFINISHED.test(previous)) starts.push(lastEnd);
      for (const sign of line) depth += depthChange(sign);
      [previous, lastEnd] = [line.trimEnd(), next];
    }
    offset = next;
  }
  return starts.map((start, at) => code.slice(start, starts[at + 1]));
}

const LITERAL = /^([-+>\s",.:()[\]{}]|\d\w*|\b(Seq|List|Array|Vector|Map|Set|new|true|false|null|True|False|None)\b)+$/;

/** Where the value is, in the first statement that sets a variable to something written out, such as a list of numbers. */
export function findValue(code: string, name: string, language: Language): { start: number; end: number } | undefined {
  const mask = masked(code, language);
  const assignment = new RegExp(String.raw`^[ \t]*(?:(?:const|let|var|val) +)?${name} *(?::[^=\n]+)?=(?!=)\s*`, 'gm');
  for (const { index, 0: head } of mask.matchAll(assignment)) {
    const start = index + head.length;
    let [end, depth] = [start, 0];
    while (end < mask.length && (depth > 0 || !'\n;'.includes(mask[end]))) depth += depthChange(mask[end++]);
    const value = mask.slice(start, end).trimEnd();
    if (LITERAL.test(value)) return { start, end: start + value.length };
  }
  return undefined;
}

/** Later lines keep their numbers. Undefined where the code does not set the variable. */
export function withValue(code: string, name: string, value: string, language: Language): string | undefined {
  const found = findValue(code, name, language);
  if (!found) return undefined;
  const lineEnds = code.slice(found.start, found.end).replace(/[^\n]/g, '');
  return code.slice(0, found.start) + value + lineEnds + code.slice(found.end);
}

/** Answers are collected after the student's code has run, which needs the context that it would have stopped. */
export function withoutStop(code: string, language: Language): string {
  return code.replace(/^([ \t]*)(sc|spark|spark\.sparkContext)\.stop\(\)/gm, language === 'python' ? '$1pass' : '$1');
}
