import { downloadZip } from '../../program/files/file-actions.ts';
import { startingFiles } from '../../program/files/workspace-store.ts';
import type { Playground } from '../../state/playground/playground.ts';
import { fileStem } from './download-playground.ts';
import { sparkExport } from './spark-export.ts';

export function downloadForSpark(playground: Playground): Promise<void> {
  const files = [...sparkExport(playground, startingFiles())].map(([path, content]) => ({ path, content }));
  return downloadZip(`${fileStem(playground.name)}-spark.zip`, files);
}
