// Spark counts a string's code points, where JavaScript counts its UTF-16 units.

const SURROGATE = /[\uD800-\uDFFF]/;

export const characterCount = (text: string): number => (SURROGATE.test(text) ? [...text].length : text.length);

export const sliceCharacters = (text: string, start: number, end?: number): string =>
  SURROGATE.test(text) ? [...text].slice(start, end).join('') : text.slice(start, end);

/** SQL's position, from 1, of an offset that `indexOf` gave; 0 for none. */
export const positionAt = (text: string, offset: number): number =>
  offset < 0 ? 0 : characterCount(text.slice(0, offset)) + 1;

/** As `split` with a separator that is not empty, which leaves compiled code and is slower for short strings. */
export function splitAt(text: string, separator: string): string[] {
  const first = text.indexOf(separator);
  if (first < 0) return [text];
  let start = first + separator.length;
  let end = text.indexOf(separator, start);
  // Pushing makes room for many more.
  if (end < 0) return [text.slice(0, first), text.slice(start)];
  const parts = [text.slice(0, first)];
  for (; end >= 0; end = text.indexOf(separator, (start = end + separator.length))) parts.push(text.slice(start, end));
  parts.push(text.slice(start));
  return parts;
}
