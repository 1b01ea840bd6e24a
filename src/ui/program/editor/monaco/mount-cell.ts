import * as monaco from 'monaco-editor/editor';
import { editor as words } from '../../../../messages/en/editor.ts';
import type { Language } from '../../../../session/run-request.ts';
import { compositionEnded } from '../../../state/input-method.ts';
import { followAppearance } from './appearance.ts';
import { setEarlierCode } from './earlier-code.ts';
import { loadColours } from './languages.ts';
import { createModel, OPTIONS, takeOver } from './options.ts';

interface CellOptions {
  /** The text area that Monaco takes over from. */
  input: HTMLTextAreaElement;
  language: Language;
  earlierCode: string;
  onChange(text: string): void;
  onEscape(): void;
}

export interface CellEditing {
  /** As an offset into the text. */
  cursor(): number;
}

const NOTHING_IS_OPEN = '!suggestWidgetVisible && !parameterHintsVisible && !findWidgetVisible';
let mounts = 0;

/** Shows an editor as tall as its text in `host`, until the signal aborts. Null if that came first. */
export async function mountCell(
  host: HTMLElement,
  options: CellOptions,
  signal: AbortSignal,
): Promise<CellEditing | null> {
  const { input, language, earlierCode, onChange, onEscape } = options;
  await loadColours(language);
  await compositionEnded();
  if (signal.aborted) return null;
  const model = createModel(input.value, language, `cell-${mounts++}`);
  setEarlierCode(model, earlierCode);
  const editor = monaco.editor.create(host, {
    ...OPTIONS,
    model,
    ariaLabel: words.cellKeys,
    padding: { top: 6, bottom: 6 },
    scrollbar: { vertical: 'hidden', verticalScrollbarSize: 0, alwaysConsumeMouseWheel: false },
  });
  followAppearance(editor, signal);
  const fit = () => {
    host.style.height = `${editor.getContentHeight()}px`;
    editor.layout();
  };
  fit();
  editor.onDidContentSizeChange(fit);
  editor.onDidChangeModelContent(() => onChange(model.getValue()));
  const keybindings = [monaco.KeyCode.Escape];
  const leaving = editor.addAction({
    id: 'leave',
    label: words.leaveCell,
    keybindings,
    keybindingContext: NOTHING_IS_OPEN,
    run: onEscape,
  });
  takeOver(editor, input);
  signal.addEventListener('abort', () => {
    for (const part of [leaving, editor, model]) part.dispose();
    host.style.height = '';
  });
  return { cursor: () => model.getOffsetAt(editor.getPosition()!) };
}
