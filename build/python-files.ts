// Compiles the Python package and makes the command line's snapshot, with Pyodide itself. Both are cached by content.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { loadPyodide, version } from 'pyodide';
import type { Plugin } from 'vite';
import { makeSnapshot, restoreSnapshot } from '../src/python/snapshot.ts';

const SOURCES = 'src/python';
const CACHE = 'node_modules/.cache/shuffleboard';
const CACHED_FILES_KEPT = 24;
const PYODIDE_FILES = ['pyodide.mjs', 'pyodide.asm.mjs', 'pyodide.asm.wasm', 'python_stdlib.zip', 'pyodide-lock.json'];
/** What the snapshot may import. Every other subpackage is read from the archive when a program imports it. */
const CORE = /^(py4j\/|pyspark\/(_runtime\/|_tasks\/|core\/|errors\/|[^/]+$))/;

type Files = Record<string, Uint8Array>;

export function readPythonSources(): Files {
  const paths = fs
    .readdirSync(SOURCES, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'));
  const sources = paths.filter((path) => path.endsWith('.py')).sort();
  return Object.fromEntries(sources.map((path) => [path, fs.readFileSync(join(SOURCES, path))]));
}

/** The same files always give the same bytes. */
const zip = (files: Files, level: 0 | 6): Uint8Array => zipSync(files, { level, mtime: '2020-01-01' });

export const digest = (bytes: Uint8Array): string =>
  createHash('sha256').update(version).update(bytes).digest('hex').slice(0, 16);

async function cached(name: string, input: Uint8Array, make: () => Promise<Uint8Array>): Promise<Uint8Array> {
  const path = join(CACHE, `${digest(input)}-${name}`);
  if (!fs.existsSync(path)) {
    fs.mkdirSync(CACHE, { recursive: true });
    fs.writeFileSync(`${path}.${process.pid}`, await make());
    fs.renameSync(`${path}.${process.pid}`, path);
  }
  fs.utimesSync(path, new Date(), new Date());
  const all = fs.readdirSync(CACHE).map((each) => join(CACHE, each));
  all.sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs);
  for (const old of all.slice(CACHED_FILES_KEPT)) fs.rmSync(old);
  return fs.readFileSync(path);
}

function buildSnapshot(): Promise<Uint8Array> {
  const core = zip(Object.fromEntries(Object.entries(readPythonSources()).filter(([path]) => CORE.test(path))), 0);
  return cached('snapshot.bin', core, () => makeSnapshot(loadPyodide, core));
}

const COMPILE = `
import importlib.util, marshal
from pyodide.ffi import to_js
UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
lambda path, source: to_js(UNCHECKED + marshal.dumps(compile(source, "/lib/pyspark.zip/" + path, "exec")))`;

/** Bytecode only, since compiling in WebAssembly at every import is slow. */
export function buildArchive(): Promise<Uint8Array> {
  const sources = readPythonSources();
  return cached('pyspark.zip', zip(sources, 0), async () => {
    const compile = (await restoreSnapshot(loadPyodide, buildSnapshot())).runPython(COMPILE);
    const compiled = Object.entries(sources).map(([path, source]) => [`${path}c`, compile(path, source.toString())]);
    return zip(Object.fromEntries(compiled), 6);
  });
}

/** Puts all that an interpreter is made from into the build's `python` folder. */
export function pythonFiles(target: 'site' | 'commandLine'): Plugin {
  return {
    name: 'python-files',
    async generateBundle() {
      const emit = (name: string, source: Uint8Array): void =>
        void this.emitFile({ type: 'asset', fileName: `python/${name}`, source });
      for (const name of PYODIDE_FILES) emit(name, fs.readFileSync(join('node_modules/pyodide', name)));
      emit('pyspark.zip', await buildArchive());
      // A snapshot made in Node does not work in a browser, so the page makes its own.
      if (target === 'commandLine') emit('snapshot.bin', await buildSnapshot());
    },
  };
}
