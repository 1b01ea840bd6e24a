// How input files become partitions, by Hadoop's rules.
import { checkPartitionCount } from '../lineage/rdd-node.ts';
import { isSplittable } from './codecs.ts';
import type { InputFile } from './input-files.ts';

/** A range of a file's bytes. It holds the lines that start after `start` and at or before `end`. */
export interface FileSplit extends InputFile {
  start: number;
  end: number;
}

/** The block size that Hadoop reports for a local disk. */
const BLOCK_SIZE = 32 * 2 ** 20;
/** A file's last split may be this much larger than the others. */
const SLOP = 1.1;

const totalSize = (files: readonly InputFile[]): number => files.reduce((sum, { size }) => sum + size, 0);

export function splitFiles(files: readonly InputFile[], minPartitions: number): FileSplit[] {
  const goal = Math.floor(totalSize(files) / Math.max(1, checkPartitionCount(minPartitions)));
  const splitSize = Math.max(1, Math.min(goal, BLOCK_SIZE));
  const splits: FileSplit[] = [];
  for (const file of files) {
    let start = 0;
    for (; isSplittable(file.path) && (file.size - start) / splitSize > SLOP; start += splitSize) {
      splits.push({ ...file, start, end: start + splitSize });
    }
    if (start < file.size) splits.push({ ...file, start, end: file.size });
  }
  return splits;
}

/** Groups whole files, closing a group when it reaches its share of the bytes. */
export function groupFiles(files: readonly InputFile[], minPartitions: number): InputFile[][] {
  const share = Math.ceil(totalSize(files) / Math.max(1, minPartitions));
  const groups: InputFile[][] = [[]];
  let size = 0;
  for (const file of files) {
    groups[groups.length - 1].push(file);
    size += file.size;
    if (share === 0 || size < share) continue;
    groups.push([]);
    size = 0;
  }
  return groups.filter((group) => group.length > 0);
}
