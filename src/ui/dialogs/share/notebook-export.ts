// A Python notebook for real Spark: as a notebook for Jupyter, and as a script for spark-submit.
import { isSetUp } from '../../../notebook/kernel/shell/set-up.ts';
import { wordsOf } from '../../../notebook/kernel/shell/syntax.ts';
import {
  cellMagicOf,
  replaceLineMagics,
  sqlStatements,
  type CellMagic,
  type LineMagic,
} from '../../../notebook/magics.ts';
import {
  isCode,
  mapCells,
  newCell,
  sourceOf,
  withoutOutputs,
  withSource,
  type Notebook,
} from '../../../notebook/notebook.ts';
import DBUTILS from '../../../python/pyspark/_notebook/dbutils.py?raw';
import { makeStandalone } from './standalone.ts';

/** Jupyter keeps IPython's magics, and a script has none. */
type Target = 'jupyter' | 'script';

const quoted = JSON.stringify;
const commented = (text: string): string => text.trimEnd().replace(/^/gm, '# ');
const refusal = (name: string): string => `raise NotImplementedError(${quoted(`${name} has no equivalent here`)})`;

/** They change no result. */
const NEEDLESS = /^(aimport|autoreload|config|load_ext|matplotlib|reload_ext|timeit|who|\?)$/;
const SHELL_ALIAS = /^(!|cat|conda|cp|ls|mkdir|mv|pip|pwd|rm)$/;

function lineFor(target: Target, { assignment, name, line }: LineMagic): string {
  const command = name === '!' ? line : `${name} ${line}`;
  const typed = name === '?' ? `${line}?` : `${assignment}${name === '!' ? '!' : '%'}${command}`;
  if (SHELL_ALIAS.test(name) && isSetUp(command)) return `pass  # ${typed}`;
  if (name === 'sql') return `${assignment}spark.sql(${quoted(line)})`;
  if (name === 'fs') return `print(dbutils.fs.${fileCall(wordsOf(line))})`;
  if (target === 'jupyter') return typed;
  if (name === 'time') return assignment + (line || 'pass');
  if (name === 'run' && /^\S+\.py$/.test(line)) return `exec(open(${quoted(line)}).read())`;
  if (name === 'cd') return `os.chdir(${quoted(line)})`;
  if (!SHELL_ALIAS.test(name)) return NEEDLESS.test(name) ? `pass  # ${typed}` : refusal(typed);
  const text = `${/(?<![{$])\{[\w.]+\}/.test(command) ? 'f' : ''}${quoted(command)}`;
  return assignment
    ? `${assignment}subprocess.getoutput(${text}).splitlines()`
    : `print(subprocess.getoutput(${text}))`;
}

function fileCall([name, ...words]: string[]): string {
  const paths = words.flatMap((word) => (word === '-r' ? [] : quoted(word)));
  return `${name}(${[...paths, ...(words.includes('-r') ? ['recurse=True'] : [])].join(', ')})`;
}

function sqlFor({ body }: CellMagic): string {
  const literal = (statement: string): string =>
    /\\|"""|"$/.test(statement) ? quoted(statement) : `"""${statement}"""`;
  const queries = sqlStatements(body).map((statement) => `_sqldf = spark.sql(${literal(statement)})`);
  return queries.length > 0 ? [...queries, 'display(_sqldf)'].join('\n') : '';
}

function cellFor(target: Target, text: string): string {
  const magic = cellMagicOf(text);
  if (!magic) return replaceLineMagics(text, (each) => lineFor(target, each));
  const { name, line, body } = magic;
  if (name === 'sql') return sqlFor(magic);
  if (name === 'python') return cellFor(target, body);
  if (/^(time|timeit|capture)$/.test(name))
    return (target === 'jupyter' ? `%%${name} ${line}\n` : '') + cellFor(target, body);
  if (name === 'sh' || name === 'bash') {
    const script = body.replace(/^.*/gm, (command) => (isSetUp(command) ? `true # ${command}` : command));
    return target === 'jupyter' ? `%%${name}\n${script}` : `print(subprocess.getoutput(${quoted(script)}))`;
  }
  if (target === 'jupyter') return text;
  if (name !== 'writefile') return /^(md|html|latex|svg)$/.test(name) ? commented(body) : refusal(`%%${name}`);
  const words = wordsOf(line);
  return `with open(${quoted(words.at(-1))}, "${words.length > 1 ? 'a' : 'w'}") as _file:\n    _file.write(${quoted(`${body}\n`)})`;
}

const DISPLAY = `def display(*values):
    for value in values:
        if not hasattr(type(value), "printSchema"):
            SHOW(value)
        elif value.columns:
            value.show(truncate=False)
`;

/** What the cells take for granted here, and by which pattern they are seen to. */
function prelude(target: Target, code: string): string {
  const display =
    target === 'script'
      ? DISPLAY.replace('SHOW', 'print')
      : `import IPython\n${DISPLAY.replace('SHOW', 'IPython.display.display')}`;
  const parts: [RegExp, string][] = [
    [/\bos\.chdir\(/, 'import os\n'],
    [/\bsubprocess\./, 'import subprocess\n'],
    [/\bdbutils\./, `from ${DBUTILS_MODULE} import DBUtils\ndbutils = DBUtils()\n`],
    [/(?<!\.)\bdisplay\(|\.display\(\)/, display],
    [/\.display\(\)/, 'import pyspark.sql\npyspark.sql.DataFrame.display = display\n'],
  ];
  return parts.flatMap(([pattern, part]) => (pattern.test(code) ? part : [])).join('');
}

const DBUTILS_MODULE = 'local_dbutils';
const BETWEEN_CELLS = '\n\n# %% next cell\n\n';

/** The code cells, after one more that prepares them. Databricks' store is the working folder. */
function codeFor(target: Target, { cells }: Notebook): string[] {
  const code = cells
    .map((cell) =>
      isCode(cell) ? cellFor(target, sourceOf(cell)) : target === 'script' ? commented(sourceOf(cell)) : '',
    )
    .join(BETWEEN_CELLS)
    .replace(/(?<=['"`])(dbfs:\/+|\/dbfs\/)/g, './');
  return [prelude(target, code), ...makeStandalone(code).split(BETWEEN_CELLS)];
}

function withProse(notebook: Notebook): Notebook {
  return mapCells(withoutOutputs(notebook), (cell) => {
    const magic = isCode(cell) && cellMagicOf(sourceOf(cell));
    return magic && magic.name === 'md' ? newCell('markdown', magic.body) : cell;
  });
}

export function notebookForJupyter(original: Notebook): Notebook {
  const notebook = withProse(original);
  const [first, ...code] = codeFor('jupyter', notebook);
  const cells = notebook.cells.map((cell, at) => (isCode(cell) ? withSource(cell, code[at]) : cell));
  return { ...notebook, cells: first ? [newCell('code', first.trimEnd()), ...cells] : cells };
}

const FUTURE_IMPORT = /^from __future__ import .*\n?/gm;

export function notebookAsScript(notebook: Notebook): string {
  const code = `${codeFor('script', withProse(notebook)).join('\n\n# %%\n').trim()}\n`;
  const futures = code.match(FUTURE_IMPORT)?.map((line) => `${line.trim()}\n`) ?? [];
  return futures.join('') + code.replace(FUTURE_IMPORT, '');
}

/** The modules that the exported code imports, by file name. */
export const modulesFor = (script: string): Record<string, string> =>
  script.includes(`from ${DBUTILS_MODULE} `) ? { [`${DBUTILS_MODULE}.py`]: DBUTILS } : {};
