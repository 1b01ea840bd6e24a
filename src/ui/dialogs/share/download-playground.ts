import { download } from '../../program/files/download.ts';
import { LANGUAGES } from '../../state/playground/languages.ts';
import type { Playground } from '../../state/playground/playground.ts';
import { packPlayground, PLAYGROUND_EXTENSION } from './package.ts';

export const fileStem = (name: string) => name.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'playground';

export async function downloadPlayground(playground: Playground): Promise<void> {
  download(fileStem(playground.name) + PLAYGROUND_EXTENSION, await packPlayground(playground));
}

export function downloadCode({ name, language, code }: Playground): void {
  download(fileStem(name) + LANGUAGES[language].extension, new Blob([code]));
}
