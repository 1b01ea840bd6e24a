import type { Records } from './records.ts';

const LINES_JOINED = 2048;

/** A line for each record. They are joined as they come, since a string that is still in pieces is costly to keep. */
export function toLines(records: Records): string {
  let text = '';
  let lines: string[] = [];
  const flush = (): void => {
    text += [...lines, ''].join('\n');
    lines = [];
  };
  records.forEach((record) => lines.push(lineText(record)) === LINES_JOINED && flush());
  flush();
  return text;
}

/** A record as a line of a file or a pipe. As in Scala, a tuple is written `(a,1)`. */
export function lineText(record: unknown): string {
  if (typeof record !== 'object' || record === null) return String(record);
  if (Array.isArray(record)) return `(${record.map(lineText).join(',')})`;
  if (record instanceof Set) return `Set(${Array.from(record, lineText).join(', ')})`;
  if (record instanceof Map) {
    return `Map(${Array.from(record, ([key, value]) => `${lineText(key)} -> ${lineText(value)}`).join(', ')})`;
  }
  const hasOwnText = typeof record.toString === 'function' && record.toString !== Object.prototype.toString;
  return hasOwnText ? String(record) : JSON.stringify(record);
}
