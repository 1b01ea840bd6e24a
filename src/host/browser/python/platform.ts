import type { Wheel } from '../../../python/packages.ts';
import type { PythonPlatform } from '../../../python/platform.ts';
import { restoreSnapshot } from '../../../python/snapshot.ts';
import type { FetchResource } from '../resource-channel.ts';
import { bytesOf, loaderOf, type PythonFile, type ReadPythonFile } from './load-pyodide.ts';
import { mountWorkspace } from './workspace-mount.ts';

/** Python in a worker that gets everything from the page. */
export function createPythonPlatform(fetchResource: FetchResource): PythonPlatform {
  const read: ReadPythonFile = async (name) => ((await fetchResource('python')) as Record<PythonFile, Blob>)[name];
  return {
    restore: async () => restoreSnapshot(loaderOf(read), await bytesOf(read('snapshot'))),
    loadArchive: () => bytesOf(read('archive')),
    loadWheels: (module) => fetchResource(`python:${module}`) as Promise<Wheel[]>,
    bridgeFiles: mountWorkspace,
    environment: {},
    readInput: () => 0,
  };
}
