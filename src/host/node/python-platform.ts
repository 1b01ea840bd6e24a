import * as fs from 'node:fs';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { receiveMessageOnPort, type MessagePort as NodePort } from 'node:worker_threads';
import type { PyodideAPI } from 'pyodide';
import type { FileBridge, PythonPlatform } from '../../python/platform.ts';
import { restoreSnapshot, type LoadPyodide } from '../../python/snapshot.ts';

/** The interpreter's own folders, which hide the real ones. */
const VIRTUAL = ['lib', 'dev', 'proc'];

/** Puts the real folders at their real paths. */
function mountDisk({ FS }: PyodideAPI): FileBridge {
  const { NODEFS } = FS.filesystems;
  for (const name of fs.readdirSync('/')) {
    if (VIRTUAL.includes(name) || !fs.existsSync(`/${name}`) || !fs.statSync(`/${name}`).isDirectory()) continue;
    FS.mkdirTree(`/${name}`);
    FS.mount(NODEFS, { root: fs.realpathSync(`/${name}`) }, `/${name}`);
  }
  // Emscripten remembers every name that it has looked up, though another thread may since have removed the file.
  const known = new Set<unknown>();
  const { createNode } = NODEFS;
  NODEFS.createNode = (...args: unknown[]) => {
    const node = createNode(...args);
    known.add(node);
    return node;
  };
  return {
    toPython() {
      for (const node of known) Reflect.get(FS, 'hashRemoveNode')(node);
      known.clear();
    },
    fromPython() {},
  };
}

/** `folder` is where the build put Pyodide, the snapshot and the archive. */
export function createPythonPlatform(folder: URL): PythonPlatform {
  const read = (name: string): Promise<Uint8Array> => readFile(new URL(name, folder));
  const load: LoadPyodide = async (config) => {
    const { loadPyodide } = await import(/* @vite-ignore */ new URL('pyodide.mjs', folder).href);
    return loadPyodide({ ...config, indexURL: fileURLToPath(folder) });
  };
  return {
    restore: () => restoreSnapshot(load, read('snapshot.bin')),
    loadArchive: () => read('pyspark.zip'),
    bridgeFiles: mountDisk,
    environment: process.env,
    readInput: (buffer) => fs.readSync(0, buffer),
    receiveQueued: (port) => receiveMessageOnPort(port as unknown as NodePort)?.message,
  };
}
