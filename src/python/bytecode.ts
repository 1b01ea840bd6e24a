// Compiling a package's source takes seconds in WebAssembly, so it is done once and kept beside the wheels.
import type { PyodideAPI } from 'pyodide';
import type { Wheel } from './packages.ts';
import { ARCHIVE_PATH } from './snapshot.ts';

/** A zip of the bytecode of all that importing the module loads. No program may have run in this interpreter. */
export function compileImports(pyodide: PyodideAPI, archive: Uint8Array, wheels: Wheel[], module: string): Uint8Array {
  pyodide.FS.writeFile(ARCHIVE_PATH, archive);
  // Pyodide cannot convert Node's Buffer.
  const contents = pyodide.toPy(wheels.map(({ bytes }) => new Uint8Array(bytes)));
  return pyodide.pyimport('pyspark._runtime.bytecode').of_imports(contents, module).toJs();
}
