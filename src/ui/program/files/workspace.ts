import type { FileChange } from '../../../engine/files/file-change.ts';

export type Files = ReadonlyMap<string, Blob>;
/** What a run did to the files that it started with. Null marks one that it removed. */
export type RunChanges = ReadonlyMap<string, Blob | null>;

export interface WorkspaceFile {
  path: string;
  content: Blob;
  source: 'run' | 'user' | 'sample';
}

function isWithin(path: string, folder: string): boolean {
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
