import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { receiveMessageOnPort, type MessagePort as NodePort } from 'node:worker_threads';
import type { PyodideAPI } from 'pyodide';
import { compileImports } from '../../python/bytecode.ts';
import { trackNodes } from '../../python/name-cache.ts';
import { builtSource, loadPackages, type WheelCache } from '../../python/packages.ts';
import type { FileBridge, PythonPlatform } from '../../python/platform.ts';
import { restoreSnapshot, type LoadPyodide } from '../../python/snapshot.ts';
import { disk } from './disk.ts';
import { isWindows } from './native-paths.ts';
import { rememberFunctions } from './tune-v8.ts';
import { findDrives, mountDrives } from './windows-drives.ts';

/** The interpreter's own folders, which hide the real ones. */
const VIRTUAL = ['lib', 'dev', 'proc'];

const [O_EXCL, EEXIST] = [0o200, 20];

/** Emscripten looks for a file and then creates it empty, which fails or loses data if another task has just done so. */
function shareCreation({ FS }: PyodideAPI): void {
  const { NODEFS } = FS.filesystems;
  const { mknod } = NODEFS.node_ops;
  NODEFS.node_ops.mknod = (parent: object, name: string, mode: number, device: number) => {
    if (!FS.isFile(mode)) return mknod(parent, name, mode, device);
    NODEFS.tryFSOperation(() => fs.appendFileSync(join(NODEFS.realPath(parent), name), '', { mode }));
    return NODEFS.createNode(parent, name, mode, device);
  };
  const { open } = FS;
  FS.open = (path: string, flags: string | number, mode?: number) => {
    try {
      return open(path, flags, mode);
    } catch (error) {
      if (Reflect.get(error as object, 'errno') !== EEXIST || Number(flags) & O_EXCL) throw error;
      return open(path, flags, mode);
    }
  };
}

function mountRoot({ FS }: PyodideAPI): void {
  for (const name of fs.readdirSync('/')) {
    if (VIRTUAL.includes(name) || !fs.existsSync(`/${name}`) || !fs.statSync(`/${name}`).isDirectory()) continue;
    FS.mkdirTree(`/${name}`);
    FS.mount(FS.filesystems.NODEFS, { root: fs.realpathSync(`/${name}`) }, `/${name}`);
  }
}

/** Puts the real folders at the paths by which the engine knows them. */
function mountDisk(pyodide: PyodideAPI): FileBridge {
  const { NODEFS } = pyodide.FS.filesystems;
  if (isWindows) mountDrives(pyodide, findDrives());
  else mountRoot(pyodide);
  shareCreation(pyodide);
  return { toPython: trackNodes(pyodide, (node) => node.node_ops === NODEFS.node_ops), fromPython() {} };
}

const WHEELS = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'shuffleboard');

const wheelCache: WheelCache = {
  read: (key) => readFile(join(WHEELS, key)).catch(() => undefined),
  async write(key, bytes) {
    const unfinished = join(WHEELS, randomUUID());
    disk.write(unfinished, bytes);
    fs.renameSync(unfinished, join(WHEELS, key));
  },
};

/** `folder` is where the build put Pyodide, the snapshot and the archive. */
export function createPythonPlatform(folder: URL): PythonPlatform {
  const read = (name: string): Promise<Uint8Array> => readFile(new URL(name, folder));
  const load: LoadPyodide = async (config) => {
    const { loadPyodide } = await import(/* @vite-ignore */ new URL('pyodide.mjs', folder).href);
    return loadPyodide({ ...config, indexURL: fileURLToPath(folder) });
  };
  const restore = (): Promise<PyodideAPI> => restoreSnapshot(load, read('snapshot.bin')).then(rememberFunctions);
  const loadArchive = (): Promise<Uint8Array> => read('pyspark.zip');
  return {
    restore,
    loadArchive,
    loadWheels: async (module) =>
      loadPackages(module, {
        lock: JSON.parse(await readFile(new URL('pyodide-lock.json', folder), 'utf8')),
        source: new URL(process.env.SHUFFLEBOARD_PACKAGES?.replace(/\/?$/, '/') ?? builtSource(), folder),
        cache: wheelCache,
        compile: async (wheels) => compileImports(await restore(), await loadArchive(), wheels, module),
      }),
    bridgeFiles: mountDisk,
    environment: isWindows ? { ...process.env, TMPDIR: disk.resolve(tmpdir()) } : process.env,
    readInput: (buffer) => fs.readSync(0, buffer),
    receiveQueued: (port) => receiveMessageOnPort(port as unknown as NodePort)?.message,
  };
}
