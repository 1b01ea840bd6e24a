import { opening as words } from '../../../messages/en/opening.ts';
import { isNotebookFile } from '../../../notebook/file-kinds.ts';
import { readNotebookFile } from '../../../notebook/notebook-file.ts';
import { languageNamed } from '../../../session/language-names.ts';
import { PLAYGROUND_LIMITS } from '../../state/playground/limits.ts';
import { allCodeOf, BLANK_PLAYGROUND, type Playground } from '../../state/playground/playground.ts';
import { checkCodeLength, Refusal } from '../../state/playground/refusal.ts';
import { PLAYGROUND_EXTENSION, unpackPlayground } from '../share/package.ts';

export const PROGRAM_EXTENSIONS = ['.py', '.scala', '.ipynb', '.ts', '.js', PLAYGROUND_EXTENSION];

const extensionOf = ({ name }: File) => PROGRAM_EXTENSIONS.find((extension) => name.toLowerCase().endsWith(extension));

/** SQL is data, unless it is a notebook of Databricks'. */
export async function isProgramFile(file: File): Promise<boolean> {
  return extensionOf(file) !== undefined || isNotebookFile(file.name, await file.slice(0, 100).text());
}

/** Other Markdown is data, as a README to count the words of. */
export async function isLessonFile(file: File): Promise<boolean> {
  return /^---\s+lesson *[:：]/.test(await file.slice(0, 100).text());
}

function scriptIn(text: string, extension?: string): Partial<Playground> {
  return { code: text.replaceAll('\r\n', '\n'), language: languageNamed(extension?.slice(1) ?? '') ?? 'typescript' };
}

/** Throws a `Refusal` for a file that cannot be opened. */
export async function readProgramFile(file: File): Promise<Playground> {
  const { fileBytes, unpackedLinkBytes, notebookBytes } = PLAYGROUND_LIMITS;
  const extension = extensionOf(file);
  if (!(await isProgramFile(file))) {
    throw new Refusal(words.notAProgram(file.name, PROGRAM_EXTENSIONS.join(', ')));
  }
  if (extension === PLAYGROUND_EXTENSION)
    return unpackPlayground(file, fileBytes + unpackedLinkBytes + notebookBytes, file.name);
  if (file.size > notebookBytes) throw new Refusal(words.overLimit(file.name, notebookBytes));
  const text = await file.text();
  const program = isNotebookFile(file.name, text)
    ? readNotebookFile(file.name, text, Refusal)
    : scriptIn(text, extension);
  const playground = { ...BLANK_PLAYGROUND, name: file.name.replace(/\.\w+$/, ''), ...program };
  checkCodeLength(allCodeOf(playground), file.name);
  return playground;
}
