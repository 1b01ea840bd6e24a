// Makes the snapshot, or a package's bytecode, in a worker of the page's own, where no program has ever run.
import { compileImports } from '../../../python/bytecode.ts';
import type { Wheel } from '../../../python/packages.ts';
import { makeSnapshot, restoreSnapshot } from '../../../python/snapshot.ts';
import { bytesOf, loaderOf, type PythonFile } from './load-pyodide.ts';

/** Without a package it asks for the snapshot. */
export interface Preparation {
  files: Partial<Record<PythonFile, Blob>>;
  package?: { wheels: Wheel[]; module: string };
}

async function prepare({ files, package: wanted }: Preparation): Promise<Uint8Array> {
  const read = async (name: PythonFile): Promise<Blob> => files[name] as Blob;
  const [load, archive] = [loaderOf(read), await bytesOf(read('archive'))];
  if (!wanted) return makeSnapshot(load, archive);
  const pyodide = await restoreSnapshot(load, await bytesOf(read('snapshot')));
  return compileImports(pyodide, archive, wanted.wheels, wanted.module);
}

onmessage = ({ data }: MessageEvent<Preparation>) =>
  prepare(data)
    .then((bytes) => postMessage(new Blob([bytes as BlobPart])))
    .catch(reportError);
