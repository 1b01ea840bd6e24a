import { callSite } from '../../engine/serialization/index.ts';
import { refuseMethods } from '../../rdd/api/unsupported.ts';
import { preview } from '../../rdd/records/preview.ts';
import type { Options } from '../files/options.ts';
import type { ReadRequest } from '../files/read.ts';
import { writeFiles } from '../files/write.ts';
import { parseTableName } from '../parser/statements.ts';
import type { StructType } from '../types/data-type.ts';
import type { Storage } from './catalog.ts';
import { schemaFrom } from './column.ts';
import type { DataFrame } from './data-frame.ts';
import type { Frame } from './frame.ts';

/** Programs are not type-checked, so options given as in PySpark would otherwise be dropped. */
function checkPaths(paths: string[], most = Infinity): string[] {
  const stray = paths.find((path, at) => typeof path !== 'string' || at >= most);
  if (stray === undefined) return paths;
  throw new TypeError(`Expected only a path, but was given ${preview(stray)}. Set options with option(key, value).`);
}

abstract class FileOptions<Paths extends string[], Result> {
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

  readonly csv = (...paths: Paths): Result => this.format('csv').at(...paths);
  readonly json = (...paths: Paths): Result => this.format('json').at(...paths);
  readonly parquet = (...paths: Paths): Result => this.format('parquet').at(...paths);
  readonly text = (...paths: Paths): Result => this.format('text').at(...paths);

  /** @internal */
  protected abstract readonly at: (...paths: Paths) => Result;
}

/** Reads files: `spark.read`. */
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

  /** @internal */
  protected readonly at = this.load;
}

/** Writes a folder with a file for each partition: `df.write`. */
export class DataFrameWriter extends FileOptions<[path: string], Promise<void>> {
  #mode = 'error';
  #partitionBy: string[] = [];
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

  save(...given: [path: string]): Promise<void> {
    const [path] = checkPaths(given, 1);
    return this.#track(writeFiles(this.#frame, callSite(), { ...this.#storage, path, mode: this.#mode }));
  }

  /** Stores it under the warehouse, with a name by which SQL can read it. */
  saveAsTable(name: string): Promise<void> {
    const { catalog } = this.#frame.state;
    return this.#track(catalog.saveAsTable(parseTableName(name), this.#frame, callSite(), this.#storage, this.#mode));
  }

  /** Adds its rows to a stored table, matching the columns by position. */
  insertInto(name: string): Promise<void> {
    const { catalog } = this.#frame.state;
    return this.#track(catalog.insert(parseTableName(name), this.#frame, callSite(), this.#mode === 'overwrite'));
  }

  get #storage(): Storage {
    return { ...this.settings, partitionBy: this.#partitionBy };
  }

  #track(saving: Promise<void>): Promise<void> {
    return this.#frame.state.application.driver.track(saving);
  }

  /** @internal */
  protected readonly at = this.save;
}

refuseMethods(DataFrameReader, 'DataFrameReader', 'jdbc orc textFile xml');
refuseMethods(DataFrameWriter, 'DataFrameWriter', 'bucketBy clusterBy jdbc orc sortBy xml');
