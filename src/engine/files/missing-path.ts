import { errors } from '../../messages/en/errors/engine.ts';
import type { FileSystem } from './file-system.ts';
import { baseName, childOf, parentOf } from './paths.ts';

const NAMES_LISTED = 12;
const PATHS_SEARCHED = 2000;

/** Says that an input does not exist, what does, and where a file of the same name is. */
export function explainMissingPath(files: FileSystem, input: string): string {
  return `Input path does not exist: ${input}\n${describeSurroundings(files, files.resolve(input))}`;
}

/** What the nearest folder above a missing absolute path holds, and any namesake under the working folder. */
export function describeSurroundings(files: FileSystem, path: string): string {
  if (files.stat(path)) return errors.hiddenFile();
  let folder = parentOf(path);
  while (folder !== '/' && !files.stat(folder)?.isFolder) folder = parentOf(folder);
  const holds = describeFolder(folder, files.list(folder).sort());
  const namesake = findNamesake(files, baseName(path.replaceAll('\\', '/')));
  return namesake ? `${holds} ${errors.didYouMean(namesake)}` : holds;
}

function describeFolder(folder: string, names: string[]): string {
  if (names.length === 0) return errors.folderIsEmpty(folder);
  const [listed, more] = [names.slice(0, NAMES_LISTED).join(', '), names.length - NAMES_LISTED];
  return more > 0 ? errors.folderHoldsMore(folder, listed, more) : errors.folderHolds(folder, listed);
}

function findNamesake(files: FileSystem, wanted: string): string | undefined {
  const queue = [''];
  for (const folder of queue) {
    const absolute = files.resolve(folder || '.');
    if (!files.stat(absolute)?.isFolder) continue;
    for (const name of files.list(absolute)) {
      const path = folder ? childOf(folder, name) : name;
      if (name.toLowerCase() === wanted.toLowerCase()) return path;
      if (queue.length < PATHS_SEARCHED && !name.startsWith('.')) queue.push(path);
    }
  }
  return undefined;
}
