// Reads Jupyter's bundles, which hold the same content in several forms.
import type { Bundle } from './format.ts';

/** A displayed DataFrame; see table.ts. Jupyter shows the HTML beside it. */
export const TABLE_TYPE = 'application/vnd.shuffleboard.table+json';

/** A word from Shuffleboard itself. Jupyter shows the plain text beside it. */
export const NOTICE_TYPE = 'application/vnd.shuffleboard.notice+json';

/** Anything but text counts as none, since a bundle comes from a stranger. */
export function textOf(lines: unknown): string {
  return [lines]
    .flat()
    .filter((line) => typeof line === 'string')
    .join('');
}

/** The type of a bundle's bitmap, if it has one. */
export const bitmapTypeOf = (data: Bundle): string | undefined =>
  ['image/png', 'image/jpeg', 'image/gif', 'image/webp'].find((type) => type in data);

/** A bundle where only text can be shown. Markup says more than the name of the object that held it. */
export function plainTextOf(data: Bundle): string {
  const plain = textOf(data['text/plain']);
  const markup = textOf(data['text/markdown'] ?? data['text/latex'] ?? data['text/html']);
  return /^(<[^\n]*>)?$/.test(plain) && markup ? markup : plain;
}

export const linesOf = (whole: string): string[] => whole.match(/[^\n]*\n|[^\n]+/g) ?? [];
