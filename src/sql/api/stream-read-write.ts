import { callSite, shippable } from '../../engine/serialization/index.ts';
import { refuseMethods } from '../../rdd/api/unsupported.ts';
import { TaskContext } from '../../rdd/task-context.ts';
import type { ReadRequest } from '../files/read.ts';
import { startQuery } from '../streaming/manager.ts';
import type { StreamingQuery } from '../streaming/query.ts';
import type { Trigger, WriteRequest } from '../streaming/start.ts';
import type { StructType } from '../types/data-type.ts';
import { schemaFrom } from './column.ts';
import type { DataFrame } from './data-frame.ts';
import type { Frame } from './frame.ts';
import { checkPaths, FileOptions, FormatOptions } from './read-write.ts';
import type { Row } from './row.ts';

/** Makes a stream of a folder, or of the source `rate`, `rate-micro-batch` or `socket`: `spark.readStream`. */
export class DataStreamReader extends FileOptions<[path: string], DataFrame> {
  #schema: StructType | undefined;
  readonly #open: (request: ReadRequest) => DataFrame;

  /** @internal */
  constructor(open: (request: ReadRequest) => DataFrame, format: string) {
    super(format);
    this.#open = open;
  }

  /** Such as `'id int, name string'`. Files other than text need one. */
  schema(schema: StructType | string): this {
    this.#schema = schemaFrom(schema);
    return this;
  }

  load(...given: [path?: string]): DataFrame {
    const [path = this.settings.options.path ?? ''] = checkPaths(given as string[], 1);
    return this.#open({ ...this.settings, paths: [path], schema: this.#schema });
  }

  /** The files of a table as they come, or a view of a stream. */
  table(name: string): DataFrame {
    return this.#open({ ...this.settings, paths: [], table: name });
  }

  /** @internal */
  protected readonly at = this.load;
}

/** Each task has a copy. It is given a partition's rows, unless `open` returns false. */
export interface ForeachWriter {
  open?(partition: number, batch: number): boolean;
  process(row: Row): void;
  close?(error: unknown): void;
}

export const writingWith = shippable(
  'sql.foreachWriter',
  (writer: ForeachWriter, batch: number) => (rows: Iterable<Row>) => {
    let failure: unknown = null;
    try {
      if (writer.open?.(TaskContext.getPartitionId(), batch) ?? true) for (const row of rows) writer.process(row);
    } catch (error) {
      throw (failure = error);
    } finally {
      writer.close?.(failure);
    }
  },
);

/** Says where a stream's rows go, and starts its query: `df.writeStream`. */
export class DataStreamWriter extends FormatOptions {
  readonly #request: Omit<WriteRequest, 'format' | 'options'> = {
    mode: 'append',
    partitionBy: [],
    trigger: null,
    foreachBatch: null,
  };
  readonly #frame: Frame;
  readonly #wrap: (frame: Frame) => DataFrame;

  /** @internal */
  constructor(frame: Frame, wrap: (frame: Frame) => DataFrame) {
    super(frame.state.conf.defaultFormat);
    this.#frame = frame;
    this.#wrap = wrap;
  }

  /** Which rows of the result each batch writes: those that are final, those that changed, or all. */
  outputMode(mode: 'append' | 'update' | 'complete'): this {
    this.#request.mode = mode;
    return this;
  }

  /** The memory sink makes a view of this name. */
  queryName(name: string): this {
    return this.option('queryName', name);
  }

  /** Makes a subfolder for each value of these columns. */
  partitionBy(...columns: string[]): this {
    this.#request.partitionBy = columns;
    return this;
  }

  /** Such as `{ processingTime: '5 seconds' }` or `{ availableNow: true }`. */
  trigger(trigger: Trigger): this {
    this.#request.trigger = trigger;
    return this;
  }

  /** Calls a function on the driver with each batch's rows and number. */
  foreachBatch(write: (rows: DataFrame, batch: number) => unknown): this {
    this.#request.foreachBatch = (frame, batch) => write(this.#wrap(frame), batch);
    return this;
  }

  /** Calls a function on the executors with each row. */
  foreach(writer: ForeachWriter | ((row: Row) => void)): this {
    const own = typeof writer === 'function' ? { process: writer } : writer;
    return this.foreachBatch((rows, batch) => rows.rdd.foreachPartition(writingWith(own, batch)));
  }

  /** Await it for the query, which then runs in the background. */
  start(...given: [path?: string]): Promise<StreamingQuery> {
    const [path] = checkPaths(given as string[], 1);
    const options = { ...this.settings.options, ...(path && { path }) };
    return startQuery(this.#frame, callSite(), { ...this.#request, format: this.settings.format, options });
  }

  /** As `start`, into a table, which is made if there is none. */
  toTable(table: string): Promise<StreamingQuery> {
    return startQuery(this.#frame, callSite(), { ...this.#request, ...this.settings, table });
  }
}

refuseMethods(DataStreamReader, 'DataStreamReader', 'orc textFile');
refuseMethods(DataStreamWriter, 'DataStreamWriter', 'clusterBy');
