import type { FileChange } from './file-change.ts';

export interface FileStat {
  isFolder: boolean;
  size: number;
  /** Milliseconds since 1970. */
  modified: number;
}

/** Files as one thread sees them. Every call is synchronous, and all but `resolve` take absolute paths. */
export interface FileSystem {
  /** Turns a path or URL, as a program writes it, into an absolute path with forward slashes. */
  resolve(path: string): string;
  stat(path: string): FileStat | undefined;
  isLink(path: string): boolean;
  /** The names in a folder, in any order. */
  list(folder: string): string[];
  read(path: string, start?: number, end?: number): Uint8Array;
  /** `write`, `append` and `mkdir` make the folders above. */
  write(path: string, bytes: Uint8Array): void;
  append(path: string, bytes: Uint8Array): void;
  mkdir(path: string): void;
  /** Writes a file in a folder that must be there. */
  create(path: string, bytes: Uint8Array): void;
  /** Moves a file, a folder or a link to a path that is free, in a folder that is there. */
  rename(from: string, to: string): void;
  /** Removes a folder with all it holds. It never follows a link. */
  remove(path: string): void;
  /** This thread's changes since the last call, for threads that do not share a disk with it. */
  takeChanges(): FileChange[];
  /** Takes in another thread's changes. */
  apply(changes: readonly FileChange[]): void;
}
