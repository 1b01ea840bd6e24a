// The commands of the built-in shell. Those that only filter text are the host's, as for `pipe`.
import type { CommandResult } from '../../../engine/host.ts';
import { errors } from '../../../messages/en/errors/commands.ts';
import { FILE_COMMANDS } from './file-commands.ts';
import { Invocation, type Command } from './invocation.ts';
import type { Place } from './place.ts';
import { CommandError } from './syntax.ts';
import { TEXT_COMMANDS } from './text-commands.ts';

const COMMANDS = new Map<string, Command>(Object.entries({ ...FILE_COMMANDS, ...TEXT_COMMANDS }));

/** How many operands each takes before its files. */
const FILTERS = new Map(Object.entries({ grep: 1, sort: 0, tr: 2, uniq: 0 }));

const HADOOP_NAMES: Record<string, string> = {
  put: 'cp -r',
  get: 'cp -r',
  copyFromLocal: 'cp -r',
  copyToLocal: 'cp -r',
};

function runFilter(place: Place, [name, ...words]: string[], input: string): CommandResult {
  const paths = words.filter((word) => !word.startsWith('-')).slice(FILTERS.get(name));
  const own = words.filter((word, at) => word.startsWith('-') || at < words.indexOf(paths[0]) || paths.length === 0);
  const text = new Invocation(place, [name, ...paths], input, {}).texts().map((each) => each.text);
  return place.driver.host.runCommand([name, ...own], text.join(''), {});
}

/** Throws what is to be said on standard error. */
export function runCommand(place: Place, words: string[], input: string): CommandResult {
  const [name, family, action = ''] = words;
  if ((name === 'hdfs' && family === 'dfs') || (name === 'hadoop' && family === 'fs')) {
    const verb = action.slice(1);
    const plain = Object.hasOwn(HADOOP_NAMES, verb) ? HADOOP_NAMES[verb].split(' ') : [verb];
    return runCommand(place, [...plain, ...words.slice(3)], input);
  }
  if (FILTERS.has(name)) return runFilter(place, words, input);
  const command = COMMANDS.get(name);
  if (!command) {
    const known = [...COMMANDS.keys(), ...FILTERS.keys()].sort().join(', ');
    throw new CommandError(errors.noCommand(name, known));
  }
  return { stdout: command.run(new Invocation(place, words, input, command)) ?? '', stderr: '', exitCode: 0 };
}
