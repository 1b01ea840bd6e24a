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
  if (files.stat(path)) return 'It is there, but Spark skips files whose names start with _ or a dot. Rename it.';
  let folder = parentOf(path);
  while (folder !== '/' && !files.stat(folder)?.isFolder) folder = parentOf(folder);
  const names = files.list(folder).sort();
  const more = names.length > NAMES_LISTED ? ` and ${names.length - NAMES_LISTED} more` : '';
  const holds = `The folder ${folder} holds ${names.slice(0, NAMES_LISTED).join(', ') || 'nothing'}${more}.`;
  const namesake = findNamesake(files, baseName(path.replaceAll('\\', '/')));
  return namesake ? `${holds} Did you mean ${namesake}?` : holds;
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
