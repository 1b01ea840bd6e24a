// Compiles the Python package and makes the command line's snapshot, with Pyodide itself. Both are cached by content.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import { zipSync } from 'fflate';
import { loadPyodide, version } from 'pyodide';
import type { Plugin, UserConfig } from 'vite';
import { makeSnapshot, restoreSnapshot } from '../src/python/snapshot.ts';

const MODULE = 'virtual:python-archive';
const SOURCES = 'src/python';
const CACHE = 'node_modules/.cache/shuffleboard';
const CACHED_FILES_KEPT = 24;
const PYODIDE_FILES = ['pyodide.mjs', 'pyodide.asm.mjs', 'pyodide.asm.wasm', 'python_stdlib.zip', 'pyodide-lock.json'];
/** What the snapshot may import. Every other subpackage is read from the archive when a program imports it. */
const CORE = /^(py4j\/|pyspark\/(_runtime\/|_tasks\/|core\/|errors\/|[^/]+$))/;

type Files = Record<string, Uint8Array>;

function readPythonSources(): Files {
  const paths = fs
    .readdirSync(SOURCES, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'));
  const sources = paths.filter((path) => /\.(py|json)$/.test(path)).sort();
  return Object.fromEntries(sources.map((path) => [path, fs.readFileSync(join(SOURCES, path))]));
}

/** The same files always give the same bytes. */
const zip = (files: Files, level: 0 | 6): Uint8Array => zipSync(files, { level, mtime: '2020-01-01' });

const digest = (bytes: Uint8Array): string =>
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

const zipCore = (): Uint8Array =>
  zip(Object.fromEntries(Object.entries(readPythonSources()).filter(([path]) => CORE.test(path))), 0);

function buildSnapshot(): Promise<Uint8Array> {
  const core = zipCore();
  return cached('snapshot.bin', core, () => makeSnapshot(loadPyodide, core));
}

const COMPILE = `
import importlib.util, marshal
from pyodide.ffi import to_js
UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
lambda path, source: to_js(UNCHECKED + marshal.dumps(compile(source, "/lib/pyspark.zip/" + path, "exec")))`;

/** Bytecode only, since compiling in WebAssembly at every import is slow. */
function buildArchive(): Promise<Uint8Array> {
  const sources = readPythonSources();
  return cached('pyspark.zip', zip(sources, 0), async () => {
    const compile = (await restoreSnapshot(loadPyodide, buildSnapshot())).runPython(COMPILE);
    const compiled = Object.entries(sources).map(([path, source]) =>
      path.endsWith('.py') ? [`${path}c`, compile(path, source.toString())] : [path, source],
    );
    return zip(Object.fromEntries(compiled), 6);
  });
}

const pyodideFile = (name: string): Uint8Array => fs.readFileSync(join('node_modules/pyodide', name));

/** Packages such as numpy come from Pyodide's distribution, unless the build names another address. */
function definePackageSource(): UserConfig {
  const source = process.env.SHUFFLEBOARD_PACKAGES ?? `https://cdn.jsdelivr.net/pyodide/v${version}/full`;
  return { define: { PYTHON_PACKAGE_SOURCE: JSON.stringify(source.replace(/\/?$/, '/')) } };
}

/** Puts all that the built-in interpreter is made from, and the sources for a native one, into the command line's `python` folder. */
export function pythonForCommandLine(): Plugin {
  return {
    name: 'python-files',
    config: definePackageSource,
    async generateBundle() {
      const emit = (name: string, source: Uint8Array): void =>
        void this.emitFile({ type: 'asset', fileName: `python/${name}`, source });
      for (const name of [...PYODIDE_FILES, 'pyodide.mjs.map']) emit(name, pyodideFile(name));
      for (const [path, source] of Object.entries(readPythonSources())) emit(`native/${path}`, source);
      emit('pyspark.zip', await buildArchive());
      emit('snapshot.bin', await buildSnapshot());
    },
  };
}

/** Provides `virtual:python-archive`. A snapshot made in Node does not work in a browser, so the page makes its own. */
export function pythonForSite(): Plugin {
  return {
    name: 'python-archive',
    config: definePackageSource,
    resolveId: (id) => (id === MODULE ? `\0${id}` : null),
    async load(id) {
      if (id !== `\0${MODULE}`) return null;
      const archive = await buildArchive();
      const path = resolve(CACHE, `${digest(archive)}.zip`);
      fs.writeFileSync(path, archive);
      const size = PYODIDE_FILES.reduce((sum, name) => sum + pyodideFile(name).length, archive.length);
      return `export { default as archive } from ${JSON.stringify(`${path}?url`)};
        export const snapshotKey = '${digest(zipCore())}';
        export const downloadBytes = ${size};`;
    },
  };
}
