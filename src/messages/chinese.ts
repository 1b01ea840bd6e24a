// Simplified Chinese: every file of `zh/`. The page imports this module only when that language is chosen.
import type { Area, Translation } from './area.ts';

const files = import.meta.glob<Area>('./zh/**/*.ts', { eager: true, import: 'default' });

export const chinese: Translation = Object.fromEntries(
  Object.entries(files).map(([path, words]) => [path.slice('./zh/'.length, -'.ts'.length), words]),
);
