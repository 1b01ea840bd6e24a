import { SAMPLE_LIMIT } from '../../../engine/events/records.ts';
import type { FileSystem } from '../../../engine/files/file-system.ts';
import { childOf } from '../../../engine/files/paths.ts';
import { numbersIn } from '../../../engine/files/whole-files.ts';
import { MARKERS, stateFolderOf } from './entries.ts';

const MOST_BATCHES_OF_CHANGES = 100;

/** An operator's saved state: a whole batch, and the changes of each batch since. */
export class StateHistory {
  lastWhole = 0;
  /** The rows of state, and the entries saved since the whole batch. Both are unknown after a restart. */
  private size = 0;
  private changes = 0;
  private oldest = -1;

  constructor(
    private readonly files: FileSystem,
    readonly folder: string,
  ) {}

  /** Finds what an earlier run left for this batch. */
  resume(batch: number): void {
    const isWhole = (earlier: number): boolean =>
      earlier < batch && Boolean(this.files.stat(childOf(stateFolderOf(this.folder, earlier), MARKERS.whole)));
    this.lastWhole = numbersIn(this.files, this.folder).findLast(isWhole) ?? 0;
  }

  /** A small state always is, so that the picture has all of it. A large one is once its changes outweigh it. */
  isDueWhole(batch: number): boolean {
    return this.size <= Math.max(SAMPLE_LIMIT, this.changes) || batch - this.lastWhole >= MOST_BATCHES_OF_CHANGES;
  }

  add(batch: number, isWhole: boolean, entries: number, size: number): void {
    this.size = size;
    this.changes = isWhole ? 0 : this.changes + entries;
    if (isWhole) this.lastWhole = batch;
  }

  /** Call it once a batch is committed, as no restart will then need what came before the last whole one. */
  trim(): void {
    const { files, folder, lastWhole } = this;
    if (this.oldest === lastWhole) return;
    for (const old of numbersIn(files, folder)) if (old < lastWhole) files.remove(stateFolderOf(folder, old));
    this.oldest = lastWhole;
  }
}
