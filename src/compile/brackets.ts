import { tokenizer } from 'acorn';

export interface OpenBracket {
  text: string;
  line: number;
  /** From 1. */
  column: number;
}

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}', '${': '}' };

/** The bracket that a text leaves open, if any. A parser notices only further on, often at the end of the text. */
export function unclosedBracket(text: string): OpenBracket | undefined {
  const open: OpenBracket[] = [];
  try {
    for (const { type, loc } of tokenizer(text, { ecmaVersion: 'latest', locations: true })) {
      const { label } = type;
      if (label in CLOSERS) open.push({ text: label, line: loc!.start.line, column: loc!.start.column + 1 });
      if (!Object.values(CLOSERS).includes(label)) continue;
      // One that matches nothing is itself the fault, and the parser points at it.
      if (!open.some((bracket) => CLOSERS[bracket.text] === label)) return undefined;
      const innermost = open.pop()!;
      if (CLOSERS[innermost.text] !== label) return innermost;
    }
  } catch {
    return undefined;
  }
  return open.at(-1);
}
