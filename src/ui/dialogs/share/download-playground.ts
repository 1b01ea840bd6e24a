import { writeIpynb } from '../../../notebook/ipynb.ts';
import { download } from '../../program/files/download.ts';
import { LANGUAGES } from '../../state/playground/languages.ts';
import type { Playground } from '../../state/playground/playground.ts';
import { packPlayground, PLAYGROUND_EXTENSION } from './package.ts';

export const fileStem = (name: string) => name.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'playground';

export async function downloadPlayground(playground: Playground): Promise<void> {
  download(fileStem(playground.name) + PLAYGROUND_EXTENSION, await packPlayground(playground));
}

export const codeExtension = ({ notebook, language }: Playground): string =>
  notebook ? '.ipynb' : LANGUAGES[language].extension;

export function downloadCode(playground: Playground): void {
  const { name, code, notebook } = playground;
  download(fileStem(name) + codeExtension(playground), new Blob([notebook ? writeIpynb(notebook) : code]));
}
