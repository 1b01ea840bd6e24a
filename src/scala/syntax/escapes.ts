const ESCAPED: Record<string, string> = { b: '\b', t: '\t', n: '\n', f: '\f', r: '\r' };

/** What `s"…"` and `f"…"` do to the backslashes between their arguments. */
export const unescape = (text: string): string =>
  text.replace(/\\(?:u+([\da-fA-F]{4})|([^]))/g, (_, code: string | undefined, letter: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPED[letter] ?? letter),
  );
