import type { Language } from './run-request.ts';

const NAMES = new Map<string, Language>([
  ['ts', 'typescript'],
  ['typescript', 'typescript'],
  ['scala', 'scala'],
  ['py', 'python'],
  ['python', 'python'],
]);

/** The language that a block of code in Markdown is marked with. */
export const languageNamed = (name: string): Language | null => NAMES.get(name.trim().toLowerCase()) ?? null;
