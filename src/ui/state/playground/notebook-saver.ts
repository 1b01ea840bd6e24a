// A notebook's outputs and images are too large to write at every key, so they follow what was typed after a pause.
import type { Notebook } from '../../../notebook/notebook.ts';
import { readSaved, writeSavedNotebook } from './library.ts';

const PAUSE_MS = 400;
const waiting = new Map<string, Notebook>();

export function saveNotebookSoon(id: string, notebook: Notebook, onFailure: (error: unknown) => void): void {
  const isScheduled = waiting.has(id);
  waiting.set(id, notebook);
  if (isScheduled) return;
  setTimeout(() => {
    const latest = waiting.get(id)!;
    waiting.delete(id);
    if (readSaved(id)) writeSavedNotebook(id, latest).catch(onFailure);
  }, PAUSE_MS);
}
