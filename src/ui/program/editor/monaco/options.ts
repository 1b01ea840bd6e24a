// What the program's editor and a cell's have in common.
import * as monaco from 'monaco-editor/editor';
import type { Language } from '../../../../session/run-request.ts';
import { LANGUAGES } from '../../../state/playground/languages.ts';

export const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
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

export function createModel(code: string, language: Language, name: string): monaco.editor.ITextModel {
  const model = monaco.editor.createModel(code, language, monaco.Uri.file(`/${name}${LANGUAGES[language].extension}`));
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  model.updateOptions({
    tabSize: language === 'python' ? 4 : 2,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  return model;
}

/** Continues from a text area, with its cursor. */
export function takeOver(editor: monaco.editor.ICodeEditor, input: HTMLTextAreaElement): void {
  const model = editor.getModel()!;
  const [start, end] = [input.selectionStart, input.selectionEnd].map((offset) => model.getPositionAt(offset));
  editor.setScrollTop(input.closest('.plain-editor')?.scrollTop ?? 0);
  if (document.activeElement !== input) return;
  editor.setSelection(monaco.Selection.fromPositions(start, end));
  editor.focus();
}
