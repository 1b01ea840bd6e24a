// The syntax of what is not code in a cell: Jupyter's and Databricks' `%magics`, and `!commands`.
import { tokenise } from '../session/tokenise.ts';

export interface Magic {
  /** Without its `%`. A command of the shell is `!`, and a request for help `?`. */
  name: string;
  /** The rest of its line. */
  line: string;
}

export interface CellMagic extends Magic {
  body: string;
  /** How many lines of the cell come before the body. */
  offset: number;
}

export interface LineMagic extends Magic {
  /** `files = ` of `files = !ls`, or nothing. */
  assignment: string;
}

/** Databricks and Zeppelin give a whole cell to these with a single `%`. The cell's text may start on the same line. */
const DIALECTS = new Set(['md', 'python', 'r', 'scala', 'sh', 'sql', 'typescript']);

const ALIASES = new Map(
  Object.entries({
    file: 'writefile',
    markdown: 'md',
    'md-sandbox': 'md',
    pip3: 'pip',
    py: 'python',
    pyspark: 'python',
    R: 'r',
    'spark.pyspark': 'python',
    'spark.sql': 'sql',
    sparksql: 'sql',
    ts: 'typescript',
  }),
);

const canonical = (name: string): string => ALIASES.get(name) ?? name;

/** The magic on the first line, if it takes the whole cell. */
export function cellMagicOf(text: string): CellMagic | null {
  const [header, above, sign, written, rest] = /^(\s*)(%%?)([\w.-]+)[ \t]*(.*)(?:\r?\n|$)/.exec(text) ?? [];
  if (!header) return null;
  const [name, body, offset] = [canonical(written), text.slice(header.length), above.split('\n').length];
  if (!DIALECTS.has(name)) return sign === '%%' ? { name, line: rest.trim(), body, offset } : null;
  return rest ? { name, line: '', body: `${rest}\n${body}`, offset: offset - 1 } : { name, line: '', body, offset };
}

/** The body on the lines that it has in the cell, after a first line of code. */
export const inPlace = ({ body, offset }: CellMagic, first = ''): string => first + '\n'.repeat(offset) + body;

const ESCAPED = /^([ \t]*)((?:[\w.]+\s*,\s*)*[\w.]+\s*=\s*)?(?:!(?!=)!?|%([A-Za-z][\w-]*))[ \t]*([^]*)$/;
const HELP = /^([ \t]*)(?:\?\??([\w.]+)|([\w.]+)\?\??)\s*$/;
/** IPython takes these without their `%`. */
const BARE = /^\s*(?:(pip3?|conda) +((?:install|list|show) .*)|(ls|cat|cd) +((?:-[a-z]+ +)?[\w./]*\w[\w./*-]*))\s*$/;

function lineMagicOf(text: string): (LineMagic & { indent: string }) | null {
  const help = HELP.exec(text);
  if (help) return { indent: help[1], assignment: '', name: '?', line: help[2] ?? help[3] };
  const [found, indent, assignment = '', name = '!', line] = ESCAPED.exec(text) ?? [];
  return found ? { indent, assignment, name: canonical(name), line: line.replace(/\\\r?\n/g, ' ').trim() } : null;
}

/** Whether Python would start a statement after this code, and so is not inside a string or brackets. */
function isComplete(code: string): boolean {
  const tokens = tokenise(`${code}\nnext`, 'python');
  const bare = tokens.map(({ kind, text }) => (kind === 'plain' ? text : '')).join('');
  return /(?<!\\\r?)\nnext$/.test(bare) && bare.split(/[([{]/).length <= bare.split(/[)\]}]/).length;
}

/** Puts code in the place of each line of Python that is a magic. Every line keeps its number. */
export function replaceLineMagics(text: string, write: (magic: LineMagic) => string): string {
  const margin = /^[ \t]*(?=[^\s#])/m.exec(text)?.[0] ?? '';
  const lines = text.replace(BARE, (_, a, b, c, d) => `%${a ?? c} ${b ?? d}`).split(/(?<!\\\r?)\n/);
  let statementStart = 0;
  for (const [at, typed] of lines.entries()) {
    lines[at] = typed.startsWith(margin) ? typed.slice(margin.length) : typed;
    const magic = lineMagicOf(lines[at]);
    if (!magic || !isComplete(lines.slice(statementStart, at).join('\n'))) continue;
    lines[at] = magic.indent + write(magic) + '\n'.repeat(typed.split('\n').length - 1);
    statementStart = at + 1;
  }
  return lines.join('\n');
}

/** What a language's tools can read of a cell. */
export const withoutMagics = (text: string): string => (cellMagicOf(text) ? '' : replaceLineMagics(text, () => 'None'));

/** The cell's lines, if each is a magic. Other languages than Python have them only so, since `!x` is code there. */
export function onlyLineMagics(text: string): Magic[] | null {
  const magics = text.split('\n').flatMap((line) => (line.trim() ? [lineMagicOf(line)] : []));
  return magics.every((magic) => magic?.assignment === '') && magics.length > 0 ? (magics as Magic[]) : null;
}

const SQL_PIECE = /--.*|\/\*[^]*?\*\/|(['"`])(?:\\[^]|(?!\1)[^\\])*\1|[^]/g;

/** The statements of a `%sql` cell, which semicolons separate. */
export function sqlStatements(text: string): string[] {
  const statements = [{ text: '', hasCode: false }];
  for (const [piece] of text.matchAll(SQL_PIECE)) {
    const last = statements[statements.length - 1];
    if (piece === ';') statements.push({ text: '', hasCode: false });
    else last.text += piece;
    last.hasCode ||= !/^(--|\/\*|[\s;])/.test(piece);
  }
  return statements.flatMap((statement) => (statement.hasCode ? statement.text.trim() : []));
}
