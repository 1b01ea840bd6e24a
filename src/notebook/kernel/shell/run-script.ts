// Runs a cell's commands: with the machine's shell on the command line, and with a small built-in one in the page.
import { expandGlob } from '../../../engine/files/input-files.ts';
import { childOf } from '../../../engine/files/paths.ts';
import type { CommandResult } from '../../../engine/host.ts';
import { errors } from '../../../messages/en/errors/commands.ts';
import { shellLine } from '../../../session/shell-words.ts';
import { runCommand } from './commands.ts';
import type { Place } from './place.ts';
import { explainSetUp, isSetUp } from './set-up.ts';
import { parseLine, textOfWord, type Pipeline, type Word } from './syntax.ts';

const failure = (error: unknown): CommandResult => ({
  stdout: '',
  stderr: `${(error as Error).message}\n`,
  exitCode: 1,
});

function expand(place: Place, word: Word): string[] {
  if (typeof word === 'string') return [word];
  const prefix = word.pattern.startsWith('/') ? '' : childOf(place.folder, '');
  const matches = expandGlob(place.files, place.resolve(word.pattern));
  const shown = matches.filter((path) => !path.includes('/.') || /(^|\/)\.[^./]/.test(word.pattern));
  return shown.length > 0
    ? shown.map((path) => (path.startsWith(prefix) ? path.slice(prefix.length) : path))
    : [textOfWord(word)];
}

function runPipeline(place: Place, { commands, output }: Pipeline): CommandResult {
  let result: CommandResult = { stdout: '', stderr: '', exitCode: 0 };
  for (const command of commands) {
    const words = command.flatMap((word) => expand(place, word));
    result = runCommand(place, words, result.stdout);
  }
  if (!output) return result;
  if (output.path !== '/dev/null')
    place.files[output.appends ? 'append' : 'write'](
      place.resolve(output.path),
      new TextEncoder().encode(result.stdout),
    );
  return { ...result, stdout: '' };
}

function attempt(run: () => CommandResult): CommandResult {
  try {
    return run();
  } catch (error) {
    return failure(error);
  }
}

function runBuiltIn(place: Place, lines: string[], stopsAtFailure: boolean): CommandResult {
  const all: CommandResult = { stdout: '', stderr: '', exitCode: 0 };
  // A line that cannot be read runs none of the script, since it may guard the others.
  for (const pipeline of lines.flatMap((line) => parseLine(line, place.variables))) {
    if (stopsAtFailure && all.exitCode !== 0 && pipeline.after === ';') break;
    if (pipeline.after === (all.exitCode === 0 ? '||' : '&&')) continue;
    const { stdout, stderr, exitCode } = attempt(() => runPipeline(place, pipeline));
    Object.assign(all, { stdout: all.stdout + stdout, stderr: all.stderr + stderr, exitCode });
  }
  return all;
}

const BLOCK = /^\s*(if|for|while|until|case)\s/;

export function runScript(place: Place, script: string, shell = 'bash'): CommandResult {
  // What follows a skipped line may count on it, as `cd repo; rm *` does, so the script then ends at its first failure.
  let hasSkipped = false;
  const lines = script
    .replace(/\\\r?\n/g, '')
    .split(/\r?\n/)
    .map((line) => {
      if (/^\s*#/.test(line) || !isSetUp(line)) return line;
      place.notice(explainSetUp(place, line));
      hasSkipped = true;
      return 'true';
    });
  const { host } = place.driver;
  if (host.kind === 'commandLine' && host.files.stat(`/bin/${shell}`)) {
    const text = [`${shellLine(['cd', place.folder])} || exit`, hasSkipped ? 'set -e' : '', ...lines].join('\n');
    return host.runCommand([`/bin/${shell}`, '-c', text], '', place.variables);
  }
  const block = lines.map((line) => BLOCK.exec(line)?.[1]).find(Boolean);
  return block ? failure(new Error(errors.noSyntax(block))) : attempt(() => runBuiltIn(place, lines, hasSkipped));
}
