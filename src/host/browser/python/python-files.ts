// The page's side of Python: it fetches, makes and keeps all that an interpreter is started from.
import lock from 'pyodide/pyodide-lock.json?url';
import runtime from 'pyodide/pyodide.asm.mjs?url';
import wasm from 'pyodide/pyodide.asm.wasm?url';
// oxlint-disable-next-line import/default -- the build gives the file's address
import loader from 'pyodide/pyodide.mjs?url';
import standardLibrary from 'pyodide/python_stdlib.zip?url';
import { archive, downloadBytes, snapshotKey } from 'virtual:python-archive';
import { loading as words } from '../../../messages/en/loading.ts';
import { builtSource, counting, loadPackages, type Wheel, type WheelCache } from '../../../python/packages.ts';
import { whileLoading } from '../loading.ts';
import { bytesOf, type PythonFile } from './load-pyodide.ts';
import type { Preparation } from './prepare.worker.ts';
import { StoredFiles } from './stored-files.ts';

/** Each address has a hash of the content in it, so what is stored under one is never stale. */
const ADDRESSES = { loader, runtime, wasm, standardLibrary, lock, archive };
const SNAPSHOT = `python-snapshot-${snapshotKey}`;

type Downloads = Record<keyof typeof ADDRESSES, Blob>;

const stored = new StoredFiles('shuffleboard-python');

async function download(address: string, onBytes: (count: number) => void): Promise<Blob> {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`${address} gave ${response.status}`);
  const content = await new Response(response.body.pipeThrough(counting(onBytes))).blob();
  void stored.write(address, content);
  return content;
}

function loadDownloads(): Promise<Downloads> {
  return whileLoading(words.python, async (report) => {
    let received = 0;
    const count = (bytes: number): void =>
      report(words.downloadingPython(Math.min(100, Math.round((100 * (received += bytes)) / downloadBytes))));
    const load = async ([name, address]: [string, string]) => [
      name,
      (await stored.read(address)) ?? (await download(address, count)),
    ];
    return Object.fromEntries(await Promise.all(Object.entries(ADDRESSES).map(load)));
  });
}

function prepare(preparation: Preparation): Promise<Blob> {
  const worker = new Worker(new URL('./prepare.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Blob>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    worker.postMessage(preparation);
  }).finally(() => worker.terminate());
}

async function makeSnapshot(downloads: Downloads): Promise<Blob> {
  const snapshot = await prepare({ files: downloads });
  void stored.keepOnly(Object.values(ADDRESSES)).then(() => stored.write(SNAPSHOT, snapshot));
  return snapshot;
}

async function loadAll(): Promise<Record<PythonFile, Blob>> {
  const [downloads, kept] = await Promise.all([loadDownloads(), stored.read(SNAPSHOT)]);
  const snapshot = kept ?? (await whileLoading(words.startingPython, () => makeSnapshot(downloads)));
  return { ...downloads, snapshot };
}

let files: ReturnType<typeof loadAll> | undefined;

export function loadPythonFiles(): Promise<Record<PythonFile, Blob>> {
  return (files ??= loadAll().catch((error: Error) => {
    files = undefined;
    throw new Error(words.pythonFailed(error.message));
  }));
}

const storedWheels = new StoredFiles('shuffleboard-python-packages');
const wheelCache: WheelCache = {
  read: (key) => storedWheels.read(key).then((blob) => blob && bytesOf(blob)),
  write: (key, bytes) => storedWheels.write(key, new Blob([bytes as BlobPart])),
};

/** The module's name comes from a stranger's code, and can only choose among the lock file's packages. */
export async function loadWheels(module: string): Promise<Wheel[]> {
  const all = await loadPythonFiles();
  const known = JSON.parse(await all.lock.text());
  return whileLoading(words.module(module), (report) => {
    let received = 0;
    return loadPackages(module, {
      lock: known,
      source: new URL(builtSource(), location.href),
      cache: wheelCache,
      onBytes: (count, host) => report(words.fetchingModule(module, host, ((received += count) / 1e6).toFixed(1))),
      compile(wheels) {
        report(words.preparingModule(module));
        return bytesOf(prepare({ files: all, package: { wheels, module } }));
      },
    });
  });
}
