// Makes V8 run small jobs and Python's interpreter faster. A browser cannot be told any of this, and a recent one needs little of it.
import { setFlagsFromString } from 'node:v8';
import type { PyodideAPI } from 'pyodide';

/** The flags are the whole process's. */
export function tuneCompilers(): void {
  // A small job calls most functions only a few times, and by default those get no inline caches.
  setFlagsFromString('--no-lazy-feedback-allocation');
  // By default optimising Pyodide starts at once, which takes a core from a program that is soon over.
  setFlagsFromString('--wasm-tiering-budget=50000000');
}

/** In a Node without WebAssembly GC, Python calls most built-in functions through `Table.get`, which is slow. */
export function rememberFunctions(pyodide: PyodideAPI): PyodideAPI {
  const table: WebAssembly.Table = Reflect.get(pyodide, '_module').wasmTable;
  const [get, set] = [table.get.bind(table), table.set.bind(table)];
  const functions = Array.from<unknown>({ length: table.length });
  table.get = (index) => (functions[index] ??= get(index));
  table.set = (index, value) => {
    functions[index] = undefined;
    set(index, value);
  };
  return pyodide;
}
