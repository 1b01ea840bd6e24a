// Databricks exports a notebook as a source file, in which comments mark the cells.
import type { Language } from '../session/run-request.ts';
import { DATABRICKS_HEADER } from './file-kinds.ts';
import { withLanguage } from './ipynb.ts';
import { cellMagicOf } from './magics.ts';
import { BLANK_NOTEBOOK, newCell, type Cell, type Notebook } from './notebook.ts';

/** By the sign of a comment. SQL's cells become `%sql` cells of a Python notebook. */
const LANGUAGE_OF: Record<string, Language> = { '#': 'python', '--': 'python', '//': 'scala' };

function cellOf(command: string, comment: string): Cell[] {
  const title = new RegExp(`^${comment} DBTITLE \\d+,(.*)\n?`, 'm');
  const heading = title.exec(command)?.[1].trim();
  const code = command.replace(title, '').replace(/^\n+/, '').trimEnd();
  const isMagic = code.startsWith(`${comment} MAGIC`);
  const text = isMagic ? code.replace(new RegExp(`^${comment} MAGIC ?`, 'gm'), '') : code;
  const magic = cellMagicOf(text);
  const cell =
    magic?.name === 'md'
      ? newCell('markdown', magic.body)
      : newCell('code', comment === '--' && !isMagic ? `%sql\n${text}` : text);
  return [...(heading ? [newCell('markdown', `**${heading}**`)] : []), ...(code ? [cell] : [])];
}

/** Null if the text is not such an export. */
export function readDatabricksSource(text: string): Notebook | null {
  const [header, comment] = DATABRICKS_HEADER.exec(text) ?? [];
  if (!header) return null;
  const commands = text
    .slice(header.length)
    .replaceAll('\r\n', '\n')
    .split(new RegExp(`^${comment} COMMAND -{10}[ \t]*$`, 'm'));
  const cells = commands.flatMap((command) => cellOf(command, comment));
  return withLanguage({ ...BLANK_NOTEBOOK, cells }, LANGUAGE_OF[comment]);
}
