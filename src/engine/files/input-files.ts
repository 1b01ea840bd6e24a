import { errors } from '../../messages/en/errors/engine.ts';
import type { Driver } from '../driver/driver.ts';
import { SparkError } from '../spark-error.ts';
import { requireUnpackers } from './codecs.ts';
import type { FileSystem } from './file-system.ts';
import { globToRegExp, withoutSlashesInBraces } from './glob.ts';
import { explainMissingPath } from './missing-path.ts';
import { baseName, childOf } from './paths.ts';

export interface InputFile {
  path: string;
  size: number;
}

const GLOB_CHARACTER = /[*?[{\\]/;

/** Hadoop reads no file whose name starts with `_` or `.`, such as `_SUCCESS`. */
const isHidden = (path: string): boolean => /^[_.]/.test(baseName(path));

/**
 * The files that an input path names: comma-separated files, folders and globs. Executors are readied to read them.
 * A subfolder is an error, except where whole files are read.
 */
export function listInputFiles({ host: { files }, pool }: Driver, input: string, skipsFolders = false): InputFile[] {
  // A comma inside braces belongs to the glob.
  const found = input.split(/,(?![^{]*\})/).flatMap((pattern) => {
    const matches = expandGlob(files, files.resolve(pattern)).filter((path) => !isHidden(path));
    if (matches.length === 0) throw new SparkError(explainMissingPath(files, pattern));
    const paths = matches.flatMap((path) => (files.stat(path)?.isFolder ? visibleChildren(files, path) : [path]));
    return paths.flatMap((path) => {
      const stat = files.stat(path);
      if (stat && !stat.isFolder) return { path, size: stat.size };
      if (skipsFolders) return [];
      throw new SparkError(errors.notAFile(path, childOf(pattern, '*')));
    });
  });
  requireUnpackers(pool, found);
  return found;
}

export function visibleChildren(files: FileSystem, folder: string): string[] {
  const paths = files.list(folder).map((name) => childOf(folder, name));
  return paths.filter((path) => !isHidden(path)).sort();
}

/** The existing paths that an absolute glob matches, sorted. A wildcard stays within one name. */
export const expandGlob = (files: FileSystem, pattern: string): string[] =>
  withoutSlashesInBraces(pattern)
    .flatMap((each) => expandByName(files, each))
    .sort();

function expandByName(files: FileSystem, pattern: string): string[] {
  const [root, ...names] = pattern.split('/');
  let paths = [`${root}/`];
  for (const name of names) {
    if (!GLOB_CHARACTER.test(name)) {
      paths = paths.map((folder) => childOf(folder, name));
      continue;
    }
    const glob = globToRegExp(name);
    paths = paths
      .filter((folder) => files.stat(folder)?.isFolder)
      .flatMap((folder) => files.list(folder).flatMap((child) => (glob.test(child) ? [childOf(folder, child)] : [])));
  }
  return paths.filter((path) => files.stat(path));
}
