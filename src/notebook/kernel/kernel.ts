// Runs a cell: in the session's language, in the one that its magic names, or as commands.
import type { Driver } from '../../engine/driver/driver.ts';
import type { Source } from '../../engine/events/schema.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/commands.ts';
import type { Interpreter } from '../../session/languages.ts';
import type { Language } from '../../session/run-request.ts';
import { isRunnable } from '../ipynb.ts';
import { cellMagicOf, inPlace, onlyLineMagics, sqlStatements, type CellMagic } from '../magics.ts';
import { runCommonMagic } from './common-magics.ts';
import { asPython } from './python-cell.ts';
import { Place } from './shell/place.ts';

export interface Kernel {
  driver: Driver;
  /** The notebook's own. */
  language: Language;
  /** Each language has its own variables, and they share one SparkContext. */
  interpreterOf(language: Language): Promise<Interpreter>;
}

type Value = Promise<string | undefined>;

const run = async (kernel: Kernel, language: Language, source: Source, text: string): Value =>
  (await kernel.interpreterOf(language)).run({ ...source, text });

async function runInOther(kernel: Kernel, language: Language, source: Source, magic: CellMagic): Value {
  // Python cannot join a context that another language has started, so it goes first or not at all.
  if (language === 'python') throw new SparkError(errors.notPython());
  if (kernel.language === 'python') await run(kernel, 'python', source, 'get_ipython().start_spark()');
  return run(kernel, language, source, inPlace(magic));
}

async function runTimed(kernel: Kernel, source: Source, magic: CellMagic): Value {
  const start = performance.now();
  const value = await runCell(kernel, { ...source, text: inPlace(magic) });
  await kernel.driver.idle();
  const text = `Wall time: ${Math.round(performance.now() - start)} ms\n`;
  kernel.driver.log.emit({ type: 'output', stream: 'stdout', text, executor: null, task: null });
  return value;
}

function sqlAsTypeScript({ body }: CellMagic): string {
  const queries = sqlStatements(body).map((statement) => `spark.sql(${JSON.stringify(statement)})`);
  return queries.map((query, at) => (at === queries.length - 1 ? `await display(${query});` : `${query};`)).join(' ');
}

/** Gives the text of its last value, unless its language has displayed that. */
export async function runCell(kernel: Kernel, source: Source): Value {
  const { driver, language } = kernel;
  const magic = cellMagicOf(source.text);
  if (magic && isRunnable(magic.name) && magic.name !== language) return runInOther(kernel, magic.name, source, magic);
  if (language === 'python') return run(kernel, language, source, asPython(source.text));
  if (magic?.name === language) return run(kernel, language, source, inPlace(magic));
  if (magic?.name === 'sql') return run(kernel, 'typescript', source, sqlAsTypeScript(magic));
  if (magic?.name === 'time') return runTimed(kernel, source, magic);

  const magics = magic ? [magic] : onlyLineMagics(source.text);
  if (!magics) return run(kernel, language, source, source.text);
  const place = new Place(driver, { source: source.id, line: 1 });
  for (const each of magics) runCommonMagic(place, each, magic?.body ?? null);
  return undefined;
}
