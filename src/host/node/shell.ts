// A prompt like spark-shell's and pyspark's. Piped input is run the same way, without the prompts.
import { createInterface } from 'node:readline';
import { isClusterMaster, type Conf } from '../../engine/conf.ts';
import type { EngineEvent } from '../../engine/events/schema.ts';
import { PROGRAM_ID, shellEntry } from '../../engine/events/sources.ts';
import { needsMoreLines } from '../../session/entry-syntax.ts';
import type { Language } from '../../session/run-request.ts';
import type { Session } from '../../session/session.ts';
import type { CommandLine } from './flags.ts';
import { runLocally } from './local-run.ts';
import type { NodeHost } from './node-host.ts';
import { resolveSettings } from './settings.ts';
import { printSettings } from './terminal.ts';
import { UsageError } from './usage-error.ts';

const PROMPTS: Record<Language, { first: string; more: string }> = {
  typescript: { first: 'ts> ', more: '... ' },
  scala: { first: 'scala> ', more: '     | ' },
  python: { first: '>>> ', more: '... ' },
};
const QUIT = /^\s*(?::q|:quit|\.exit|(?:exit|quit)(?:\(\))?);?\s*$/;

function chosenLanguage({ flags }: CommandLine): Language {
  const language = flags.get('lang') ?? 'typescript';
  if (Object.hasOwn(PROMPTS, language)) return language as Language;
  throw new UsageError(`--lang is python, scala or typescript, not '${language}'.`);
}

/** Gathers lines into whole entries, until the input ends or the user leaves. */
async function* readEntries(language: Language): AsyncGenerator<string> {
  const { stdin, stdout } = process;
  const reader = createInterface({ input: stdin, output: stdin.isTTY ? stdout : undefined, historySize: 500 });
  let lines: string[] = [];
  const prompt = (): void => {
    reader.setPrompt(PROMPTS[language][lines.length === 0 ? 'first' : 'more']);
    reader.prompt();
  };
  reader.on('SIGINT', () => {
    lines = [];
    reader.write(null, { ctrl: true, name: 'e' });
    reader.write(null, { ctrl: true, name: 'u' });
    stdout.write('(To leave, press Ctrl+D.)\n');
    prompt();
  });
  prompt();
  for await (const line of reader) {
    if (lines.length === 0 && QUIT.test(line)) return;
    lines.push(line);
    const entry = lines.join('\n');
    if (!needsMoreLines(entry, language)) {
      lines = [];
      // Out of raw mode Ctrl+C is a signal, which reaches even a busy loop.
      if (stdin.isTTY) stdin.setRawMode(false);
      if (entry.trim()) yield entry;
      if (stdin.isTTY) stdin.setRawMode(true);
    }
    prompt();
  }
  if (stdin.isTTY) stdout.write('\n');
  if (lines.length > 0) yield lines.join('\n');
}

/** While a job runs, Ctrl+C cancels it. At other times it keeps its default, since a handler cannot end a busy loop. */
function cancelJobsOnInterrupt(session: () => Session): (event: EngineEvent) => void {
  const cancel = (): void => session().cancelJobs('The job was cancelled with Ctrl+C.');
  let running = 0;
  return ({ type }) => {
    if (type === 'jobStarted' && running++ === 0) process.on('SIGINT', cancel);
    if (type === 'jobEnded' && --running === 0) process.off('SIGINT', cancel);
  };
}

/** Resolves to the exit code, which is 1 where an entry of piped input failed. */
export async function shell(line: CommandLine, host: NodeHost): Promise<number> {
  const language = chosenLanguage(line);
  if (line.operands.length > 0) throw new UsageError(`To run ${line.operands[0]}, use shuffleboard submit.`);
  const conf: Conf = { 'spark.app.name': 'Shuffleboard shell', ...resolveSettings(line, process.env) };
  const master = conf['spark.master'] ?? 'local[*]';
  if (isClusterMaster(master)) {
    throw new UsageError(`This shell runs locally. For one on ${master}, use Spark's own pyspark command.`);
  }
  if (line.flags.has('verbose')) printSettings(conf);
  const program = { language, code: '', path: '', args: [] };
  const listener = cancelJobsOnInterrupt(() => run.session);
  const run = runLocally(host, program, line, conf, listener);
  if (await run.ended) return 1;
  if (process.stdin.isTTY) console.log(`Shuffleboard on ${master}. sc and spark are ready. Ctrl+D leaves.`);
  let lastId = PROGRAM_ID;
  let failed = false;
  for await (const entry of readEntries(language)) {
    if (await run.session.evaluate(shellEntry(++lastId, entry))) failed = true;
  }
  run.close();
  return failed && !process.stdin.isTTY ? 1 : 0;
}
