import type { LoadPyodide } from '../../../python/snapshot.ts';

export type PythonFile = 'loader' | 'runtime' | 'wasm' | 'standardLibrary' | 'lock' | 'archive' | 'snapshot';

export type ReadPythonFile = (name: PythonFile) => Promise<Blob>;

/** Pyodide insists on an address for its files. No request is ever made to it. */
const NOWHERE = 'https://pyodide.invalid/';

const importScript = (script: Blob) =>
  import(/* @vite-ignore */ URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));

/** Starts Pyodide in a worker from files that are already at hand, since the sandbox can make no request. */
export const loaderOf =
  (read: ReadPythonFile): LoadPyodide =>
  async (config) => {
    const [{ loadPyodide }, runtime, wasm, standardLibrary, lock] = await Promise.all([
      read('loader').then(importScript),
      read('runtime').then(importScript),
      read('wasm'),
      read('standardLibrary'),
      read('lock').then((blob) => blob.text()),
    ]);
    const { fetch } = globalThis;
    globalThis.fetch = async (url) =>
      String(url).endsWith('.wasm')
        ? new Response(wasm, { headers: { 'Content-Type': 'application/wasm' } })
        : new Response(standardLibrary);
    try {
      return await loadPyodide({
        ...config,
        indexURL: NOWHERE,
        lockFileContents: lock,
        createPyodideModule: runtime.default,
      });
    } finally {
      globalThis.fetch = fetch;
    }
  };

export const bytesOf = async (blob: Blob | Promise<Blob>): Promise<Uint8Array> =>
  new Uint8Array(await (await blob).arrayBuffer());
