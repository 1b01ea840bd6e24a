import { downloadZip } from '../../program/files/file-actions.ts';
import { startingFiles } from '../../program/files/workspace-store.ts';
import type { Playground } from '../../state/playground/playground.ts';
import { fileStem } from './download-playground.ts';
import { sparkExport } from './spark-export.ts';

export async function downloadForSpark(playground: Playground): Promise<void> {
  const build = playground.language === 'scala' ? (await import('./scala-project.ts')).scalaProject : undefined;
  const files = [...sparkExport(playground, startingFiles(), build)].map(([path, content]) => ({ path, content }));
  return downloadZip(`${fileStem(playground.name)}-spark.zip`, files);
}
