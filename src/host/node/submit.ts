import { basename, extname, sep } from 'node:path';
import { isClusterMaster, type Conf } from '../../engine/conf.ts';
import type { EventListener } from '../../engine/events/event-log.ts';
import { isNotebookFile } from '../../notebook/file-kinds.ts';
import type { Language } from '../../session/run-request.ts';
import type { CommandLine } from './flags.ts';
import { runLocally, type LocalRun } from './local-run.ts';
import type { NodeHost } from './node-host.ts';
import { resolveSettings } from './settings.ts';
import { printSettings, exitStatusOf } from './terminal.ts';
import { readNamedFile, UsageError } from './usage-error.ts';

const LANGUAGE_OF: Record<string, Language | undefined> = {
  '.py': 'python',
  '.scala': 'scala',
  '.ts': 'typescript',
  '.js': 'typescript',
};
const NOTEBOOK_EXTENSIONS = ['.ipynb', '.sql'];

/** A jar has no `language`. */
function checkHandOver(
  { 'spark.master': master = '' }: Conf,
  language: Language | undefined,
  { flags }: CommandLine,
): void {
  if (master.startsWith('mesos://')) {
    throw new UsageError('Spark 4 dropped Mesos. Use a standalone master (spark://), yarn or k8s://.');
  }
  if (language === 'scala') {
    throw new UsageError(
      `Apache Spark needs Scala compiled. To use ${master}, build a jar (Export for Spark in the page gives the project) and submit that with --class.`,
    );
  }
  if (language === 'typescript') {
    throw new UsageError(
      `Apache Spark cannot run TypeScript. To use ${master}, write the program in Python or Scala; to run it here, use --master 'local[*]'.`,
    );
  }
  if (flags.has('trace')) {
    throw new UsageError('--trace needs a local run. Leave it out: a run on a cluster leaves an event log to open.');
  }
}

/** Runs a program to its end, here or on a cluster, and gives the exit code. `line` is `words`, parsed. */
export async function submit(line: CommandLine, words: string[], host: NodeHost): Promise<number> {
  const [path, ...args] = line.operands;
  if (path === undefined) throw new UsageError('Name the program to run: shuffleboard submit program.py');
  const extension = extname(path).toLowerCase();
  const language = LANGUAGE_OF[extension];
  const conf: Conf = { 'spark.app.name': basename(path), ...resolveSettings(line, process.env) };
  // Only real Spark can run a jar, whatever the master.
  if (extension === '.jar' || (isClusterMaster(conf['spark.master'] ?? '') && language)) {
    checkHandOver(conf, language, line);
    return (await import('./hand-over.ts')).handOver(words, conf);
  }
  const text = language || NOTEBOOK_EXTENSIONS.includes(extension) ? readNamedFile(path) : '';
  const start = (language: Language, code: string, listener?: EventListener): LocalRun => {
    if (line.flags.has('verbose')) printSettings(conf);
    return runLocally(
      host,
      { language, code, path: path.replaceAll(sep, '/'), args, mainClass: line.flags.get('class') },
      line,
      conf,
      listener,
    );
  };
  if (isNotebookFile(path, text)) {
    if (isClusterMaster(conf['spark.master'] ?? '')) {
      throw new UsageError('spark-submit runs no notebooks. Open it in the page, and use Export for Spark.');
    }
    return (await import('./submit-notebook.ts')).submitNotebook(path, text, start, line.flags.get('output'));
  }
  if (!language) throw new UsageError(`Cannot run ${path}: a program's name ends in .py, .scala, .ts, .ipynb or .jar.`);
  if (line.flags.has('output'))
    throw new UsageError('--output is for a notebook. A program prints to standard output.');
  const run = start(language, text);
  const error = await run.ended;
  run.close();
  return error ? (exitStatusOf(error) ?? 1) : 0;
}
