// A page cannot start processes, so `pipe` has these stand-ins there. They behave as GNU's do in the C locale.
import { splitLines } from '../../../engine/files/read-text.ts';
import type { CommandResult } from '../../../engine/host.ts';
import { SparkError } from '../../../engine/spark-error.ts';
import { errors } from '../../../messages/en/errors/commands.ts';

interface Command {
  /** The one-letter flags that it takes. */
  flags: string;
  /** The least and the most operands. */
  operands: [number, number];
  /** Null means that nothing was found, which is exit code 1. */
  run(input: string, has: (flag: string) => boolean, operands: string[]): string | null;
}

const joinLines = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');

function runsOf(lines: string[], keyOf: (line: string) => unknown): { line: string; count: number }[] {
  const runs: { line: string; count: number }[] = [];
  for (const line of lines) {
    const last = runs.at(-1);
    if (last && keyOf(last.line) === keyOf(line)) last.count++;
    else runs.push({ line, count: 1 });
  }
  return runs;
}

const CLASSES: Record<string, string> = {
  upper: 'A-Z',
  lower: 'a-z',
  digit: '0-9',
  alpha: 'A-Za-z',
  alnum: '0-9A-Za-z',
  space: '\t-\r ',
  punct: '!-/:-@[-`{-~',
};

const expandClasses = (text: string): string =>
  text.replace(/\[:(\w+):\]/g, (all, name: string) => CLASSES[name] ?? all);

/** The characters of one of tr's sets. */
function characterSet(set: string): string[] {
  const span = (_: string, first: string, last: string): string => {
    const [low, high] = [first.charCodeAt(0), last.charCodeAt(0)];
    return String.fromCharCode(...Array.from({ length: high - low + 1 }, (_, offset) => low + offset));
  };
  return [
    ...expandClasses(set)
      .replaceAll('\\n', '\n')
      .replaceAll('\\t', '\t')
      .replace(/(.)-(.)/gs, span),
  ];
}

function grepPattern(pattern: string, has: (flag: string) => boolean): RegExp {
  let source = expandClasses(pattern).replaceAll(/\\[<>]/g, '\\b');
  if (has('F')) source = pattern.replace(/\W/g, '\\$&');
  // In a basic expression these are special only after a backslash.
  else if (!has('E')) source = source.replace(/\\?[+?|(){}]/g, (text) => (text.length > 1 ? text[1] : `\\${text}`));
  return new RegExp(has('w') ? `\\b(?:${source})\\b` : source, has('i') ? 'i' : '');
}

const COMMANDS: Record<string, Command> = {
  cat: { flags: '', operands: [0, 0], run: (input) => input },
  grep: {
    flags: 'EFcivw',
    operands: [1, 1],
    run(input, has, [pattern]) {
      const expression = grepPattern(pattern, has);
      const found = splitLines(input).filter((line) => expression.test(line) !== has('v'));
      return found.length === 0 ? null : joinLines(has('c') ? [`${found.length}`] : found);
    },
  },
  sort: {
    flags: 'nru',
    operands: [0, 0],
    run(input, has) {
      const keyOf = (line: string): string | number => (has('n') ? Number.parseFloat(line) || 0 : line);
      const lines = splitLines(input).sort();
      if (has('n')) lines.sort((a, b) => Number(keyOf(a)) - Number(keyOf(b)));
      if (has('r')) lines.reverse();
      return joinLines(has('u') ? runsOf(lines, keyOf).map(({ line }) => line) : lines);
    },
  },
  uniq: {
    flags: 'cdu',
    operands: [0, 0],
    run(input, has) {
      const runs = runsOf(splitLines(input), (line) => line).filter(({ count }) => !has(count > 1 ? 'u' : 'd'));
      return joinLines(runs.map(({ line, count }) => (has('c') ? `${String(count).padStart(7)} ${line}` : line)));
    },
  },
  wc: {
    flags: 'lwc',
    operands: [0, 0],
    run(input, has) {
      const all = { l: splitLines(input).length, w: input.match(/\S+/g)?.length ?? 0, c: new Blob([input]).size };
      const asked = Object.entries(all).filter(([flag]) => has(flag));
      const counts = (asked.length > 0 ? asked : Object.entries(all)).map(([, count]) => String(count));
      return `${counts.map((count) => count.padStart(counts.length > 1 ? 7 : 0)).join(' ')}\n`;
    },
  },
  head: {
    flags: 'n',
    operands: [0, 1],
    run: (input, _has, [count = '10']) => joinLines(splitLines(input).slice(0, Number(count))),
  },
  tr: {
    flags: 'd',
    operands: [1, 2],
    run(input, has, sets) {
      const [from, to = []] = sets.map(characterSet);
      const table = new Map(from.map((character, at) => [character, has('d') ? '' : (to[at] ?? to.at(-1))]));
      return [...input].map((character) => table.get(character) ?? character).join('');
    },
  },
};

export function runBuiltInCommand([path, ...words]: string[], input: string): CommandResult {
  const name = path.replace(/^(\/usr)?\/bin\//, '');
  if (!Object.hasOwn(COMMANDS, name)) {
    const names = Object.keys(COMMANDS).join(', ');
    throw new SparkError(errors.noCommand(name, names));
  }
  const command = COMMANDS[name];
  // `head -3` and `head -n3` are `head -n 3`.
  const args = words.flatMap((word) => (name === 'head' ? word.replace(/^-n?(\d+)$/, '-n $1').split(' ') : word));
  const flags = args.filter((word) => /^-./.test(word)).flatMap((word) => word.slice(1).split(''));
  const operands = args.filter((word) => !/^-./.test(word));
  const [least, most] = command.operands;
  if (flags.some((flag) => !command.flags.includes(flag)) || operands.length < least || operands.length > most) {
    const known = command.flags ? `the flags -${command.flags}` : 'no flags';
    throw new SparkError(errors.badCommand(name, [name, ...words].join(' '), known));
  }
  const stdout = command.run(input, (flag) => flags.includes(flag), operands);
  return { stdout: stdout ?? '', stderr: '', exitCode: stdout === null ? 1 : 0 };
}
