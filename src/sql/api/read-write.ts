import { callSite } from '../../engine/serialization/index.ts';
import type { Options } from '../files/options.ts';
import type { ReadRequest } from '../files/read.ts';
import { writeFiles } from '../files/write.ts';
import type { StructType } from '../types/data-type.ts';
import { schemaFrom } from './column.ts';
import type { DataFrame } from './data-frame.ts';
import type { Frame } from './frame.ts';

abstract class FileOptions<Result> {
  /** @internal */
  protected settings = { format: 'parquet', options: {} as Options };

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

  readonly csv = (path: string): Result => this.format('csv').at(path);
  readonly json = (path: string): Result => this.format('json').at(path);
  readonly parquet = (path: string): Result => this.format('parquet').at(path);
  readonly text = (path: string): Result => this.format('text').at(path);

  /** @internal */
  protected abstract readonly at: (path: string) => Result;
}

/** Reads files: `spark.read`. */
export class DataFrameReader extends FileOptions<DataFrame> {
  #schema: StructType | undefined;
  readonly #open: (request: ReadRequest) => DataFrame;

  /** @internal */
  constructor(open: (request: ReadRequest) => DataFrame) {
    super();
    this.#open = open;
  }

  /** Such as `'id int, name string'`. */
  schema(schema: StructType | string): this {
    this.#schema = schemaFrom(schema);
    return this;
  }

  load(...paths: string[]): DataFrame {
    return this.#open({ ...this.settings, paths, schema: this.#schema });
  }

  /** @internal */
  protected readonly at = this.load;
}

/** Writes a folder with a file for each partition: `df.write`. */
export class DataFrameWriter extends FileOptions<Promise<void>> {
  #mode = 'error';
  #partitionBy: string[] = [];
  readonly #frame: Frame;

  /** @internal */
  constructor(frame: Frame) {
    super();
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

  save(path: string): Promise<void> {
    const saving = writeFiles(this.#frame, callSite(), {
      ...this.settings,
      path,
      mode: this.#mode,
      partitionBy: this.#partitionBy,
    });
    return this.#frame.state.application.driver.track(saving);
  }

  /** @internal */
  protected readonly at = this.save;
}
