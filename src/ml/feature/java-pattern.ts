const POSIX: Record<string, string> = {
  Alpha: 'a-zA-Z',
  Digit: '0-9',
  Alnum: 'a-zA-Z0-9',
  Lower: 'a-z',
  Upper: 'A-Z',
  Punct: '!-\\/:-@\\[-`\\{-~',
  Space: ' \\t-\\r',
};

/** A pattern in Java's syntax, whose `\s` and POSIX classes are ASCII, and in which any symbol may be escaped. */
export function javaPattern(pattern: string): RegExp {
  let isInClass = false;
  const source = pattern.replace(/^\(\?i\)|\\p\{(\w+)\}|\\([\W_s])|\\.|[[\]]/g, (token, name, escaped) => {
    if (token === '[' || token === ']') isInClass = token === '[';
    const members = POSIX[escaped === 's' ? 'Space' : name];
    if (members) return isInClass ? members : `[${members}]`;
    return escaped ? `\\u{${escaped.codePointAt(0).toString(16)}}` : token === '(?i)' ? '' : token;
  });
  return new RegExp(source, pattern.startsWith('(?i)') ? 'giu' : 'gu');
}

/** As Java's `split`: groups are not kept, and empty pieces at the end are dropped. */
export function javaSplit(text: string, gap: RegExp): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (const { index, 0: found } of text.matchAll(gap)) {
    if (index > 0 || found) pieces.push(text.slice(start, index));
    start = index + found.length;
  }
  pieces.push(text.slice(start));
  while (text && pieces.at(-1) === '') pieces.pop();
  return pieces;
}
