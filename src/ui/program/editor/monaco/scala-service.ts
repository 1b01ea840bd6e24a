// Completion, types and faults for Scala, from the compiler's typer.
import { wrap, type Remote } from 'comlink';
import * as monaco from 'monaco-editor/editor';
import { sayPhrased } from '../../../../messages/say.ts';
import { checkAfterEdits } from './check-after-edits.ts';
import { earlierCodeOf } from './earlier-code.ts';
import type { Advisor } from './scala.worker.ts';

type Model = monaco.editor.ITextModel;

let started: Remote<Advisor> | undefined;
const advisor = (): Remote<Advisor> =>
  (started ??= wrap<Advisor>(new Worker(new URL('./scala.worker.ts', import.meta.url), { type: 'module' })));

/** A cell is typed after the cells above it. `offset` is where its own text starts. */
function programOf(model: Model): { code: string; offset: number } {
  const earlier = `${earlierCodeOf(model) ?? ''}\n`;
  return { code: earlier + model.getValue(), offset: earlier.length };
}

function wordAt(model: Model, position: monaco.IPosition): monaco.Range {
  const { lineNumber, column } = position;
  const { startColumn = column, endColumn = column } = model.getWordAtPosition(position) ?? {};
  return new monaco.Range(lineNumber, startColumn, lineNumber, endColumn);
}

checkAfterEdits('scala', async (model) => {
  // What a cell may use depends on what has run, which only the run knows.
  if (earlierCodeOf(model) !== undefined) return null;
  const fault = await advisor().check(model.getValue());
  return fault && !model.isDisposed()
    ? { message: sayPhrased(fault), range: wordAt(model, model.getPositionAt(fault.at)) }
    : null;
});

monaco.languages.registerCompletionItemProvider('scala', {
  triggerCharacters: ['.'],
  async provideCompletionItems(model, position) {
    const { code, offset } = programOf(model);
    const word = wordAt(model, position);
    const [start, end] = [word.getStartPosition(), word.getEndPosition()].map(
      (each) => offset + model.getOffsetAt(each),
    );
    const range = word.setEndPosition(position.lineNumber, position.column);
    const { Method, Variable } = monaco.languages.CompletionItemKind;
    const suggestions = (await advisor().complete(code, start, end)).map(({ name, isMethod, signature }) => ({
      label: name,
      insertText: name,
      kind: isMethod ? Method : Variable,
      detail: signature,
      range,
    }));
    return { suggestions };
  },
});

monaco.languages.registerHoverProvider('scala', {
  async provideHover(model, position) {
    const { code, offset } = programOf(model);
    const text = await advisor().describe(code, offset + model.getOffsetAt(wordAt(model, position).getStartPosition()));
    return text ? { contents: [{ value: `\`\`\`scala\n${text}\n\`\`\`` }] } : null;
  },
});
