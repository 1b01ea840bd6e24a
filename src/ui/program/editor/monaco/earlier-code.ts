// Lets the language services see the cells above the one that is being edited.
import type * as monaco from 'monaco-editor/editor';
import { typescriptDefaults } from 'monaco-editor/languages/features/typescript/register';

const earlier = new WeakMap<monaco.editor.ITextModel, string>();

/** Undefined for a whole program. */
export const earlierCodeOf = (model: monaco.editor.ITextModel): string | undefined => earlier.get(model);

/** Each file is a module to TypeScript, so this declares the top-level names of one as globals for the others. */
function asGlobals(code: string): string {
  const declared = code.matchAll(
    /^(?:export +)?(?:const|let|var|class|(?:async +)?function\*?|import) +([\w$]+|[{[][^=;]*?[}\]])/gm,
  );
  const names = new Set([...declared].flatMap(([, pattern]) => pattern.match(/[\w$]+(?=\s*([,}\]]|$))/g) ?? []));
  const globals = [...names].map((name) => `let ${name}: typeof $cells.${name};`);
  return `${code}\n;const $cells = { ${[...names]} };\ndeclare global { ${globals.join(' ')} }\nexport {};`;
}

export function setEarlierCode(model: monaco.editor.ITextModel, code: string): void {
  earlier.set(model, code);
  if (model.getLanguageId() !== 'typescript') return;
  const library = typescriptDefaults.addExtraLib(asGlobals(code), 'file:///earlier-cells.ts');
  model.onWillDispose(() => library.dispose());
}
