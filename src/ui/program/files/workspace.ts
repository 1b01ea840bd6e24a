import type { FileChange } from '../../../engine/files/file-change.ts';
import { baseName, parentOf } from '../../../engine/files/paths.ts';

export type Files = ReadonlyMap<string, Blob>;
/** What a run did to the files that it started with. Null marks one that it removed. */
export type RunChanges = ReadonlyMap<string, Blob | null>;

export interface WorkspaceFile {
  path: string;
  content: Blob;
  source: 'run' | 'user' | 'sample';
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

export function withChanges(start: Files, earlier: RunChanges, changes: readonly FileChange[]): RunChanges {
  const result = new Map(earlier);
  for (const change of changes) {
    const { path } = change;
    if (change.kind === 'write') {
      result.set(path, change.content);
    } else if (change.kind === 'append') {
      const before = result.has(path) ? result.get(path) : start.get(path);
      result.set(path, new Blob([before ?? '', change.content]));
    } else if (change.kind === 'remove') {
      for (const other of result.keys()) if (isWithin(other, path)) result.delete(other);
      for (const other of start.keys()) if (isWithin(other, path)) result.set(other, null);
    }
  }
  return result;
}

/** The run's files hide the user's, which hide the samples. A file that the run removed is back for the next. */
export function listFiles(samples: Files, own: Files, run: RunChanges): WorkspaceFile[] {
  const files = new Map<string, WorkspaceFile>();
  for (const [source, layer] of [
    ['sample', samples],
    ['user', own],
    ['run', run],
  ] as const) {
    for (const [path, content] of layer) if (content) files.set(path, { path, content, source });
  }
  return [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** A user's own folder takes the place of the samples' one of that name, but for the samples that the code names. */
export function samplesBeside(samples: Files, own: Files, code: string): Files {
  const ownPaths = [...own.keys()];
  const isInTheWay = (path: string) => ownPaths.some((other) => isWithin(other, parentOf(path)));
  return new Map([...samples].filter(([path]) => code.includes(baseName(path)) || !isInTheWay(path)));
}

/** The outermost folder around a file that Spark saved as a whole, or else the file itself. */
export function savedWith(path: string, run: RunChanges): string {
  let whole = path;
  for (let folder = parentOf(path); folder !== '/'; folder = parentOf(folder)) {
    if (run.get(`${folder}/_SUCCESS`)) whole = folder;
  }
  return whole;
}

/** The user's files with what the run did at a path, deletions included: a folder saved again loses its old parts. */
export function withKept(own: Files, run: RunChanges, kept: string): Files {
  const result = new Map(own);
  for (const [path, content] of run) {
    if (!isWithin(path, kept)) continue;
    if (content) result.set(path, content);
    else result.delete(path);
  }
  return result;
}

export interface OutputFolder {
  path: string;
  files: WorkspaceFile[];
}

/** The run's files by their outermost folder. Each folder comes just before its files. */
export function withOutputFolders(files: readonly WorkspaceFile[]): (WorkspaceFile | OutputFolder)[] {
  const folders = new Map<string, OutputFolder>();
  return files.flatMap((file) => {
    const path = /^\/[^/]+(?=\/)/.exec(file.path)?.[0];
    if (file.source !== 'run' || !path) return [file];
    const folder = folders.get(path) ?? { path, files: [] };
    folders.set(path, folder);
    return folder.files.push(file) === 1 ? [folder, file] : [file];
  });
}
