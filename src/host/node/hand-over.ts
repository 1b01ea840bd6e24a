// Gives a program to the user's own spark-submit, with event logging on.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { constants } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { pathToFileURL } from 'node:url';
import { isClusterMaster, type Conf } from '../../engine/conf.ts';
import { splitUrl } from '../../engine/files/paths.ts';
import { shellLine } from '../../session/shell-words.ts';
import { nativePaths } from './native-paths.ts';
import { printNote } from './terminal.ts';
import { UsageError } from './usage-error.ts';

const DEFAULT_LOG_FOLDER = 'spark-events';
const FORWARDED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function findSparkSubmit(master: string | undefined): string {
  const { SPARK_HOME, PATH = '' } = process.env;
  const folders = [...(SPARK_HOME ? [join(SPARK_HOME, 'bin')] : []), ...PATH.split(delimiter).filter(Boolean)];
  const found = folders.map((folder) => resolve(folder, 'spark-submit')).find((path) => existsSync(path));
  if (found) return found;
  if (!isClusterMaster(master ?? '')) {
    throw new UsageError(
      'A jar needs Apache Spark, and there is no spark-submit in SPARK_HOME or on the PATH.\n' +
        'Install Spark (pip install pyspark brings one), or submit the .scala file, which runs here.',
    );
  }
  throw new UsageError(
    `Running on ${master} needs Apache Spark, and there is no spark-submit in SPARK_HOME or on the PATH.\n` +
      `Install the cluster's version of Spark (pip install pyspark brings one), or run here with --master 'local[*]'.`,
  );
}

/** The settings to add so that the run leaves a log. None overrides the user's. */
function loggingSettings(conf: Conf): Conf {
  if (conf['spark.eventLog.enabled']?.toLowerCase() === 'false') {
    printNote('spark.eventLog.enabled is false, so this run leaves no log to open.');
    return {};
  }
  const wanted = { 'spark.eventLog.enabled': 'true', 'spark.eventLog.logBlockUpdates.enabled': 'true' };
  const added = Object.fromEntries(Object.entries(wanted).filter(([key]) => !(key in conf)));
  if ('spark.eventLog.dir' in conf) return added;
  if (conf['spark.submit.deployMode'] === 'cluster') {
    printNote(
      'The driver runs on the cluster. For a log to open, set spark.eventLog.dir to a folder that it can reach.',
    );
    return {};
  }
  try {
    mkdirSync(DEFAULT_LOG_FOLDER, { recursive: true });
  } catch (error) {
    throw new UsageError(
      `Cannot make a folder for the event log (${(error as Error).message}). Set spark.eventLog.dir.`,
    );
  }
  // Without a scheme, a cluster's Hadoop settings would put the folder in HDFS.
  return { ...added, 'spark.eventLog.dir': pathToFileURL(DEFAULT_LOG_FOLDER).href };
}

/** The logs in a folder, as far as it is on this machine. */
function logsIn(folder: string | undefined): string[] {
  const { scheme, path: escaped } = splitUrl(folder ?? '');
  const path = scheme ? nativePaths.toNative(unescape(escaped)) : escaped;
  if ((scheme && scheme !== 'file') || !existsSync(path)) return [];
  return readdirSync(path).flatMap((name) => (name.startsWith('.') ? [] : join(path, name)));
}

async function runToEnd(command: string, args: string[]): Promise<number> {
  const child = spawn(command, args, { stdio: 'inherit' });
  for (const signal of FORWARDED_SIGNALS) process.on(signal, () => child.kill(signal));
  const [code, signal] = await once(child, 'exit').catch((error: Error) => {
    throw new UsageError(`Cannot run ${command}: ${error.message}`);
  });
  return code ?? 128 + constants.signals[signal as NodeJS.Signals];
}

/** `words` are passed on as typed. Resolves to spark-submit's exit code. */
export async function handOver(words: string[], conf: Conf): Promise<number> {
  const sparkSubmit = findSparkSubmit(conf['spark.master']);
  printNote(`Handing over to ${sparkSubmit}`);
  const added = loggingSettings(conf);
  const { 'spark.eventLog.enabled': enabled, 'spark.eventLog.dir': folder } = { ...conf, ...added };
  const earlier = new Set(logsIn(folder));
  const logging = Object.entries(added).flatMap(([key, value]) => ['--conf', `${key}=${value}`]);
  const code = await runToEnd(sparkSubmit, [...logging, ...words]);
  const logs = logsIn(folder).filter((log) => !earlier.has(log));
  for (const log of logs) printNote(`To see this run: ${shellLine(['shuffleboard', 'open', log])}`);
  if (code === 0 && logs.length === 0 && folder && enabled?.toLowerCase() === 'true') {
    printNote(`Spark writes its event log to ${folder}. Copy it to this machine to open it.`);
  }
  return code;
}
