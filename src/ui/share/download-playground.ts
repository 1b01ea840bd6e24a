import { download } from '../files/download.ts';
import { downloadZip } from '../files/file-actions.ts';
import { startingFiles } from '../files/workspace-store.ts';
import { LANGUAGES } from '../playground/languages.ts';
import type { Playground } from '../playground/playground.ts';
import { packPlayground, PLAYGROUND_EXTENSION } from './package.ts';
import { sparkExport } from './spark-export.ts';

const fileStem = (name: string) => name.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'playground';

export async function downloadPlayground(playground: Playground): Promise<void> {
  download(fileStem(playground.name) + PLAYGROUND_EXTENSION, await packPlayground(playground));
}

export function downloadCode({ name, language, code }: Playground): void {
  download(fileStem(name) + LANGUAGES[language].extension, new Blob([code]));
}

export function downloadForSpark(playground: Playground): Promise<void> {
  const files = [...sparkExport(playground, startingFiles())].map(([path, content]) => ({ path, content }));
  return downloadZip(`${fileStem(playground.name)}-spark.zip`, files);
}
