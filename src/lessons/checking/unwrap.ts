// A program for spark-submit keeps its statements inside a main block. Checks need them at the top level.
import type { Language } from '../../session/run-request.ts';
import { depthChange, masked } from './code-text.ts';

const PYTHON_MAIN = /^if __name__ *== *"+ *:[ \t]*(?=\n\s*?^([ \t]+)\S)/m;
const SCALA_OBJECT = /^object +\w+( +extends +App)?\s*\{/gm;
const SCALA_MAIN = /\bdef +main *\([^)]*\)[^{]*\{/;

type Span = [start: number, end: number];

/** Line ends stay, so that every line keeps its number. */
function without(code: string, spans: readonly Span[]): string {
  const characters = code.split('');
  for (const [start, end] of spans)
    for (let at = start; at < end; at++) if (characters[at] !== '\n') characters[at] = '';
  return characters.join('');
}

const spanOf = ({ index, 0: text }: RegExpExecArray): Span => [index, index + text.length];

/** The start of a block, and the brace that ends it. */
function bracesOf(mask: string, opening: RegExpExecArray): Span[] {
  let [end, depth] = [spanOf(opening)[1], 1];
  while (end < mask.length && depth > 0) depth += depthChange(mask[end++]);
  return [spanOf(opening), [end - 1, end]];
}

function pythonWrapping(mask: string, code: string): Span[] {
  const main = PYTHON_MAIN.exec(mask);
  if (!main) return [];
  const [, start] = spanOf(main);
  const after = /^\S/m.exec(mask.slice(start + 1));
  const end = after ? start + 1 + after.index : mask.length;
  const indents = [...mask.matchAll(/^/gm)].filter(
    ({ index }) => index > start && index < end && code.startsWith(main[1], index),
  );
  return [spanOf(main), ...indents.map(({ index }): Span => [index, index + main[1].length])];
}

function scalaWrapping(mask: string, code: string): Span[] {
  const main = SCALA_MAIN.exec(mask);
  const object = [...mask.matchAll(SCALA_OBJECT)].findLast(({ index, 1: app }) => (main ? index < main.index : app));
  if (!object) return [];
  const indents = [...mask.matchAll(/^ *package .*|^[ \t]+/gm)].map(({ index, 0: text }): Span => {
    // A comment is blank in the mask, and is no indentation.
    return [
      index,
      index + (text.trim() ? text.length : /^[ \t]*/.exec(code.slice(index, index + text.length))![0].length),
    ];
  });
  return [...bracesOf(mask, object), ...(main ? bracesOf(mask, main) : []), ...indents];
}

/** Takes away `if __name__ == "__main__":`, or Scala's object and its `main`. */
export function unwrapped(code: string, language: Language): string {
  if (language === 'typescript') return code;
  const spans = (language === 'python' ? pythonWrapping : scalaWrapping)(masked(code, language), code);
  return spans.length > 0 ? without(code, spans) : code;
}
