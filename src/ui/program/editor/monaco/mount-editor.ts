import * as monaco from 'monaco-editor/editor';
import { editor as words } from '../../../../messages/en/editor.ts';
import { editPlayground, usePlayground, useProvenance } from '../../../state/playground/playground-store.ts';
import { useAutoRun } from '../../../state/run/auto-run.ts';
import { onRevealLine } from '../reveal-line.ts';
import { followAppearance } from './appearance.ts';
import { isWellFormed } from './languages.ts';
import { createModel, OPTIONS, takeOver } from './options.ts';
import { drawRunMarks } from './run-marks.ts';

export { loadColours } from './languages.ts';

type Editor = monaco.editor.IStandaloneCodeEditor;

/** Each playground gets its own model, so that Undo never brings back another's code. */
function replaceModel(editor: Editor): void {
  const { code, language } = usePlayground.getState();
  const previous = editor.getModel();
  editor.setModel(createModel(code, language, `program-${useProvenance.getState().opening}`));
  previous?.dispose();
}

function keepInStep(editor: Editor): () => void {
  let shown = { opening: useProvenance.getState().opening, language: usePlayground.getState().language };
  let applying = false;

  editor.onDidChangeModelContent(() => applying || editPlayground({ code: editor.getValue() }));

  function follow(): void {
    const { code, language } = usePlayground.getState();
    const { opening } = useProvenance.getState();
    const model = editor.getModel()!;
    if (opening !== shown.opening || language !== shown.language) {
      shown = { opening, language };
      replaceModel(editor);
    } else if (code !== model.getValue()) {
      applying = true;
      model.pushStackElement();
      model.pushEditOperations(null, [{ range: model.getFullModelRange(), text: code }], () => null);
      applying = false;
    }
  }
  const stops = [usePlayground.subscribe(follow), useProvenance.subscribe(follow)];
  return () => stops.forEach((stop) => stop());
}

/** Tab indents, so Escape lends it to the keyboard user for leaving the editor. */
function letTabLeave(editor: Editor): void {
  editor.onKeyDown(({ keyCode }) => {
    const { Escape, Tab, Shift } = monaco.KeyCode;
    if (keyCode !== Tab && keyCode !== Shift) editor.updateOptions({ tabFocusMode: keyCode === Escape });
  });
  editor.onDidFocusEditorText(() => editor.updateOptions({ tabFocusMode: false }));
}

/** Shows the playground's code in `host`, continuing from the plain editor. Returns a function that removes it. */
export function mountEditor(host: HTMLElement, plainInput: HTMLTextAreaElement | null): () => void {
  const mounted = new AbortController();
  const editor = monaco.editor.create(host, { ...OPTIONS, ariaLabel: words.programKeys, model: null });
  followAppearance(editor, mounted.signal);
  replaceModel(editor);
  letTabLeave(editor);
  if (plainInput) takeOver(editor, plainInput);
  useAutoRun.setState({ isWellFormed: () => isWellFormed(editor.getModel()!) });
  const stops = [
    keepInStep(editor),
    drawRunMarks(editor),
    onRevealLine((lineNumber) => {
      editor.setPosition({ lineNumber, column: 1 });
      editor.revealLineInCenterIfOutsideViewport(lineNumber);
      editor.focus();
    }),
  ];
  return () => {
    mounted.abort();
    for (const stop of stops) stop();
    useAutoRun.setState({ isWellFormed: useAutoRun.getInitialState().isWellFormed });
    const model = editor.getModel();
    editor.dispose();
    model?.dispose();
  };
}
