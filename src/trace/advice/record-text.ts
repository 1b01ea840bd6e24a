// The log holds records as their language prints them: `[ 'a', 1 ]` or `('a', 1)`.

const TOKEN = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[()[\]{},]/g;

/** A pair's key and value as text; null for any other record, and for one that was cut short before its value. */
export function splitPair(text: string): { key: string; value: string } | null {
  if (!/^[[(]/.test(text)) return null;
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth--;
    else if (token === ',' && depth === 1)
      return { key: text.slice(1, index).trim(), value: text.slice(index + 1, -1).trim() };
  }
  return null;
}

export function isNumber(text: string | undefined): boolean {
  return text !== undefined && text !== '' && Number.isFinite(Number(text));
}
