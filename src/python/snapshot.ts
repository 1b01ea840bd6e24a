// A cold interpreter takes seconds to start, so each one is restored from a copy of the memory of one that has.
import type { PyodideAPI, PyodideConfig } from 'pyodide';

export const ARCHIVE_PATH = '/lib/pyspark.zip';

export type LoadPyodide = (config: PyodideConfig) => Promise<PyodideAPI>;

const configuration = (): PyodideConfig => ({
  _sysExecutable: 'python',
  env: { HOME: '/', PYTHONHASHSEED: '0', PYTHONDONTWRITEBYTECODE: '1' },
});

/** `archive` is a zip that holds at least the core of `pyspark`. */
export async function makeSnapshot(load: LoadPyodide, archive: Uint8Array): Promise<Uint8Array> {
  const pyodide = await load({ ...configuration(), _makeSnapshot: true });
  pyodide.FS.writeFile(ARCHIVE_PATH, archive);
  pyodide.runPython(`import sys; sys.path.append('${ARCHIVE_PATH}'); import pyspark._runtime.preload`);
  return pyodide.makeMemorySnapshot();
}

export const restoreSnapshot = (load: LoadPyodide, snapshot: Uint8Array | Promise<Uint8Array>): Promise<PyodideAPI> =>
  load({ ...configuration(), _loadSnapshot: snapshot });
