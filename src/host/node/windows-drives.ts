// The built-in Python is a POSIX program wherever it runs. This shows it Windows' drives, as folders such as `/C:`.
import { existsSync } from 'node:fs';
import type { PyodideAPI } from 'pyodide';
import { withDriveAsFolder } from './native-paths.ts';

/** Emscripten's calls that take a name from a path themselves. All others go through `lookupPath`. */
const TAKE_A_PATH = ['lookupPath', 'mknod', 'rmdir', 'unlink'];

/** The real root of each drive, by its name. */
export function findDrives(): Map<string, string> {
  const drives = Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (letter) => [`${letter}:`, `${letter}:/`] as const);
  return new Map(drives.filter(([, root]) => existsSync(root)));
}

/** Mounts the drives, and lets `open`, `os` and `import` take paths as Windows writes them. */
export function mountDrives({ FS }: PyodideAPI, drives: ReadonlyMap<string, string>): void {
  for (const [name, root] of drives) {
    FS.mkdir(`/${name}`);
    FS.mount(FS.filesystems.NODEFS, { root }, `/${name}`);
  }
  const calls = FS as unknown as Record<string, (path: string, ...rest: unknown[]) => unknown>;
  for (const name of TAKE_A_PATH) {
    const call = calls[name];
    calls[name] = (path, ...rest) => call(withDriveAsFolder(path), ...rest);
  }
  const { rename } = FS;
  FS.rename = (from: string, to: string) => rename(withDriveAsFolder(from), withDriveAsFolder(to));
}
