// A session copied from spark-shell has prompts and the shell's replies among its code.

const PROMPT = /^\s*scala> ?/;
const CONTINUATION = /^\s+\|(?: |$)/;
const PASTE_COMMAND = /^\s*:pa(ste)?\s*$/;

const blank = (text: string): string => ' '.repeat(text.length);

/** The code alone, with every character where it was. */
export function withoutPrompts(text: string): string {
  const lines = text.replace(/^\uFEFF/, ' ').split('\n');
  if (!lines.some((line) => PROMPT.test(line)))
    return lines.map((line) => (PASTE_COMMAND.test(line) ? blank(line) : line)).join('\n');
  let state: 'code' | 'reply' | 'paste' = 'code';
  let isInEntry = false;
  const code = lines.map((line) => {
    const [margin] = PROMPT.exec(line) ?? (isInEntry ? CONTINUATION.exec(line) : null) ?? [];
    isInEntry = margin !== undefined;
    if (margin !== undefined) {
      const entry = line.slice(margin.length);
      state = PASTE_COMMAND.test(entry) ? 'paste' : 'reply';
      return state === 'paste' || /^:q(uit)?\s*$/.test(entry) ? blank(line) : blank(margin) + entry;
    }
    if (line.startsWith('// Exiting paste mode')) state = 'reply';
    return state === 'reply' ? blank(line) : line;
  });
  return code.join('\n');
}
