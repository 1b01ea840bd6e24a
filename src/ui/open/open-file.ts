import { showFailure } from '../notices/notice-store.ts';
import { openPlayground } from './open-playground.ts';
import { readProgramFile } from './program-file.ts';

export async function openFile(file: File): Promise<void> {
  try {
    openPlayground(await readProgramFile(file), { save: true });
  } catch (error) {
    showFailure('playground', error);
  }
}
