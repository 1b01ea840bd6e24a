import { callSite } from '../../engine/serialization/index.ts';
import { errors } from '../../messages/en/errors/sql.ts';
import { refuseMethods } from '../../rdd/api/unsupported.ts';
import { preview } from '../../rdd/records/preview.ts';
import { saveByInsert, saveToPath, saveToTable, type Writing } from '../catalog/saving.ts';
import type { Options } from '../files/options.ts';
import type { ReadRequest } from '../files/read.ts';
import type { Buckets } from '../files/storage.ts';
import type { StructType } from '../types/data-type.ts';
import { schemaFrom } from './column.ts';
import type { DataFrame } from './data-frame.ts';
import type { Frame } from './frame.ts';

/** Programs are not type-checked, so options given as in PySpark would otherwise be dropped. */
export function checkPaths(paths: string[], most = Infinity): string[] {
  const stray = paths.find((path, at) => typeof path !== 'string' || at >= most);
  if (stray === undefined) return paths;
  throw new TypeError(errors.strayArgument(preview(stray)));
}

/** Such as `user` and `password`. */
type Properties = Record<string, string | number | boolean>;
type ColumnRanges = [column: string, lowerBound: number | string, upperBound: number | string, numPartitions: number];

export abstract class FormatOptions {
  /** @internal */
  protected settings: { format: string; options: Options };

  /** @internal */
  constructor(format: string) {
    this.settings = { format, options: {} };
  }

  format(source: string): this {
    this.settings.format = source;
    return this;
  }

  /** One of Spark's options, such as `header`, `inferSchema` or `sep`. */
  option(key: string, value: string | number | boolean): this {
    this.settings.options[key.toLowerCase()] = String(value);
    return this;
  }

  options(options: Record<string, string | number | boolean>): this {
    for (const [key, value] of Object.entries(options)) this.option(key, value);
    return this;
  }
}

export abstract class FileOptions<Paths extends string[], Result> extends FormatOptions {
  readonly csv = (...paths: Paths): Result => this.format('csv').at(...paths);
  readonly json = (...paths: Paths): Result => this.format('json').at(...paths);
  readonly parquet = (...paths: Paths): Result => this.format('parquet').at(...paths);
  readonly text = (...paths: Paths): Result => this.format('text').at(...paths);
  readonly xml = (...paths: Paths): Result => this.format('xml').at(...paths);

  /** @internal */
  protected abstract readonly at: (...paths: Paths) => Result;
}

/** Reads files, a database or Kafka: `spark.read`. */
export class DataFrameReader extends FileOptions<string[], DataFrame> {
  #schema: StructType | undefined;
  readonly #open: (request: ReadRequest) => DataFrame;

  /** @internal */
  constructor(
    open: (request: ReadRequest) => DataFrame,
    readonly table: (name: string) => DataFrame,
    format: string,
  ) {
    super(format);
    this.#open = open;
  }

  /** Such as `'id int, name string'`. */
  schema(schema: StructType | string): this {
    this.#schema = schemaFrom(schema);
    return this;
  }

  load(...paths: string[]): DataFrame {
    return this.#open({ ...this.settings, paths: checkPaths(paths), schema: this.#schema });
  }

  /** A table of MySQL or PostgreSQL. Each predicate is the SQL condition on the rows of one partition. */
  jdbc(url: string, table: string, properties?: Properties): DataFrame;
  jdbc(url: string, table: string, predicates: string[], properties?: Properties): DataFrame;
  jdbc(url: string, table: string, ...partitioning: [...ColumnRanges, properties?: Properties]): DataFrame;
  jdbc(url: string, table: string, ...more: unknown[]): DataFrame {
    const [first, lowerBound, upperBound, numPartitions] = more as ColumnRanges;
    const [isRanged, predicates] = [typeof first === 'string', Array.isArray(first) ? first : undefined];
    this.format('jdbc').options((more[isRanged ? 4 : predicates ? 1 : 0] ?? {}) as Properties);
    if (isRanged) this.options({ partitionColumn: first, lowerBound, upperBound, numPartitions });
    this.options({ url, dbtable: table });
    return this.#open({ ...this.settings, paths: [], schema: this.#schema, predicates });
  }

  /** @internal */
  protected readonly at = this.load;
}

/** Writes a folder with a file for each partition: `df.write`. */
export class DataFrameWriter extends FileOptions<[path: string], Promise<void>> {
  #mode = 'error';
  #partitionBy: string[] = [];
  #buckets: Buckets | undefined;
  readonly #frame: Frame;

  /** @internal */
  constructor(frame: Frame) {
    super(frame.state.conf.defaultFormat);
    this.#frame = frame;
  }

  /** What to do if the folder exists. */
  mode(mode: 'error' | 'append' | 'overwrite' | 'ignore'): this {
    this.#mode = mode;
    return this;
  }

  /** Makes a subfolder for each value of these columns. */
  partitionBy(...columns: string[]): this {
    this.#partitionBy = columns;
    return this;
  }

  /** For `saveAsTable`: each task deals its rows to so many files, by the hash of these columns. */
  bucketBy(count: number, ...columns: string[]): this {
    this.#buckets = { sortBy: [], ...this.#buckets, count, columns };
    return this;
  }

  /** Orders the rows within each bucket's file. */
  sortBy(...columns: string[]): this {
    this.#buckets = { count: 0, columns: [], ...this.#buckets, sortBy: columns };
    return this;
  }

  /** Writes to a table of MySQL or PostgreSQL, which is made if it is not there. */
  jdbc(url: string, table: string, properties: Properties = {}): Promise<void> {
    return this.format('jdbc')
      .options({ ...properties, url, dbtable: table })
      .save();
  }

  save(...given: [path?: string]): Promise<void> {
    const [path] = checkPaths(given as string[], 1);
    return saveToPath(this.#frame, callSite(), path ?? this.settings.options.path, this.#writing);
  }

  /** Stores it under the warehouse, with a name by which SQL can read it. */
  saveAsTable(...given: [name: string]): Promise<void> {
    const [name] = checkPaths(given, 1);
    return saveToTable(this.#frame, callSite(), name, this.#writing);
  }

  /** Adds its rows to a stored table, matching the columns by position. */
  insertInto(...given: [name: string]): Promise<void> {
    const [name] = checkPaths(given, 1);
    return saveByInsert(this.#frame, callSite(), name, this.#writing);
  }

  get #writing(): Writing {
    return { ...this.settings, partitionBy: this.#partitionBy, buckets: this.#buckets, mode: this.#mode };
  }

  /** @internal */
  protected readonly at = this.save;
}

refuseMethods(DataFrameReader, 'DataFrameReader', 'orc textFile');
refuseMethods(DataFrameWriter, 'DataFrameWriter', 'clusterBy orc');
