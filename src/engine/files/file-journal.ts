import type { FileChange } from './file-change.ts';
import type { FileSystem } from './file-system.ts';
import { childOf, parentOf } from './paths.ts';
import { stagingOf } from './staging.ts';

const LEAST_TO_COMPACT = 1000;

interface Entry {
  change: FileChange;
  author: object;
  position: number;
}

/** Any number of threads can add to one path without knowing of each other. */
const adds = ({ kind }: FileChange): boolean => kind === 'append' || kind === 'mkdir';

/** The driver's record of the changes to the workspace, from which the other threads catch up. */
export class FileJournal {
  private entries: Entry[] = [];
  private nextPosition = 0;
  private lengthToCompact = LEAST_TO_COMPACT;
  /** For each thread, the position up to which it has read, and that after each of its merges since. */
  private readonly marks = new WeakMap<object, number[]>();
  private readonly allMarks: number[][] = [];
  private readonly files: FileSystem;

  constructor(files: FileSystem) {
    this.files = files;
  }

  /** Takes in the changes made by another thread. Any object can stand for that thread. */
  merge(author: object, changes: readonly FileChange[]): void {
    this.recordOwnChanges();
    const timely = changes.filter((change) => !this.isLate(change));
    this.files.apply(timely);
    for (const change of timely) this.add(change, author);
    if (timely.length > 0) this.marksOf(author).push(this.nextPosition);
  }

  /** The changes by others that `reader` has not been given yet. */
  newsFor(reader: object): FileChange[] {
    const news = this.unseenBy(reader);
    this.marksOf(reader).splice(0, Infinity, this.nextPosition);
    if (this.entries.length > this.lengthToCompact) this.compact();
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
    const [read] = this.marksOf(reader);
    const news = this.entries.slice(this.entries.findLastIndex(({ position }) => position < read) + 1);
    return news.filter(({ author }) => author !== reader).map(({ change }) => change);
  }

  private recordOwnChanges(): void {
    for (const change of this.files.takeChanges()) this.add(change, this);
  }

  private add(change: FileChange, author: object): void {
    this.entries.push({ change, author, position: this.nextPosition++ });
  }

  private marksOf(thread: object): number[] {
    if (!this.marks.has(thread)) this.marks.set(thread, this.allMarks[this.allMarks.push([0]) - 1]);
    return this.marks.get(thread)!;
  }

  /** Forgets what was made and removed between two marks, so that a stream's checkpoints do not pile up. */
  private compact(): void {
    const marks = this.allMarks.flat().sort((a, b) => a - b);
    const [removals, dropped] = [new Map<string, Entry>(), new Set<Entry>()];
    const removalOver = (path: string): Entry | undefined =>
      removals.get(path) ?? (path === '/' ? undefined : removalOver(parentOf(path)));
    for (const entry of this.entries.toReversed()) {
      for (; marks[marks.length - 1] > entry.position; marks.pop()) removals.clear();
      const { change } = entry;
      const removal = removalOver(change.path);
      if (removal) dropped.add(entry);
      else if (change.kind === 'remove') removals.set(change.path, entry);
      if (removal?.change.path === change.path && change.kind !== 'remove' && change.isNew && entry.author === this) {
        dropped.add(removal);
        removals.delete(change.path);
      }
    }
    this.entries = this.entries.filter((entry) => !dropped.has(entry));
    this.lengthToCompact = 2 * this.entries.length + LEAST_TO_COMPACT;
  }
}
