import { isSplittable } from '../../engine/files/codecs.ts';
import type { InputFile } from '../../engine/files/input-files.ts';
import type { FileSplit } from '../../engine/files/splits.ts';
import { checkPartitionCount } from '../../engine/lineage/rdd-node.ts';
import type { RuntimeConfig } from '../settings.ts';

/** Spark cuts large files and packs small ones, the largest first, counting a fixed cost for opening each. */
export function packFiles<File extends InputFile>(
  files: File[],
  canSplit: boolean,
  cores: number,
  conf: RuntimeConfig,
): (File & FileSplit)[][] {
  const cost = conf.quantity('files.openCostInBytes');
  const total = files.reduce((sum, { size }) => sum + size + cost, 0);
  const most = Math.max(
    1,
    Math.min(conf.quantity('files.maxPartitionBytes'), Math.max(cost, Math.floor(total / cores))),
  );
  const stepIn = ({ path, size }: File): number => (canSplit && isSplittable(path) ? most : Math.max(1, size));
  checkPartitionCount(files.reduce((sum, file) => sum + Math.floor(file.size / Math.max(most, stepIn(file))), 0));
  const splits = files.flatMap((file) => {
    const step = stepIn(file);
    return Array.from({ length: Math.ceil(file.size / step) }, (_, at) => ({
      ...file,
      start: at * step,
      end: Math.min(file.size, (at + 1) * step),
    }));
  });
  const partitions: (typeof splits)[] = [];
  let filled = Infinity;
  for (const split of splits.sort((a, b) => b.end - b.start - (a.end - a.start))) {
    if (filled + split.end - split.start > most) {
      partitions.push([]);
      filled = 0;
    }
    partitions[partitions.length - 1].push(split);
    filled += split.end - split.start + cost;
  }
  return partitions;
}

/** The bucket that a file's name says it belongs to, or NaN. */
export const bucketOf = (path: string): number => Number(/_(\d+)(\.[^/_]*)?$/.exec(path)?.[1]);

/** A partition for each bucket, with its files whole. */
export function packBuckets<File extends InputFile>(files: File[], count: number): (File & FileSplit)[][] {
  const partitions = Array.from({ length: count }, (): (File & FileSplit)[] => []);
  for (const file of files) partitions[bucketOf(file.path)].push({ ...file, start: 0, end: file.size });
  return partitions;
}
