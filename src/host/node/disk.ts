import * as fs from 'node:fs';
import { dirname } from 'node:path';
import type { FileStat, FileSystem } from '../../engine/files/file-system.ts';
import { checkPath, parentOf, splitUrl } from '../../engine/files/paths.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { nativePaths } from './native-paths.ts';

const { toNative } = nativePaths;

function inFolder(path: string): string {
  fs.mkdirSync(dirname(toNative(path)), { recursive: true });
  return toNative(path);
}

/** The real files, which every thread shares. */
export const disk: FileSystem = {
  resolve(url: string): string {
    const { scheme, authority, path } = splitUrl(url);
    // Databricks' store is the working folder, as the page's files are.
    if (scheme === 'dbfs') return nativePaths.resolve(`./${authority}${path}`);
    if (scheme && scheme !== 'file') {
      throw new SparkError(`No FileSystem for scheme "${scheme}": the command line reads local files only.`);
    }
    if (authority && authority !== 'localhost') {
      throw new SparkError(`Wrong FS: ${url}, expected: file:///. Write three slashes before an absolute path.`);
    }
    return nativePaths.resolve(checkPath(path));
  },

  stat(path: string): FileStat | undefined {
    if (!fs.existsSync(toNative(path))) return undefined;
    const stat = fs.statSync(toNative(path));
    return { isFolder: stat.isDirectory(), size: stat.size, modified: stat.mtimeMs };
  },

  isLink(path: string): boolean {
    // Below a file there is nothing, but `lstat` calls that an error.
    if (!disk.stat(parentOf(path))?.isFolder) return false;
    return fs.lstatSync(toNative(path), { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  },

  list: (folder) => fs.readdirSync(toNative(folder)),

  read(path: string, start = 0, end?: number): Uint8Array {
    if (start === 0 && end === undefined) return fs.readFileSync(toNative(path));
    const file = fs.openSync(toNative(path), 'r');
    try {
      const bytes = new Uint8Array(Math.max(0, (end ?? fs.fstatSync(file).size) - start));
      return bytes.subarray(0, fs.readSync(file, bytes, 0, bytes.length, start));
    } finally {
      fs.closeSync(file);
    }
  },

  write: (path, bytes) => fs.writeFileSync(inFolder(path), bytes),
  append: (path, bytes) => fs.appendFileSync(inFolder(path), bytes),
  mkdir: (path) => void fs.mkdirSync(toNative(path), { recursive: true }),
  create: (path, bytes) => fs.writeFileSync(toNative(path), bytes),
  rename: (from, to) => fs.renameSync(toNative(from), toNative(to)),
  // A task may add a file to a folder while it is being emptied.
  remove: (path) => fs.rmSync(toNative(path), { recursive: true, force: true, maxRetries: 3 }),
  takeChanges: () => [],
  apply() {},
};
