// `_spark_metadata`, in Spark's format: the files of each batch that a streaming query has written to a folder.
import type { FileSystem } from '../../engine/files/file-system.ts';
import { baseName, childOf } from '../../engine/files/paths.ts';
import { numbersIn, readWhole, writeWhole } from '../../engine/files/whole-files.ts';

/** Spark expects every tenth entry to repeat all before it. */
const COMPACT_EVERY = 10;
const [HEADER, COMPACT] = ['v1', '.compact'];

export const sinkLogOf = (folder: string): string => childOf(folder, '_spark_metadata');

function describeFile(files: FileSystem, path: string): string {
  const { size, modified } = files.stat(path)!;
  const url = `file://${path.split('/').map(encodeURIComponent).join('/').replaceAll('%3D', '=')}`;
  const status = {
    size,
    isDir: false,
    modificationTime: Math.floor(modified),
    blockReplication: 1,
    blockSize: 2 ** 25,
  };
  return JSON.stringify({ path: url, ...status, action: 'add' });
}

/** The entries from the last compact one on, which together list every file. */
function currentEntries(files: FileSystem, log: string): string[] {
  const names = new Set(files.list(log));
  const all = numbersIn(files, log).flatMap(
    (batch) => [`${batch}${COMPACT}`, `${batch}`].find((name) => names.has(name)) ?? [],
  );
  return all
    .slice(
      Math.max(
        0,
        all.findLastIndex((name) => name.endsWith(COMPACT)),
      ),
    )
    .map((name) => childOf(log, name));
}

const linesOf = (files: FileSystem, entries: string[]): string[] =>
  entries.flatMap((entry) => readWhole(files, entry).split('\n').slice(1).filter(Boolean));

export function recordBatch(files: FileSystem, log: string, batch: number, paths: string[]): void {
  const isCompact = (batch + 1) % COMPACT_EVERY === 0;
  const earlier = isCompact ? currentEntries(files, log) : [];
  const lines = [HEADER, ...linesOf(files, earlier), ...paths.map((path) => describeFile(files, path))];
  writeWhole(files, childOf(log, `${batch}${isCompact ? COMPACT : ''}`), lines.join('\n'));
  // The compact entry before this one is of no more use, and together they would grow as the square of the batches.
  for (const entry of earlier) if (entry.endsWith(COMPACT)) files.remove(entry);
}

/** The names of the files that count, if a query wrote the folder. Names serve a folder that has been moved, too. */
export function committedNames(files: FileSystem, folder: string): Set<string> | undefined {
  const log = sinkLogOf(folder);
  if (!files.stat(folder)?.isFolder || !files.stat(log)?.isFolder) return undefined;
  const urls = linesOf(files, currentEntries(files, log)).map((line) => (JSON.parse(line) as { path: string }).path);
  return new Set(urls.map((url) => decodeURIComponent(baseName(url))));
}
