import * as fs from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import type { FileStat, FileSystem } from '../../engine/files/file-system.ts';
import { checkPath, splitUrl } from '../../engine/files/paths.ts';
import { SparkError } from '../../engine/spark-error.ts';

function inFolder(path: string): string {
  fs.mkdirSync(dirname(path), { recursive: true });
  return path;
}

/** The real files, which every thread shares. */
export const disk: FileSystem = {
  resolve(url: string): string {
    const { scheme, authority, path } = splitUrl(url);
    if (scheme && scheme !== 'file') {
      throw new SparkError(`No FileSystem for scheme "${scheme}": the command line reads local files only.`);
    }
    if (authority && authority !== 'localhost') {
      throw new SparkError(`Wrong FS: ${url}, expected: file:///. Write three slashes before an absolute path.`);
    }
    return resolve(checkPath(path)).replaceAll(sep, '/');
  },

  stat(path: string): FileStat | undefined {
    if (!fs.existsSync(path)) return undefined;
    const stat = fs.statSync(path);
    return { isFolder: stat.isDirectory(), size: stat.size, modified: stat.mtimeMs };
  },

  list: (folder) => fs.readdirSync(folder),

  read(path: string, start = 0, end?: number): Uint8Array {
    if (start === 0 && end === undefined) return fs.readFileSync(path);
    const file = fs.openSync(path, 'r');
    try {
      const bytes = new Uint8Array(Math.max(0, (end ?? fs.fstatSync(file).size) - start));
      return bytes.subarray(0, fs.readSync(file, bytes, 0, bytes.length, start));
    } finally {
      fs.closeSync(file);
    }
  },

  write: (path, bytes) => fs.writeFileSync(inFolder(path), bytes),
  append: (path, bytes) => fs.appendFileSync(inFolder(path), bytes),
  mkdir: (path) => void fs.mkdirSync(path, { recursive: true }),
  remove: (path) => fs.rmSync(path, { recursive: true, force: true }),
  takeChanges: () => [],
  apply() {},
};
