import type { FileChange } from './file-change.ts';
import type { FileSystem } from './file-system.ts';
import { childOf } from './paths.ts';
import { stagingOf } from './staging.ts';

/** Any number of threads can add to one path without knowing of each other. */
const adds = ({ kind }: FileChange): boolean => kind === 'append' || kind === 'mkdir';

/** The driver's record of every change to the workspace, from which the other threads catch up. */
export class FileJournal {
  private readonly entries: { change: FileChange; author: object }[] = [];
  private readonly positions = new WeakMap<object, number>();
  private readonly files: FileSystem;

  constructor(files: FileSystem) {
    this.files = files;
  }

  /** Takes in the changes made by another thread. Any object can stand for that thread. */
  merge(author: object, changes: readonly FileChange[]): void {
    this.recordOwnChanges();
    const timely = changes.filter((change) => !this.isLate(change));
    this.files.apply(timely);
    for (const change of timely) this.entries.push({ change, author });
  }

  /** The changes by others that `reader` has not been given yet. */
  newsFor(reader: object): FileChange[] {
    const news = this.unseenBy(reader);
    this.positions.set(reader, this.entries.length);
    return news;
  }

  /** A path where merging these changes would lose one that their author had not seen. */
  contestedPath(author: object, changes: readonly FileChange[]): string | undefined {
    if (changes.length === 0) return undefined;
    const onlyAdded = new Map<string, boolean>();
    for (const other of this.unseenBy(author))
      onlyAdded.set(other.path, adds(other) && onlyAdded.get(other.path) !== false);
    return changes.find((own) => onlyAdded.has(own.path) && !(adds(own) && onlyAdded.get(own.path)))?.path;
  }

  /** What takes their author's copy back to the driver's, after changes that were not merged. */
  undo(changes: readonly FileChange[]): FileChange[] {
    const { files } = this;
    const copyOf = (path: string): FileChange[] => {
      const stat = files.stat(path);
      if (!stat) return [];
      if (!stat.isFolder) return [{ kind: 'write', path, content: new Blob([files.read(path) as BlobPart]) }];
      return [{ kind: 'mkdir', path }, ...files.list(path).flatMap((name) => copyOf(childOf(path, name)))];
    };
    const paths = new Set(changes.map(({ path }) => path));
    return [...paths].flatMap((path) => [{ kind: 'remove', path }, ...copyOf(path)]);
  }

  /** A task may end after its save has, and must not bring the staging folder back. */
  private isLate({ path }: FileChange): boolean {
    const staging = stagingOf(path);
    return staging !== undefined && !this.files.stat(staging);
  }

  private unseenBy(reader: object): FileChange[] {
    this.recordOwnChanges();
    const news = this.entries.slice(this.positions.get(reader) ?? 0);
    return news.filter(({ author }) => author !== reader).map(({ change }) => change);
  }

  private recordOwnChanges(): void {
    for (const change of this.files.takeChanges()) this.entries.push({ change, author: this });
  }
}
