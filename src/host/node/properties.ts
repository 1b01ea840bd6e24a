const ESCAPES: Record<string, string> = { t: '\t', n: '\n', r: '\r', f: '\f' };
/** A line, with those that a final backslash joins to it. A comment is never continued. */
const LOGICAL_LINE = /^[ \t\f]*(?:[#!].*|((?:\\[^]|[^\\\n])+))/gm;
const ENTRY = /^((?:\\.|[^\\=:\s])*)\s*[=:]?\s*(.*)$/;

function unescape(text: string): string {
  return text.replace(/\\(?:u([\da-fA-F]{4})|(.))/g, (_, hex: string | undefined, letter: string) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : (ESCAPES[letter] ?? letter),
  );
}

/** Reads Java's properties format. Values are trimmed, as Spark trims them. */
export function parseProperties(text: string): Map<string, string> {
  const properties = new Map<string, string>();
  for (const [, line] of text.replace(/\r\n?/g, '\n').matchAll(LOGICAL_LINE)) {
    const joined = line?.replace(/\\\n[ \t\f]*|(\\.)/g, '$1').trimStart();
    const [, key, value] = ENTRY.exec(joined ?? '') ?? [];
    if (key) properties.set(unescape(key), unescape(value).replace(/^[ \t]+|[ \t]+$/g, ''));
  }
  return properties;
}
