import { errors } from '../messages/en/errors/engine.ts';
import { LIMITS } from './limits.ts';
import { SparkError } from './spark-error.ts';

export type Conf = Readonly<Record<string, string>>;

export interface Speculation {
  /** The share of a stage that must be done before any task is copied. */
  quantile: number;
  /** How many times the median a task must take to count as slow. */
  multiplier: number;
}

/** What the engine reads from an application's configuration. */
export interface Settings {
  executors: number;
  defaultParallelism: number;
  maxFailures: number;
  cacheMemory: number;
  /** The most bytes that one job may bring to the driver. */
  maxResultSize: number;
  localityWaitMs: number;
  speculation: Speculation | null;
}

const LOCAL_MASTER = /^local(?:\[\s*(\d+|\*)\s*(?:,\s*(\d+)\s*)?\])?$/;
const CLUSTER_MASTER = /^(?:yarn|yarn-client|yarn-cluster|local-cluster\[.*\]|(?:spark|k8s|mesos):\/\/.+)$/;
/** The share of an executor's memory that Spark lets the cache use by default. */
const MEMORY_FRACTION = 0.6;
/** Hadoop's settings that would change what is read or written, with the one value that each can have here. */
const FIXED: Conf = {
  'spark.hadoop.mapred.output.compress': 'false',
  'spark.hadoop.mapreduce.fileoutputcommitter.marksuccessfuljobs': 'true',
  'spark.hadoop.mapreduce.input.fileinputformat.split.minsize': '0',
  'spark.hadoop.mapreduce.output.fileoutputformat.compress': 'false',
  'spark.hadoop.textinputformat.record.delimiter': '\n',
};

const BYTE_UNITS = { b: 1, k: 2 ** 10, m: 2 ** 20, g: 2 ** 30, t: 2 ** 40 };
const TIME_UNITS = { ms: 1, s: 1000, m: 60_000, min: 60_000 };

export const isClusterMaster = (master: string): boolean => CLUSTER_MASTER.test(master);

/** Hides secrets, by Spark's rule, from settings that are about to be saved or printed. */
export function redact(settings: readonly [string, string][]): [string, string][] {
  const own = new Map(settings).get('spark.redaction.regex')?.replace('(?i)', '');
  const secret = new RegExp(`secret|password|token|access[.]?key${own ? `|${own}` : ''}`, 'i');
  return settings.map(([key, value]) => [key, secret.test(key) || secret.test(value) ? '*********(redacted)' : value]);
}

/** `cores` is what `local[*]` means. */
export function readSettings(conf: Conf, cores: number, mostExecutors: number = LIMITS.executors): Settings {
  const master = conf['spark.master'];
  const match = LOCAL_MASTER.exec(isClusterMaster(master) ? 'local[*]' : master);
  if (!match) throw new SparkError(errors.badMaster(master));
  const threads = match[1] === '*' ? cores : Number(match[1] ?? 1);
  if (threads < 1) throw new SparkError(`Asked to run locally with ${threads} threads`);
  const refused = Object.keys(FIXED).find((key) => (conf[key]?.toLowerCase() ?? FIXED[key]) !== FIXED[key]);
  if (refused) throw new SparkError(errors.unsupportedSetting(refused, conf[refused]));

  const quantity = (key: string, units: Record<string, number> = {}, bareUnit = 1): number | undefined => {
    if (conf[key] === undefined) return undefined;
    const [, amount, unit] = /^(\d+(?:\.\d+)?)\s*([a-z]*)$/.exec(conf[key].trim().toLowerCase()) ?? [];
    const value = Number(amount) * (unit ? (units[unit] ?? units[unit.replace(/b$/, '')]) : bareUnit);
    if (Number.isNaN(value)) throw new SparkError(errors.badSetting(conf[key], key));
    return value;
  };
  const memory = (key: string): number | undefined => quantity(key, BYTE_UNITS, BYTE_UNITS.m);
  const heap = memory('spark.executor.memory') ?? memory('spark.driver.memory') ?? BYTE_UNITS.g;
  const cacheShare = quantity('spark.memory.fraction') ?? MEMORY_FRACTION;
  const speculation = {
    quantile: quantity('spark.speculation.quantile') ?? 0.9,
    multiplier: quantity('spark.speculation.multiplier') ?? 3,
  };
  return {
    executors: Math.min(threads, mostExecutors),
    defaultParallelism: Math.floor(quantity('spark.default.parallelism') ?? threads),
    maxFailures: Math.max(1, Number(match[2] ?? 1)),
    cacheMemory: Math.floor(quantity('spark.shuffleboard.cacheMemory', BYTE_UNITS) ?? heap * cacheShare),
    maxResultSize: (quantity('spark.driver.maxResultSize', BYTE_UNITS) ?? BYTE_UNITS.g) || Infinity,
    localityWaitMs: quantity('spark.locality.wait', TIME_UNITS) ?? 3000,
    speculation: conf['spark.speculation']?.toLowerCase() === 'true' ? speculation : null,
  };
}
