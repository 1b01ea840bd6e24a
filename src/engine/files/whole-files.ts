// Small text files that say what has been committed.
import type { FileSystem } from './file-system.ts';
import { childOf, parentOf } from './paths.ts';
import { newSaveId } from './staging.ts';

/** A file is there whole or not at all, whenever the process dies. */
export function writeWhole(files: FileSystem, path: string, text: string): void {
  const draft = childOf(parentOf(path), `.${newSaveId()}.tmp`);
  files.write(draft, new TextEncoder().encode(text));
  files.rename(draft, path);
}

export const readWhole = (files: FileSystem, path: string): string => new TextDecoder().decode(files.read(path));

/** The numbers with which the names in a folder start, in order. */
export function numbersIn(files: FileSystem, folder: string): number[] {
  const numbers = files.stat(folder) ? files.list(folder).map((name) => Number.parseInt(name)) : [];
  return numbers.filter((number) => number >= 0).sort((a, b) => a - b);
}
