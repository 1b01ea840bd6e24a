import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Conf } from '../../engine/conf.ts';
import { SETTING_FLAGS, type CommandLine } from './flags.ts';
import { parseProperties } from './properties.ts';
import { readNamedFile } from './usage-error.ts';

function readProperties(path: string | undefined): [string, string][] {
  if (path === undefined) return [];
  return [...parseProperties(readNamedFile(path))].filter(([key]) => key.startsWith('spark.'));
}

function defaultsFile({ SPARK_CONF_DIR, SPARK_HOME }: NodeJS.ProcessEnv): string | undefined {
  const folder = SPARK_CONF_DIR || (SPARK_HOME && join(SPARK_HOME, 'conf'));
  const path = folder && join(folder, 'spark-defaults.conf');
  return path && existsSync(path) ? path : undefined;
}

/** The settings that spark-submit would give a program. Each source outranks those before it. */
export function resolveSettings({ flags, settings }: CommandLine, env: NodeJS.ProcessEnv): Conf {
  const usesDefaults = !flags.has('properties-file') || flags.has('load-spark-defaults');
  return Object.fromEntries([
    ...(env.MASTER ? [['spark.master', env.MASTER]] : []),
    ...readProperties(usesDefaults ? defaultsFile(env) : undefined),
    ...readProperties(flags.get('properties-file')),
    ...settings,
    ...[...flags].flatMap(([flag, value]) => (flag in SETTING_FLAGS ? [[SETTING_FLAGS[flag], value]] : [])),
  ]);
}
