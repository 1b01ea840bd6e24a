// Completion, help and syntax errors for Python, from Python itself: see `pyspark._editor`.
import { wrap, type Remote } from 'comlink';
import * as monaco from 'monaco-editor/editor';
import { sayPhrased } from '../../../../messages/say.ts';
import { checkAfterEdits } from './check-after-edits.ts';
import { withoutMagics } from '../../../../notebook/magics.ts';
import { earlierCodeOf } from './earlier-code.ts';
import type { Advisor } from './python.worker.ts';

type Model = monaco.editor.ITextModel;

interface Entry {
  name: string;
  kind: keyof typeof monaco.languages.CompletionItemKind;
  signature: string;
  help: string;
}

interface Answers {
  check: { message: string; range: [number, number, number, number] } | null;
  complete: Entry[];
  describe: Entry | null;
}

let advisor: Promise<Remote<Advisor>> | undefined;

async function startAdvisor(): Promise<Remote<Advisor>> {
  const files = await (await import('../../../../host/browser/python/python-files.ts')).loadPythonFiles();
  const started = wrap<Advisor>(new Worker(new URL('./python.worker.ts', import.meta.url), { type: 'module' }));
  await started.start(files);
  return started;
}

/** Gives undefined where Python cannot answer. The editor then goes without, and a run reports the cause. */
async function ask<Question extends keyof Answers>(question: Question, model: Model, at?: monaco.IPosition) {
  const earlier = at ? `${earlierCodeOf(model) ?? ''}\n` : '';
  const code = earlier + model.getValue();
  const before = at ? code.slice(0, earlier.length + model.getOffsetAt(at)) : '';
  const python = await (advisor ??= startAdvisor()).catch(() => (advisor = undefined));
  return python?.answer(question, code, before).catch(() => undefined) as Promise<Answers[Question] | undefined>;
}

checkAfterEdits('python', async (model) => {
  const hasMagic = earlierCodeOf(model) !== undefined && withoutMagics(model.getValue()) !== model.getValue();
  const error = hasMagic ? null : await ask('check', model);
  return error ? { message: sayPhrased(error), range: new monaco.Range(...error.range) } : null;
});

monaco.languages.registerCompletionItemProvider('python', {
  triggerCharacters: ['.'],
  async provideCompletionItems(model, position) {
    const { lineNumber, column } = position;
    const range = new monaco.Range(lineNumber, model.getWordUntilPosition(position).startColumn, lineNumber, column);
    const entries = (await ask('complete', model, position)) ?? [];
    const suggestions = entries.map(({ name, kind, signature, help }) => ({
      label: name,
      insertText: name,
      kind: monaco.languages.CompletionItemKind[kind],
      detail: signature,
      documentation: { value: help },
      range,
    }));
    return { suggestions };
  },
});

monaco.languages.registerHoverProvider('python', {
  async provideHover(model, position) {
    const word = model.getWordAtPosition(position);
    const entry = word && (await ask('describe', model, { lineNumber: position.lineNumber, column: word.endColumn }));
    return entry ? { contents: [{ value: `\`\`\`python\n${entry.signature}\n\`\`\`` }, { value: entry.help }] } : null;
  },
});

/** Where the bracket is that the text has most lately opened and not closed, or -1. */
function openBracket(text: string): number {
  let depth = 0;
  for (let at = text.length - 1; at >= 0; at--) {
    depth += Number(text[at] === ')') - Number(text[at] === '(');
    if (depth < 0) return at;
  }
  return -1;
}

monaco.languages.registerSignatureHelpProvider('python', {
  signatureHelpTriggerCharacters: ['('],
  async provideSignatureHelp(model, position) {
    const bracket = openBracket(model.getValue().slice(0, model.getOffsetAt(position)));
    const entry = bracket > 0 && (await ask('describe', model, model.getPositionAt(bracket)));
    if (!entry) return null;
    const signatures = [{ label: entry.signature, documentation: { value: entry.help }, parameters: [] }];
    return { value: { signatures, activeSignature: 0, activeParameter: 0 }, dispose() {} };
  },
});
