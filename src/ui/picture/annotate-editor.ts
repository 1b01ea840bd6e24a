// Keeps the editor's notes, shading and warnings in step with the picture.
import { editor as words } from '../../messages/en/editor.ts';
import type { Advice } from '../../trace/index.ts';
import { lineNotes } from '../../trace/line-notes.ts';
import { LATEST } from '../../trace/model/moment.ts';
import { lineOfStep } from '../../trace/replay/captions.ts';
import { useEditorLink, type EditorLink } from './editor-link.ts';
import { useReplay } from './replay-store.ts';
import { useTrace } from './trace-store.ts';

/** The editor redraws whatever is replaced, so a value that is equal is left alone. */
function write<Key extends keyof EditorLink>(key: Key, value: EditorLink[Key]): void {
  if (JSON.stringify(useEditorLink.getState()[key]) !== JSON.stringify(value)) useEditorLink.setState({ [key]: value });
}

export function annotateEditor(): void {
  const { trace, stale } = useTrace.getState();
  // The lines of an earlier run may have moved, and the editor has moved its marks with them.
  if (stale) return;
  const step = trace.steps[useReplay.getState().step ?? -1];
  write('stepLine', step ? lineOfStep(step) : null);
  write('lineNotes', lineNotes(trace.applications, step?.at ?? LATEST));
  write(
    'shippedRanges',
    [...trace.shipped.values()].map(({ range }) => range),
  );
}

export function warnInEditor(advice: Advice[]): void {
  write(
    'warnings',
    advice.flatMap(({ line, title, cost, remedy }) =>
      line === null ? [] : [{ line, message: words.advice(title, cost, remedy) }],
    ),
  );
}
