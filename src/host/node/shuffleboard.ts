#!/usr/bin/env node
// The `shuffleboard` command.
import { version } from '../../../package.json';
import { createNodeHost } from './node-host.ts';
import { UsageError } from './usage-error.ts';

const HELP = `Usage:
  shuffleboard [serve] [--port N]    Serve the playground on this computer.
  shuffleboard submit [flags] PROGRAM [args]
                                     Run a .py or .ts program, as spark-submit does.
  shuffleboard --help | --version

Flags of submit:
  --master local[N]      Run on N executors. local[N,F] gives each task F attempts.
  --name NAME            Name the application.
  --conf KEY=VALUE       Set a Spark property. Repeat it for more.
  --driver-memory SIZE   Size each executor's memory, such as 4g. The cache gets 60% of it.`;

/** The build puts the worker's script beside this one, and the site beside their folder. */
const built = (path: string): URL => new URL(path, import.meta.url);

/** Exits once the output is written, even if the program left something running. */
function exit(code: number): void {
  process.stderr.write('', () => process.stdout.write('', () => process.exit(code)));
}

async function main(words: string[]): Promise<void> {
  const [command = 'serve', ...rest] = words;
  if ([command, rest[0]].some((word) => word === '--help' || word === '-h')) return console.log(HELP);
  if (command === '--version') return console.log(version);
  if (command === 'submit') {
    const { submit } = await import('./submit.ts');
    return exit(await submit(rest, createNodeHost(built('worker.js'))));
  }
  if (command !== 'serve' && !command.startsWith('-'))
    throw new UsageError(`There is no command '${command}'.\n\n${HELP}`);
  const { serve } = await import('./serve.ts');
  await serve(command === 'serve' ? rest : words, built('../site'));
}

// A reader such as `head` may stop listening.
process.stdout.on('error', () => process.exit(0));
await main(process.argv.slice(2)).catch((error: Error & { code?: string }) => {
  const isUsage = error instanceof UsageError || error.code?.startsWith('ERR_PARSE_ARGS');
  console.error(isUsage ? error.message : error);
  exit(1);
});
