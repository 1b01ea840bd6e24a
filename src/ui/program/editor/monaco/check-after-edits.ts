import * as monaco from 'monaco-editor/editor';

type Check = (model: monaco.editor.ITextModel) => Promise<{ message: string; range: monaco.IRange } | null>;

const CHECK_DELAY_MS = 250;

async function markFault(model: monaco.editor.ITextModel, check: Check): Promise<void> {
  if (model.isDisposed()) return;
  const version = model.getVersionId();
  const fault = await check(model);
  if (model.isDisposed() || model.getVersionId() !== version) return;
  const markers = fault ? [{ ...fault.range, message: fault.message, severity: monaco.MarkerSeverity.Error }] : [];
  monaco.editor.setModelMarkers(model, model.getLanguageId(), markers);
}

/** The first check waits for an edit, since opening a program runs it, and that reports its errors. */
export function checkAfterEdits(language: string, check: Check): void {
  monaco.editor.onDidCreateModel((model) => {
    if (model.getLanguageId() !== language) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    model.onDidChangeContent(() => {
      clearTimeout(timer);
      timer = setTimeout(() => void markFault(model, check), CHECK_DELAY_MS);
    });
  });
}
