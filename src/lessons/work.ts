import type { Work } from './lesson.ts';

/** The script, or the text of each code cell. */
export const codesOf = (work: Work): string[] =>
  typeof work === 'string' ? [work] : work.flatMap(({ type, source }) => (type === 'code' ? source : []));

export function mapCode(work: Work, change: (code: string) => string): Work {
  if (typeof work === 'string') return change(work);
  return work.map((cell) => (cell.type === 'code' ? { ...cell, source: change(cell.source) } : cell));
}
