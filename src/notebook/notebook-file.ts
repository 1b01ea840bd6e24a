import { opening as words } from '../messages/en/opening.ts';
import type { Language } from '../session/run-request.ts';
import { readDatabricksSource } from './databricks.ts';
import { declaredLanguage, isRunnable, readIpynb } from './ipynb.ts';
import type { Notebook } from './notebook.ts';

/** Reads Jupyter's file or Databricks' source. A `Refusal` says why it cannot be run. */
export function readNotebookFile(
  name: string,
  text: string,
  Refusal: new (message: string) => Error,
): { notebook: Notebook; language: Language } {
  const notebook = readDatabricksSource(text) ?? readIpynb(text);
  if (!notebook) throw new Refusal(words.damagedNotebook(name));
  const language = declaredLanguage(notebook);
  if (!isRunnable(language)) throw new Refusal(words.otherLanguage(name, language));
  return { notebook, language };
}
