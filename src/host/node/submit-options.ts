import { parseArgs } from 'node:util';
import { UsageError } from './usage-error.ts';

/** The flags that are short for a setting. They outrank `--conf`, as in spark-submit. */
const SETTING_FLAGS = {
  master: 'spark.master',
  name: 'spark.app.name',
  'driver-memory': 'spark.driver.memory',
  'executor-memory': 'spark.executor.memory',
};

const OPTIONS = {
  ...Object.fromEntries(Object.keys(SETTING_FLAGS).map((flag) => [flag, { type: 'string' } as const])),
  conf: { type: 'string', short: 'c', multiple: true },
} as const;

export interface SubmitOptions {
  path: string;
  args: string[];
  conf: Record<string, string>;
}

/** Flags end at the program's path; all that follows is the program's own. */
export function parseSubmitOptions(words: string[]): SubmitOptions {
  const { tokens } = parseArgs({ args: words, options: OPTIONS, strict: false, tokens: true });
  const end = tokens.find(({ kind }) => kind === 'positional')?.index ?? words.length;
  const { conf: settings = [], ...flags } = parseArgs({ args: words.slice(0, end), options: OPTIONS }).values;
  const [path, ...args] = words.slice(end);
  if (path === undefined) throw new UsageError('Name the program to run: shuffleboard submit program.py');
  const flagged = Object.entries(flags).map(([flag, value]) => [
    SETTING_FLAGS[flag as keyof typeof SETTING_FLAGS],
    value,
  ]);
  return { path, args, conf: Object.fromEntries([...settings.map(parseSetting), ...flagged]) };
}

function parseSetting(setting: string): [string, string] {
  const at = setting.indexOf('=');
  if (at < 1) throw new UsageError(`--conf needs key=value, not '${setting}'.`);
  return [setting.slice(0, at), setting.slice(at + 1)];
}
