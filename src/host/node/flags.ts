// spark-submit's flags, and the few of our own.
import { parseArgs } from 'node:util';
import { UsageError } from './usage-error.ts';

/** The flags that are short for a setting. */
export const SETTING_FLAGS: Record<string, string> = {
  master: 'spark.master',
  name: 'spark.app.name',
  'deploy-mode': 'spark.submit.deployMode',
  'driver-memory': 'spark.driver.memory',
  'driver-cores': 'spark.driver.cores',
  'executor-memory': 'spark.executor.memory',
  'executor-cores': 'spark.executor.cores',
  'num-executors': 'spark.executor.instances',
  'total-executor-cores': 'spark.cores.max',
  queue: 'spark.yarn.queue',
  'py-files': 'spark.submit.pyFiles',
  files: 'spark.files',
};

/** These mean something only to real Spark. */
export const REAL_SPARK_FLAGS = [
  'archives',
  'class',
  'driver-class-path',
  'driver-java-options',
  'driver-library-path',
  'exclude-packages',
  'jars',
  'keytab',
  'packages',
  'principal',
  'proxy-user',
  'repositories',
];

const SWITCHES = ['help', 'load-spark-defaults', 'supervise', 'verbose', 'version'];
const VALUED = [...Object.keys(SETTING_FLAGS), ...REAL_SPARK_FLAGS, 'conf', 'properties-file', 'trace'];
const SHORT: Record<string, string> = { c: 'conf', h: 'help', v: 'verbose' };

export interface CommandLine {
  /** Each flag's last value. A switch has ''. */
  flags: Map<string, string>;
  /** What `--conf` sets. */
  settings: Map<string, string>;
  /** The program's path and its own arguments. */
  operands: string[];
}

/** Flags end at the program's path; all that follows is the program's own. */
export function parseCommandLine(words: string[], ownFlags: string[] = []): CommandLine {
  const valued = [...VALUED, ...ownFlags];
  const options = Object.fromEntries([...valued, 'c'].map((name) => [name, { type: 'string' } as const]));
  const line: CommandLine = { flags: new Map(), settings: new Map(), operands: [] };
  // Strict parsing would refuse a value that starts with a dash, as Java options do.
  for (const token of parseArgs({ args: words, options, strict: false, tokens: true }).tokens) {
    if (token.kind === 'positional') return { ...line, operands: words.slice(token.index) };
    if (token.kind !== 'option') continue;
    const name = token.name.length === 1 ? SHORT[token.name] : token.name;
    if (!valued.includes(name) && !SWITCHES.includes(name)) {
      throw new UsageError(`There is no flag ${token.rawName}. See shuffleboard --help.`);
    }
    if (valued.includes(name) && token.value === undefined) throw new UsageError(`${token.rawName} needs a value.`);
    if (name === 'conf') line.settings.set(...parseSetting(token.value ?? ''));
    else line.flags.set(name, token.value ?? '');
  }
  return line;
}

function parseSetting(setting: string): [string, string] {
  const at = setting.indexOf('=');
  if (at < 1) throw new UsageError(`--conf needs key=value, not '${setting}'.`);
  return [setting.slice(0, at), setting.slice(at + 1)];
}
