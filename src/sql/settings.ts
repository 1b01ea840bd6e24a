import { SqlError } from './errors.ts';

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

const DEFAULTS: Record<string, string> = {
  'spark.sql.adaptive.enabled': 'true',
  'spark.sql.adaptive.advisoryPartitionSizeInBytes': '67108864b',
  'spark.sql.adaptive.coalescePartitions.enabled': 'true',
  'spark.sql.adaptive.coalescePartitions.minPartitionSize': '1048576b',
  'spark.sql.analyzer.failAmbiguousSelfJoin': 'true',
  'spark.sql.ansi.enabled': 'true',
  'spark.sql.autoBroadcastJoinThreshold': '10485760b',
  'spark.sql.caseSensitive': 'false',
  'spark.sql.cteRecursionLevelLimit': '100',
  'spark.sql.files.maxPartitionBytes': '134217728b',
  'spark.sql.files.openCostInBytes': '4194304b',
  'spark.sql.legacy.javaCharsets': 'false',
  'spark.sql.legacy.timeParserPolicy': 'CORRECTED',
  'spark.sql.mapKeyDedupPolicy': 'EXCEPTION',
  'spark.sql.optimizer.excludedRules': '',
  'spark.sql.parser.escapedStringLiterals': 'false',
  'spark.sql.pivotMaxValues': '10000',
  'spark.sql.shuffle.partitions': '200',
  'spark.sql.sources.default': 'parquet',
  'spark.sql.sources.partitionOverwriteMode': 'STATIC',
  'spark.sql.warehouse.dir': 'spark-warehouse',
};

const QUANTITY = /^(-?\d+)\s*([kmgt]?)b?$/i;
let systemZone: string | undefined;

/** A session's settings: `spark.conf`. */
export class RuntimeConfig {
  readonly #values = new Map<string, string>();

  /** @internal */
  constructor(initial: Iterable<[string, string]>) {
    for (const [key, value] of initial) this.set(key, value);
  }

  set(key: string, value: string | number | boolean): void {
    const text = String(value);
    const usual = DEFAULTS[key] ?? '';
    const form = QUANTITY.test(usual) ? QUANTITY : /^(true|false)$/.test(usual) ? /^(true|false)$/i : /^/;
    if (!form.test(text) || (key === 'spark.sql.shuffle.partitions' && !(Number(text) > 0))) {
      const message = `The value '${text}' in the config "${key}" is invalid. Its default is ${usual}.`;
      throw new SqlError('IllegalArgumentException', 'INVALID_CONF_VALUE.TYPE_MISMATCH', message);
    }
    this.#values.set(key, text);
  }

  /** Throws for a key that has no value, unless there is a fallback. */
  get(key: string, fallback?: string): string {
    const value = this.#values.get(key) ?? fallback ?? this.getOption(key);
    if (value !== null) return value;
    throw new SqlError('SparkNoSuchElementException', 'SQL_CONF_NOT_FOUND', `The SQL config "${key}" cannot be found.`);
  }

  getOption(key: string): string | null {
    if (key === 'spark.sql.session.timeZone' && !this.#values.has(key)) {
      return (systemZone ??= new Intl.DateTimeFormat().resolvedOptions().timeZone);
    }
    return this.#values.get(key) ?? (Object.hasOwn(DEFAULTS, key) ? DEFAULTS[key] : null);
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
      timeZone: this.get('spark.sql.session.timeZone'),
      isLegacyTime: this.get('spark.sql.legacy.timeParserPolicy').toUpperCase() === 'LEGACY',
      keepsEscapes: this.flag('parser.escapedStringLiterals'),
      lastKeyWins: this.get('spark.sql.mapKeyDedupPolicy').toUpperCase() === 'LAST_WIN',
    };
  }
}
