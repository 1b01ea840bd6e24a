import { errors } from '../../messages/en/errors/engine.ts';
import { SparkError } from '../spark-error.ts';
import type { FileChange } from './file-change.ts';
import type { FileStat, FileSystem } from './file-system.ts';
import { baseName, checkPath, childOf, parentOf, splitUrl } from './paths.ts';

type Entry = { modified: number } & ({ content: Blob } | { names: Set<string> });

/** The page's files as one worker sees them: immutable Blobs by path, kept in step by exchanging changes. */
export class Workspace implements FileSystem {
  private readonly entries = new Map<string, Entry>([['/', { names: new Set(), modified: 0 }]]);
  private changes: FileChange[] = [];
  private readonly readBlob: (blob: Blob) => ArrayBuffer;

  constructor(readBlob: (blob: Blob) => ArrayBuffer) {
    this.readBlob = readBlob;
  }

  /** Every scheme leads here. A host or bucket counts as a folder only if there is one of that name. */
  resolve(url: string): string {
    const { authority, path } = splitUrl(checkPath(url));
    const names = authority && this.entries.has(`/${authority}`) ? [authority] : [];
    for (const name of path.split('/')) {
      if (name === '..') names.pop();
      else if (name && name !== '.') names.push(name);
    }
    return `/${names.join('/')}`;
  }

  stat(path: string): FileStat | undefined {
    const entry = this.entries.get(path);
    if (!entry) return undefined;
    return { isFolder: 'names' in entry, size: 'content' in entry ? entry.content.size : 0, modified: entry.modified };
  }

  isLink(): boolean {
    return false;
  }

  list(folder: string): string[] {
    const entry = this.entries.get(folder);
    return entry && 'names' in entry ? [...entry.names] : [];
  }

  read(path: string, start?: number, end?: number): Uint8Array {
    const entry = this.entries.get(path);
    if (!entry || 'names' in entry) throw new SparkError(errors.noFile(path));
    return new Uint8Array(this.readBlob(entry.content.slice(start, end)));
  }

  write(path: string, bytes: Uint8Array): void {
    this.record({ kind: 'write', path, content: new Blob([bytes as BlobPart]) });
  }

  append(path: string, bytes: Uint8Array): void {
    this.record({ kind: 'append', path, content: new Blob([bytes as BlobPart]) });
  }

  mkdir(path: string): void {
    this.record({ kind: 'mkdir', path });
  }

  create(path: string, bytes: Uint8Array): void {
    if (!this.entries.has(parentOf(path))) throw new SparkError(errors.noFolder(parentOf(path)));
    this.write(path, bytes);
  }

  rename(from: string, to: string): void {
    this.copy(from, to);
    this.remove(from);
  }

  remove(path: string): void {
    this.record({ kind: 'remove', path });
  }

  takeChanges(): FileChange[] {
    return this.changes.splice(0);
  }

  apply(changes: readonly FileChange[]): void {
    for (const change of changes) {
      const { path } = change;
      const old = this.entries.get(path);
      if (change.kind === 'remove') this.delete(path);
      else if (change.kind === 'mkdir') this.folderAt(path);
      else {
        const isAppend = change.kind === 'append' && old && 'content' in old;
        const content = isAppend ? new Blob([old.content, change.content]) : change.content;
        if (old && 'names' in old) throw new SparkError(errors.isFolder(path));
        this.folderAt(parentOf(path)).add(baseName(path));
        this.entries.set(path, { content, modified: Date.now() });
      }
    }
  }

  private record(change: FileChange): void {
    const isNew = change.kind !== 'remove' && !this.entries.has(change.path);
    // A folder that is made on the way outlasts what it was made for.
    if (isNew && !this.entries.has(parentOf(change.path))) this.mkdir(parentOf(change.path));
    this.apply([change]);
    this.changes.push(isNew ? { ...change, isNew } : change);
  }

  /** The copy shares the Blobs, so no bytes move. */
  private copy(from: string, to: string): void {
    const entry = this.entries.get(from);
    if (!entry) throw new SparkError(errors.noFile(from));
    if ('content' in entry) return this.record({ kind: 'write', path: to, content: entry.content });
    this.mkdir(to);
    for (const name of entry.names) this.copy(childOf(from, name), childOf(to, name));
  }

  /** The names in a folder, which is made if need be. */
  private folderAt(path: string): Set<string> {
    const entry = this.entries.get(path) ?? { names: new Set<string>(), modified: Date.now() };
    if ('content' in entry) throw new SparkError(errors.isFile(path));
    if (!this.entries.has(path)) this.folderAt(parentOf(path)).add(baseName(path));
    this.entries.set(path, entry);
    return entry.names;
  }

  private delete(path: string): void {
    for (const name of this.list(path)) this.delete(childOf(path, name));
    if (path !== '/' && this.entries.delete(path)) this.folderAt(parentOf(path)).delete(baseName(path));
  }
}
