// The engine and the built-in Python know one kind of absolute path, which starts with a slash. On Windows, `C:\data`
// is `/C:/data`, as in Hadoop's URLs, and the share `\\server\data` is `/UNC:/server/data`.
import { posix, win32 } from 'node:path';

export interface PathStyle {
  /** The engine's absolute path for one that a user wrote, or for one of its own. */
  resolve(path: string): string;
  /** The form in which the operating system takes an engine's path. */
  toNative(path: string): string;
}

/** No name on Windows has a colon, so a drive starts the path anew wherever it stands, as after Python's `join`. */
export function withDriveAsFolder(path: string): string {
  return path
    .replace(/^\\\\/, '/UNC:/')
    .replaceAll('\\', '/')
    .replace(/^(?:.*\/)?([a-z]|UNC):(?=\/|$)/i, (_, drive: string) => `/${drive.toUpperCase()}:`);
}

const toWindows = (path: string): string =>
  withDriveAsFolder(path)
    .replace(/^\/UNC:/, '/')
    .replace(/^\/([A-Z]:)\/?/, '$1/')
    .replaceAll('/', '\\');

export const WINDOWS_PATHS: PathStyle = {
  resolve: (path) => withDriveAsFolder(win32.resolve(toWindows(path))).replace(/\/$/, ''),
  toNative: toWindows,
};

export const isWindows = process.platform === 'win32';

export const nativePaths: PathStyle = isWindows ? WINDOWS_PATHS : { resolve: posix.resolve, toNative: (path) => path };
