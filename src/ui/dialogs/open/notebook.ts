import * as v from 'valibot';
import { Refusal } from '../../state/playground/refusal.ts';

const notebookSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    cells: v.array(v.object({ cell_type: v.string(), source: v.union([v.string(), v.array(v.string())]) })),
  }),
);

/** Cell magics whose body is ordinary Python. The body of any other is some other language. */
const PYTHON_CELL_MAGIC = /^\s*%%?(time|timeit|capture|prun|pyspark|python|spark)\b/;
const CELL_MAGIC = /^\s*%(%\w|(md|sql|sh|scala|fs|r)\s)/;
/** `%magic`, `!command`, either one assigned to a name, and `name?` for help. */
const IPYTHON_LINE = /^\s*(%|!|[\w, ]+=\s*(!|%[a-z])|\?|[\w.]+\?\??\s*$)/;
/** Strings and comments, which hide brackets, and then brackets. */
const TOKEN = /"""|'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*|[()[\]{}]/g;

const comment = (line: string) => `# ${line}`.trimEnd();

/** Tracks whether a line starts a statement: inside brackets or a long string, `%` and `!=` are only Python. */
class StatementTracker {
  private depth = 0;
  private openQuote: string | null = null;
  private continued = false;

  get atStart(): boolean {
    return this.depth === 0 && this.openQuote === null && !this.continued;
  }

  read(line: string): void {
    this.continued = line.endsWith('\\');
    for (let at = 0; ;) {
      if (this.openQuote) {
        const end = line.indexOf(this.openQuote, at);
        if (end < 0) return;
        at = end + this.openQuote.length;
        this.openQuote = null;
      }
      TOKEN.lastIndex = at;
      const token = TOKEN.exec(line)?.[0];
      if (token === undefined) return;
      at = TOKEN.lastIndex;
      if (token === '"""' || token === "'''") this.openQuote = token;
      else if ('([{'.includes(token)) this.depth++;
      else if (')]}'.includes(token)) this.depth = Math.max(0, this.depth - 1);
    }
  }
}

function withoutMagics(lines: string[]): string[] {
  const statements = new StatementTracker();
  let inMagic = false;
  return lines.map((line) => {
    const continuesMagic = inMagic;
    if (!continuesMagic && !(statements.atStart && IPYTHON_LINE.test(line))) {
      statements.read(line);
      return line;
    }
    inMagic = line.endsWith('\\');
    const [indent] = /^\s*/.exec(line)!;
    // `%time` only measures its statement, which later cells may need.
    const timed = /^\s*%time\s+(\S.*)/.exec(line);
    if (timed && !continuesMagic) {
      inMagic = false;
      statements.read(timed[1]);
      return indent + timed[1];
    }
    // An indented magic may be all that its block holds.
    return indent && !continuesMagic ? `${indent}pass  ${comment(line.trim())}` : comment(line);
  });
}

function convertCell(type: string, source: string): string {
  const lines = source.trimEnd().split(/\r?\n/);
  if (type !== 'code') return ['# %% [markdown]', ...lines.map(comment)].join('\n');
  const foreign = CELL_MAGIC.test(source) && !PYTHON_CELL_MAGIC.test(source);
  // `# %%time` would read as the start of another cell, so a commented magic keeps one `%` apart.
  const body = (foreign ? lines.map(comment) : withoutMagics(lines)).map((line) =>
    line.replace(/^# %%/, '# magic: %%'),
  );
  return ['# %%', ...body].join('\n');
}

/** A Jupyter notebook as one Python program, each cell starting with a `# %%` line. */
export function notebookToProgram(json: string, fileName: string): string {
  const notebook = v.safeParse(notebookSchema, json, { abortEarly: true });
  if (!notebook.success) throw new Refusal(`${fileName} is damaged, or is not a Jupyter notebook of format 4.`);
  return notebook.output.cells
    .map((cell) => ({ type: cell.cell_type, source: [cell.source].flat().join('') }))
    .filter(({ source }) => source.trim() !== '')
    .map(({ type, source }) => `${convertCell(type, source)}\n`)
    .join('\n');
}
