// Writing is a commit: tasks write aside, and the driver then publishes everything or nothing.
import { errors } from '../../messages/en/errors/engine.ts';
import type { Host } from '../host.ts';
import { SparkError } from '../spark-error.ts';
import type { FileSystem } from './file-system.ts';
import { childOf, parentOf } from './paths.ts';
import { newStagingIn, stageFile, stagingOf, type StagedFile } from './staging.ts';

export interface Save {
  /** An absolute path. */
  folder: string;
  /** `create` needs the path to be free, `append` keeps what is there, and `overwrite` replaces all of it. */
  mode: 'create' | 'append' | 'overwrite';
  /** The absolute paths that go as these files come, such as the partitions that an append replaces. */
  replaces?(written: readonly StagedFile[]): string[];
  /** The name of an empty file that is published last, such as `_SUCCESS`. */
  marker?: string;
}

/** The old files could not be put back, so the staging folder that holds them must stay. */
class RollbackError extends SparkError {}

/** A series of renames that can be taken back. */
class Moves {
  private readonly done: [from: string, to: string][] = [];
  private readonly files: FileSystem;
  private readonly staging: string;

  constructor(files: FileSystem, staging: string) {
    this.files = files;
    this.staging = staging;
  }

  /** A link is moved, and not what it leads to. The folder that holds the staging folder is only emptied. */
  discard(path: string): void {
    const { files, staging } = this;
    if (path === parentOf(staging)) {
      const children = files.list(path).map((name) => childOf(path, name));
      for (const child of children) if (stagingOf(child) !== child) this.discard(child);
    } else if (files.isLink(path) || files.stat(path)) {
      this.move(path, childOf(staging, `old-${this.done.length}`));
    }
  }

  /** Merges one tree into another, with a single rename for each branch that is new. */
  graft(from: string, to: string): void {
    const { files } = this;
    const there = files.stat(to);
    if (there && there.isFolder !== files.stat(from)?.isFolder) {
      throw new SparkError(`Cannot save to ${to}: there is a ${there.isFolder ? 'folder' : 'file'} of that name.`);
    }
    if (there?.isFolder) {
      for (const name of files.list(from)) this.graft(childOf(from, name), childOf(to, name));
    } else {
      this.discard(to);
      this.move(from, to);
    }
  }

  undo(): void {
    try {
      for (const [from, to] of this.done.toReversed()) this.files.rename(to, from);
    } catch (error) {
      const cause = (error as Error).message;
      throw new RollbackError(errors.saveNotUndone(cause, this.staging));
    }
  }

  private move(from: string, to: string): void {
    this.files.rename(from, to);
    this.done.push([from, to]);
  }
}

/** The nearest folder that is there and will stay. Staging in it keeps every rename on one disk. */
function baseOf(files: FileSystem, { folder, mode }: Save): string {
  let base = mode === 'overwrite' && files.isLink(folder) ? parentOf(folder) : folder;
  while (base !== '/' && !files.stat(base)?.isFolder) base = parentOf(base);
  return base;
}

function publish(files: FileSystem, save: Save, staging: string, written: readonly StagedFile[]): void {
  const { folder, mode, marker } = save;
  if (mode === 'create' && files.stat(folder)) {
    throw new SparkError(errors.savedMeanwhile(folder));
  }
  const [base, tree] = [parentOf(staging), childOf(staging, 'new')];
  const draft = tree + folder.slice(base.replace(/\/$/, '').length);
  for (const { staged, name } of written) {
    files.mkdir(parentOf(childOf(draft, name)));
    files.rename(staged, childOf(draft, name));
  }
  files.mkdir(draft);
  const mark = marker === undefined ? undefined : stageFile(files, staging, marker, new Uint8Array());
  const moves = new Moves(files, staging);
  try {
    for (const path of mode === 'overwrite' ? [folder] : (save.replaces?.(written) ?? [])) moves.discard(path);
    moves.graft(tree, base);
    if (mark) moves.graft(mark.staged, childOf(folder, mark.name));
  } catch (error) {
    moves.undo();
    throw error;
  }
}

/**
 * Runs `write`, whose tasks call `stageFile`, and publishes the files that it gives. If anything fails, or the
 * process is told to end, the folder stays as it was. Publishing is synchronous, so no program sees half of it.
 */
export async function commitFiles(
  host: Pick<Host, 'files' | 'beforeExit'>,
  save: Save,
  write: (staging: string) => Promise<StagedFile[]>,
): Promise<StagedFile[]> {
  const { files } = host;
  const staging = newStagingIn(baseOf(files, save));
  let holdsOldFiles = false;
  const clear = (): void => {
    try {
      if (!holdsOldFiles) files.remove(staging);
    } catch {
      // No reader sees what is left, and the save's own outcome is what the program must hear.
    }
  };
  const release = host.beforeExit?.(clear);
  try {
    files.mkdir(staging);
    const written = await write(staging);
    publish(files, save, staging, written);
    return written;
  } catch (error) {
    holdsOldFiles = error instanceof RollbackError;
    throw error;
  } finally {
    clear();
    await release?.();
  }
}
