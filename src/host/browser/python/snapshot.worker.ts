// Makes the snapshot in a worker of the page's own, where no program has ever run.
import { makeSnapshot } from '../../../python/snapshot.ts';
import { bytesOf, loaderOf, type PythonFile } from './load-pyodide.ts';

onmessage = async ({ data: files }: MessageEvent<Record<PythonFile, Blob>>) => {
  const load = loaderOf(async (name) => files[name]);
  await makeSnapshot(load, await bytesOf(files.archive))
    .then((snapshot) => postMessage(new Blob([snapshot as BlobPart])))
    .catch(reportError);
};
