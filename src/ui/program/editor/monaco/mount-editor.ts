import * as monaco from 'monaco-editor/editor';
import { LANGUAGES } from '../../../state/playground/languages.ts';
import { editPlayground, usePlayground, useProvenance } from '../../../state/playground/playground-store.ts';
import { useAutoRun } from '../../../state/run/auto-run.ts';
import { onRevealLine } from '../reveal-line.ts';
import { followAppearance } from './appearance.ts';
import { isWellFormed } from './languages.ts';
import { drawRunMarks } from './run-marks.ts';

export { loadColours } from './languages.ts';

type Editor = monaco.editor.IStandaloneCodeEditor;

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  ariaLabel: 'Program. Press Escape and then Tab to leave the editor.',
  automaticLayout: true,
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  guides: { indentation: false },
  folding: false,
  links: false,
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 14,
  padding: { top: 10, bottom: 10 },
  wordWrap: 'on',
  wrappingIndent: 'indent',
  scrollBeyondLastLine: false,
  renderFinalNewline: 'on',
  scrollbar: { verticalScrollbarSize: 8 },
  overviewRulerBorder: false,
  overviewRulerLanes: 0,
  renderLineHighlightOnlyWhenFocus: true,
  fixedOverflowWidgets: true,
  unicodeHighlight: { nonBasicASCII: false, ambiguousCharacters: false },
  // The text area is what assistive software understands best.
  editContext: false,
};

/** Each playground gets its own model, so that Undo never brings back another's code. */
function replaceModel(editor: Editor): void {
  const { code, language } = usePlayground.getState();
  const uri = monaco.Uri.file(`/program-${useProvenance.getState().opening}${LANGUAGES[language].extension}`);
  const previous = editor.getModel();
  const model = monaco.editor.createModel(code, language, uri);
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  model.updateOptions({
    tabSize: language === 'python' ? 4 : 2,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  editor.setModel(model);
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

function takeOver(editor: Editor, input: HTMLTextAreaElement): void {
  const model = editor.getModel()!;
  const [start, end] = [input.selectionStart, input.selectionEnd].map((offset) => model.getPositionAt(offset));
  editor.setScrollTop(input.closest('.plain-editor')?.scrollTop ?? 0);
  if (document.activeElement !== input) return;
  editor.setSelection(monaco.Selection.fromPositions(start, end));
  editor.focus();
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
  const editor = monaco.editor.create(host, { ...OPTIONS, model: null });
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
