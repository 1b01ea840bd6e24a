import type { FileChange } from './file-change.ts';
import type { FileSystem } from './file-system.ts';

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
    this.files.apply(changes);
    for (const change of changes) this.entries.push({ change, author });
  }

  /** The changes by others that `reader` has not been given yet. */
  newsFor(reader: object): FileChange[] {
    this.recordOwnChanges();
    const news = this.entries.slice(this.positions.get(reader) ?? 0);
    this.positions.set(reader, this.entries.length);
    return news.filter(({ author }) => author !== reader).map(({ change }) => change);
  }

  private recordOwnChanges(): void {
    for (const change of this.files.takeChanges()) this.entries.push({ change, author: this });
  }
}
