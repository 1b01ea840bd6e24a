// The part of the shell's syntax that the built-in one has: pipes, lists, globs, variables and output to a file.
import { parse } from 'shell-quote';
import { errors } from '../../../messages/en/errors/commands.ts';

/** Ends a command, with a message for its standard error. */
export class CommandError extends Error {}

export type Word = string | { pattern: string };

export interface Pipeline {
  /** What joins it to the one before. */
  after: ';' | '&&' | '||';
  commands: Word[][];
  output?: { path: string; appends: boolean };
}

export const textOfWord = (word: Word): string => (typeof word === 'string' ? word : word.pattern);

/** A line's words, without its operators. */
export const wordsOf = (line: string): string[] =>
  parse(line).flatMap((entry) => (typeof entry === 'string' ? entry : 'pattern' in entry ? entry.pattern : []));

/** Standard error is always shown. */
const ERROR_REDIRECTION = /\s2>\s*(&1|\/dev\/null)|(?<=\s)&(?=>)/g;

export function parseLine(line: string, variables: Record<string, string>): Pipeline[] {
  const pipelines: Pipeline[] = [{ after: ';', commands: [[]] }];
  const entries = parse(line.replace(ERROR_REDIRECTION, ''), variables);
  for (let entry = entries.shift(); entry !== undefined; entry = entries.shift()) {
    const pipeline = pipelines[pipelines.length - 1];
    if (typeof entry === 'string' || 'pattern' in entry) pipeline.commands.at(-1)!.push(entry);
    else if ('comment' in entry) break;
    else if (entry.op === '|') pipeline.commands.push([]);
    else if (entry.op === ';' || entry.op === '&&' || entry.op === '||')
      pipelines.push({ after: entry.op, commands: [[]] });
    else if ((entry.op === '>' || entry.op === '>>') && typeof entries[0] === 'string')
      pipeline.output = { path: entries.shift() as string, appends: entry.op === '>>' };
    else throw new CommandError(errors.noSyntax(entry.op));
  }
  return pipelines.filter(({ commands }) => commands.every((words) => words.length > 0));
}
