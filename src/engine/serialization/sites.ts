import type { ProgramError, Site, Source } from '../events/schema.ts';
import { PROGRAM_ID } from '../events/sources.ts';

const SCRIPT = 'shuffleboard-source-';
/** Deep enough to reach the user's line from inside the libraries. V8's default is 10. */
const STACK_DEPTH = 100;
/** `at name (script:line:column)` or `at script:line:column` in V8, `name@script:line:column` in Firefox. */
const FRAME = new RegExp(
  `^(?:\\s+at (?:async )?(?:(.*) \\()?|(?:async\\*)?(.*)@)${SCRIPT}(\\d+):(\\d+):\\d+\\)?$`,
  'gm',
);

/** Evaluates an expression in the global scope, so that stacks show its lines as those of `source` from `line` on. */
export function evaluateAt({ source, line }: Site, expression: string): unknown {
  if (Error.stackTraceLimit < STACK_DEPTH) Error.stackTraceLimit = STACK_DEPTH;
  // Unlike the Function constructor, eval adds no lines of its own.
  // oxlint-disable-next-line no-eval
  return globalThis.eval(`${'\n'.repeat(line - 1)}'use strict';(${expression})\n//# sourceURL=${SCRIPT}${source}`);
}

function framesOf(error: unknown): Iterable<RegExpMatchArray> {
  const stack: unknown = Object(error).stack;
  return typeof stack === 'string' ? stack.matchAll(FRAME) : [];
}

function siteOfFrame(frame: RegExpMatchArray): Site {
  return { source: Number(frame[3]), line: Number(frame[4]) };
}

/** The innermost line of user code in an error's stack. */
export function siteOf(error: unknown): Site | null {
  const [frame] = framesOf(error);
  return frame ? siteOfFrame(frame) : null;
}

let givenSite: Site | null = null;

/** The line of user code that is calling now. */
export function callSite(): Site | null {
  return givenSite ?? siteOf(new Error());
}

/** Calls the TypeScript API on behalf of a line that is not on the stack, such as one of a Python program. */
export function atSite<Result>(site: Site | null, call: () => Result): Result {
  const outer = givenSite;
  givenSite = site;
  try {
    return call();
  } finally {
    givenSite = outer;
  }
}

export function describeSite({ source, line }: Site): string {
  return source === PROGRAM_ID ? `line ${line}` : `line ${line} of shell entry ${source}`;
}

/** An executor knows a source only by its number, so the driver corrects what `describeSite` said of cells. */
export function namingCells(error: ProgramError, sources: ReadonlyMap<number, Source>): ProgramError {
  const named = (text: string): string =>
    text.replace(/(?<=line \d+ of )shell entry (\d+)/g, (entry, id: string) => {
      const source = sources.get(Number(id));
      return source?.kind === 'cell' ? `cell ${source.name}` : entry;
    });
  const phrases = error.phrases && { phrases: JSON.parse(named(JSON.stringify(error.phrases))) };
  return { ...error, ...phrases, message: named(error.message), stack: error.stack && named(error.stack) };
}

/** The user's frames of an error's stack, one a line and without the message. */
export function userStack(error: unknown): string | undefined {
  const lines = Array.from(framesOf(error), (frame) => {
    // Engines decorate the names of functions with where they were made and what they were called on.
    const name = /(?:^|[/.])((?:new )?[\p{ID_Continue}$#]+)(?: \[as .*\])?$/u.exec(frame[1] ?? frame[2] ?? '')?.[1];
    const place = describeSite(siteOfFrame(frame));
    return name && name !== 'eval' && !name.includes('$') ? `    at ${name} (${place})` : `    at ${place}`;
  });
  return lines.length > 0 ? lines.join('\n') : undefined;
}
