// Reads and writes `.ipynb` files. What nobody changed comes back as it was.
import * as v from 'valibot';
import type { Language } from '../session/run-request.ts';
import { ipynbSchema, type CellJson, type Ipynb } from './format.ts';
import { isCode, newKey, type Cell, type Notebook } from './notebook.ts';

/** The first minor version in which a cell has an id. */
const MINOR_WITH_IDS = 5;

const KERNELS: Record<Language, { name: string; display_name: string }> = {
  python: { name: 'python3', display_name: 'Python 3' },
  scala: { name: 'scala', display_name: 'Scala' },
  typescript: { name: 'typescript', display_name: 'TypeScript' },
};

/** Null if the text is not a notebook of format 4. */
export function readIpynb(text: string): Notebook | null {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson()), text);
  // Checked and not parsed, which would reorder the keys.
  if (!parsed.success || !v.is(ipynbSchema, parsed.output)) return null;
  const { cells, ...rest }: Ipynb = parsed.output;
  return { cells: cells.map((json) => ({ key: newKey(), json })), rest };
}

/** The language that the file names, in lower case. Python, if it names none. */
export function declaredLanguage({ rest: { metadata } }: Notebook): string {
  const names = [Object(metadata?.kernelspec).language, Object(metadata?.language_info).name];
  const name = names.find((each) => typeof each === 'string' && each !== '')?.toLowerCase() ?? 'python';
  if (/python|pyspark/.test(name)) return 'python';
  return name === 'javascript' ? 'typescript' : name;
}

export const isRunnable = (language: string): language is Language => Object.hasOwn(KERNELS, language);

export function withLanguage(notebook: Notebook, language: Language): Notebook {
  const kernel = { kernelspec: { ...KERNELS[language], language }, language_info: { name: language } };
  return { ...notebook, rest: { ...notebook.rest, metadata: { ...notebook.rest.metadata, ...kernel } } };
}

function validJson(cell: Cell, hasIds: boolean): CellJson {
  const { attachments: _attachments, ...bare } = cell.json;
  const json = isCode(cell) ? bare : cell.json;
  return hasIds && json.id === undefined ? { ...json, id: cell.key } : json;
}

export function writeIpynb({ cells, rest }: Notebook): string {
  const hasIds = (rest.nbformat_minor ?? 0) >= MINOR_WITH_IDS;
  return `${JSON.stringify({ cells: cells.map((cell) => validJson(cell, hasIds)), ...rest }, null, 1)}\n`;
}
