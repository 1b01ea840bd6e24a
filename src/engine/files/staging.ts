// Where a save's files wait until it commits. See commit.ts.
import type { FileSystem } from './file-system.ts';
import { childOf } from './paths.ts';

/** Readers skip it, as they do any name that starts with a dot. */
const PREFIX = '.spark-staging-';
const STAGING = new RegExp(`^.*/\\${PREFIX}[\\da-f]+(?=/|$)`);

export interface StagedFile {
  /** Its absolute path for now. */
  staged: string;
  /** Where it will be, from the save's folder. */
  name: string;
}

/** Not `Math.random`, which a program may have replaced with a seeded one. */
function uniqueName(): string {
  const words = crypto.getRandomValues(new Uint32Array(2));
  return Array.from(words, (word) => word.toString(16).padStart(8, '0')).join('');
}

/** In the form of a UUID, as Spark names a save's files. `crypto.randomUUID` is missing from pages without HTTPS. */
export const newSaveId = (): string =>
  (uniqueName() + uniqueName()).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');

export const newStagingIn = (folder: string): string => childOf(folder, PREFIX + uniqueName());

/** The staging folder that a path is, or is in. */
export const stagingOf = (path: string): string | undefined => STAGING.exec(path)?.[0];

/** Each attempt of a task has files of its own. Once the save is over its folder is gone, and this fails. */
export function stageFile(files: FileSystem, staging: string, name: string, bytes: Uint8Array): StagedFile {
  const staged = childOf(staging, uniqueName());
  files.create(staged, bytes);
  return { staged, name };
}
