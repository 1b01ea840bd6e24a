#!/usr/bin/env node
// The `shuffleboard` command. Each subcommand loads only its own code.
import { version } from '../../../package.json';
import { SPARK_VERSION } from '../../engine/spark-version.ts';
import { parseCommandLine } from './flags.ts';
import { HELP } from './help.ts';
import { createNodeHost } from './node-host.ts';
import { UsageError } from './usage-error.ts';

/** The build puts the worker's script beside this one, and the site beside their folder. */
const built = (path: string): URL => new URL(path, import.meta.url);

/** Exits once the output is written, even if the program left something running. */
function exit(code: number): void {
  process.stderr.write('', () => process.stdout.write('', () => process.exit(code)));
}

async function runCode(command: 'submit' | 'shell', words: string[]): Promise<void> {
  const line = parseCommandLine(words, command === 'shell' ? ['lang'] : ['output']);
  if (line.flags.has('help')) return console.log(HELP);
  if (line.flags.has('version')) return console.log(`Shuffleboard ${version}, following Apache Spark ${SPARK_VERSION}`);
  const host = createNodeHost(built('worker.js'));
  if (command === 'shell') return exit(await (await import('./shell.ts')).shell(line, host));
  exit(await (await import('./submit.ts')).submit(line, words, host));
}

async function main(words: string[]): Promise<void> {
  const [command = 'serve', ...rest] = words;
  if (command === 'submit' || command === 'shell') return runCode(command, rest);
  if (command === 'help' || words.includes('--help') || words.includes('-h')) return console.log(HELP);
  if (['--version', '-V', '-v'].includes(command)) return console.log(version);
  if (command === 'open') return (await import('./open.ts')).open(rest, built('../site'));
  if (command !== 'serve' && !command.startsWith('-')) {
    throw new UsageError(`There is no command '${command}'.\n\n${HELP}`);
  }
  await (await import('./serve.ts')).serve(command === 'serve' ? rest : words, built('../site'));
}

// A reader such as `head` may stop listening.
process.stdout.on('error', () => process.exit(0));
await main(process.argv.slice(2)).catch((error: Error & { code?: string }) => {
  const isUsage = error instanceof UsageError || error.code?.startsWith('ERR_PARSE_ARGS');
  console.error(isUsage ? error.message : error);
  exit(1);
});
