// Which files a path names, the columns that their folders' names hold, and how they are packed into partitions.
import type { FileSystem } from '../../engine/files/file-system.ts';
import { expandGlob, visibleChildren, type InputFile } from '../../engine/files/input-files.ts';
import { explainMissingPath } from '../../engine/files/missing-path.ts';
import { baseName } from '../../engine/files/paths.ts';
import { isGzip, type FileSplit } from '../../engine/files/splits.ts';
import { checkPartitionCount } from '../../engine/lineage/rdd-node.ts';
import { AnalysisException } from '../errors.ts';
import type { RuntimeConfig } from '../settings.ts';

const NULL_FOLDER = '__HIVE_DEFAULT_PARTITION__';

export interface DataFile extends InputFile {
  /** From folders named `column=value`. */
  folderValues: Record<string, string | null>;
}

const escapeFolder = (text: string): string =>
  text.replace(
    /["#%'*/:=?\\{[\]^\p{Cc}]/gu,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
const unescapeFolder = (text: string): string =>
  text.replace(/%([\dA-F]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

export const folderName = (column: string, value: string | null): string =>
  `${escapeFolder(column)}=${value ? escapeFolder(value) : NULL_FOLDER}`;

export function listDataFiles(files: FileSystem, patterns: readonly string[], isRecursive: boolean): DataFile[] {
  const visit = (path: string, folderValues: DataFile['folderValues'], isRoot = false): DataFile[] => {
    const stat = files.stat(path);
    if (!stat?.isFolder) return [{ path, size: stat?.size ?? 0, folderValues }];
    const [column, value] = baseName(path).split('=').map(unescapeFolder);
    if (!isRoot && !isRecursive && value === undefined) return [];
    const values =
      isRoot || isRecursive ? folderValues : { ...folderValues, [column]: value === NULL_FOLDER ? null : value };
    return visibleChildren(files, path).flatMap((child) => visit(child, values));
  };
  return patterns.flatMap((pattern) => {
    const matches = pattern ? expandGlob(files, files.resolve(pattern)) : [];
    if (matches.length === 0) throw new AnalysisException('PATH_NOT_FOUND', explainMissingPath(files, pattern));
    return matches.flatMap((path) => visit(path, {}, true));
  });
}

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
  const stepIn = ({ path, size }: File): number => (canSplit && !isGzip(path) ? most : Math.max(1, size));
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
