import { errors } from '../messages/en/errors/sql.ts';
import { AnalysisException, illegalArgument, SqlError, unsupported } from './errors.ts';
import { FIXED_SETTINGS } from './fixed-settings.ts';
import { TimeZone } from './values/time-zone.ts';

/** The settings that change what an expression computes. Each resolved expression keeps those it was made under. */
export interface Semantics {
  ansi: boolean;
  timeZone: string;
  /** Whether a repeated map key takes its last value, and is no error. */
  lastKeyWins?: boolean;
  /** Whether date patterns mean what they did before Spark 3. */
  isLegacyTime?: boolean;
  /** Whether a backslash in a string of SQL text is just a backslash. */
  keepsEscapes?: boolean;
  database?: string;
}

/** The settings that have their effect here. */
const DEFAULTS: Record<string, string> = {
  'spark.sql.adaptive.enabled': 'true',
  'spark.sql.adaptive.advisoryPartitionSizeInBytes': '67108864b',
  'spark.sql.adaptive.coalescePartitions.enabled': 'true',
  'spark.sql.adaptive.coalescePartitions.minPartitionSize': '1048576b',
  'spark.sql.adaptive.autoBroadcastJoinThreshold': '10485760b',
  'spark.sql.adaptive.coalescePartitions.parallelismFirst': 'true',
  'spark.sql.adaptive.localShuffleReader.enabled': 'true',
  'spark.sql.adaptive.skewJoin.enabled': 'true',
  'spark.sql.adaptive.skewJoin.skewedPartitionFactor': '5.0',
  'spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes': '268435456b',
  'spark.sql.analyzer.failAmbiguousSelfJoin': 'true',
  'spark.sql.ansi.enabled': 'true',
  'spark.sql.autoBroadcastJoinThreshold': '10485760b',
  'spark.sql.caseSensitive': 'false',
  'spark.sql.catalogImplementation': 'in-memory',
  'spark.sql.cteRecursionLevelLimit': '100',
  'spark.sql.files.ignoreCorruptFiles': 'false',
  'spark.sql.files.ignoreMissingFiles': 'false',
  'spark.sql.execution.arrow.maxRecordsPerBatch': '10000',
  'spark.sql.execution.arrow.pyspark.enabled': 'false',
  'spark.sql.execution.arrow.pyspark.fallback.enabled': 'true',
  'spark.sql.execution.pandas.convertToArrowArraySafely': 'true',
  'spark.sql.execution.pandas.structHandlingMode': 'legacy',
  'spark.sql.execution.pythonUDF.arrow.enabled': 'false',
  'spark.sql.files.maxPartitionBytes': '134217728b',
  'spark.sql.files.maxRecordsPerFile': '0',
  'spark.sql.files.openCostInBytes': '4194304b',
  'spark.sql.legacy.execution.pandas.groupedMap.assignColumnsByName': 'true',
  'spark.sql.legacy.javaCharsets': 'false',
  'spark.sql.legacy.parquet.nanosAsLong': 'false',
  'spark.sql.legacy.timeParserPolicy': 'CORRECTED',
  'spark.sql.mapKeyDedupPolicy': 'EXCEPTION',
  'spark.sql.maxMetadataStringLength': '100',
  'spark.sql.optimizer.excludedRules': '',
  'spark.sql.parquet.binaryAsString': 'false',
  'spark.sql.parquet.compression.codec': 'snappy',
  'spark.sql.parquet.filterPushdown': 'true',
  'spark.sql.parquet.inferTimestampNTZ.enabled': 'true',
  'spark.sql.parquet.mergeSchema': 'false',
  'spark.sql.parser.escapedStringLiterals': 'false',
  'spark.sql.pivotMaxValues': '10000',
  'spark.sql.repl.eagerEval.enabled': 'false',
  'spark.sql.repl.eagerEval.maxNumRows': '20',
  'spark.sql.repl.eagerEval.truncate': '20',
  'spark.sql.shuffle.partitions': '200',
  'spark.sql.sources.default': 'parquet',
  'spark.sql.sources.partitionColumnTypeInference.enabled': 'true',
  'spark.sql.sources.partitionOverwriteMode': 'STATIC',
  'spark.sql.streaming.multipleWatermarkPolicy': 'min',
  'spark.sql.streaming.noDataMicroBatches.enabled': 'true',
  'spark.sql.streaming.schemaInference': 'false',
  'spark.sql.transposeMaxValues': '500',
  'spark.sql.variable.substitute': 'true',
  'spark.sql.warehouse.dir': 'spark-warehouse',
};

/** A setting that is not set takes the value of its older or more general name. */
const OLDER_NAMES: Record<string, string> = {
  'spark.sql.adaptive.autoBroadcastJoinThreshold': 'spark.sql.autoBroadcastJoinThreshold',
  'spark.sql.execution.arrow.pyspark.enabled': 'spark.sql.execution.arrow.enabled',
  'spark.sql.execution.arrow.pyspark.fallback.enabled': 'spark.sql.execution.arrow.fallback.enabled',
};

const QUANTITY = /^(-?\d+)\s*([kmgt]?)b?$/i;
const TIME_ZONE = 'spark.sql.session.timeZone';
const CHOICES: Record<string, string[] | undefined> = {
  'spark.sql.execution.pandas.structHandlingMode': ['DICT', 'LEGACY', 'ROW'],
  'spark.sql.legacy.timeParserPolicy': ['CORRECTED', 'EXCEPTION', 'LEGACY'],
  'spark.sql.mapKeyDedupPolicy': ['EXCEPTION', 'LAST_WIN'],
  'spark.sql.sources.partitionOverwriteMode': ['DYNAMIC', 'STATIC'],
  'spark.sql.streaming.multipleWatermarkPolicy': ['MAX', 'MIN'],
};
/** These are read when the application starts. */
const OF_THE_CONTEXT =
  /^spark\.((driver|executor)\.(memory|cores|instances|maxResultSize)|eventLog\.\w+|locality\.wait|memory\.fraction|serializer|speculation)$/;

let knownZone: string | undefined;
export const systemZone = (): string => (knownZone ??= new Intl.DateTimeFormat().resolvedOptions().timeZone);

function checkSetting(key: string, text: string): void {
  const invalid = (kind: string, advice: string): Error =>
    illegalArgument(`INVALID_CONF_VALUE.${kind}`, `The value '${text}' in the config "${key}" is invalid. ${advice}`);
  if (key === TIME_ZONE && !TimeZone.find(text)) throw invalid('TIME_ZONE', 'Cannot resolve the given timezone.');
  if (!Object.hasOwn(DEFAULTS, key)) {
    const only = FIXED_SETTINGS.get(key) ?? text;
    if (only.toLowerCase() !== text.toLowerCase()) throw unsupported(`The setting ${key}=${text}`);
    return;
  }
  const [usual, choices] = [DEFAULTS[key], CHOICES[key]];
  if (choices && !choices.includes(text.toUpperCase()))
    throw invalid('OUT_OF_RANGE_OF_OPTIONS', `It should be one of '${choices.join(', ')}'.`);
  const form = QUANTITY.test(usual) ? QUANTITY : /^(true|false)$/.test(usual) ? /^(true|false)$/i : /^/;
  if (!form.test(text) || (key === 'spark.sql.shuffle.partitions' && !(Number(text) > 0)))
    throw invalid('TYPE_MISMATCH', `Its default is ${usual}.`);
}

/** A session's settings: `spark.conf`. */
export class RuntimeConfig {
  readonly #initial: [string, string][];
  readonly #values = new Map<string, string>();

  /** @internal */
  constructor(initial: Iterable<[string, string]>) {
    this.#initial = [...initial];
    this.reset();
  }

  set(key: string, value: string | number | boolean): void {
    if (OF_THE_CONTEXT.test(key)) {
      const message = errors.staticSetting(key);
      throw new AnalysisException('CANNOT_MODIFY_CONFIG', message);
    }
    this.#store(key, String(value));
  }

  /** Throws for a key that has no value, unless there is a fallback. */
  get(key: string, fallback?: string): string {
    const value = this.#values.get(key) ?? fallback ?? this.getOption(key);
    if (value !== null) return value;
    throw new SqlError('SparkNoSuchElementException', 'SQL_CONF_NOT_FOUND', `The SQL config "${key}" cannot be found.`);
  }

  getOption(key: string): string | null {
    if (this.#values.has(key)) return this.#values.get(key) as string;
    if (key === TIME_ZONE) return systemZone();
    if (this.#values.has(OLDER_NAMES[key])) return this.getOption(OLDER_NAMES[key]);
    return Object.hasOwn(DEFAULTS, key) ? DEFAULTS[key] : FIXED_SETTINGS.get(key) || null;
  }

  getAll(): Map<string, string> {
    return new Map(this.#values);
  }

  unset(key: string): void {
    this.#values.delete(key);
  }

  isModifiable(key: string): boolean {
    return key.startsWith('spark.sql.');
  }

  /** @internal Gives one setting, or all, the value that the application started with. */
  reset(only?: string): void {
    if (only) this.unset(only);
    else this.#values.clear();
    for (const [key, value] of this.#initial) if (key === (only ?? key)) this.#store(key, value);
  }

  /** @internal */
  get defaultFormat(): string {
    return this.get('spark.sql.sources.default');
  }

  /** @internal `name` follows `spark.sql.`. */
  flag(name: string): boolean {
    return this.get(`spark.sql.${name}`).toLowerCase() === 'true';
  }

  /** @internal A count, or a size in bytes. */
  quantity(name: string): number {
    const [, amount, unit = ''] = QUANTITY.exec(this.get(`spark.sql.${name}`)) ?? [];
    return Number(amount) * 1024 ** (unit ? ' kmgt'.indexOf(unit.toLowerCase()) : 0);
  }

  /** @internal */
  get semantics(): Semantics {
    return {
      ansi: this.flag('ansi.enabled'),
      timeZone: this.get(TIME_ZONE),
      isLegacyTime: this.get('spark.sql.legacy.timeParserPolicy').toUpperCase() === 'LEGACY',
      keepsEscapes: this.flag('parser.escapedStringLiterals'),
      lastKeyWins: this.get('spark.sql.mapKeyDedupPolicy').toUpperCase() === 'LAST_WIN',
    };
  }

  #store(key: string, text: string): void {
    checkSetting(key, text);
    this.#values.set(key, text);
  }
}
