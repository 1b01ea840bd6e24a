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
  if (!notebook) throw new Refusal(`${name} is damaged, or is not a Jupyter notebook of format 4.`);
  const language = declaredLanguage(notebook);
  if (!isRunnable(language)) throw new Refusal(`${name} is written in ${language}, which does not run here.`);
  return { notebook, language };
}
