// The files that a program sees: the samples, the playground's own, and what the current run has written.
import { create } from 'zustand';
import type { FileChange } from '../../../engine/files/file-change.ts';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { allCodeOf } from '../../state/playground/playground.ts';
import { samplesBeside, withChanges, type Files, type RunChanges } from './workspace.ts';

const CONTENT = '../../../content';
const texts = import.meta.glob<string>('../../../content/data/*', { query: '?raw', import: 'default', eager: true });

export const SAMPLE_FILES: Files = new Map(
  Object.entries(texts).map(([path, text]) => [path.slice(CONTENT.length), new Blob([text])]),
);

export const useRunChanges = create<{ changes: RunChanges }>(() => ({ changes: new Map() }));

/** Without the last run's output, so that a program that saves can run twice. */
export function startingFiles(): Files {
  const playground = usePlayground.getState();
  return new Map([...samplesBeside(SAMPLE_FILES, playground.files, allCodeOf(playground)), ...playground.files]);
}

export function applyRunChanges(changes: readonly FileChange[]): void {
  useRunChanges.setState((state) => ({ changes: withChanges(startingFiles(), state.changes, changes) }));
}

export function forgetRunChanges(): void {
  useRunChanges.setState({ changes: new Map() });
}
