import { callSite } from '../../engine/serialization/index.ts';
import { errors } from '../../messages/en/errors/sql.ts';
import type { SparkContext } from '../../rdd/context.ts';
import { RDD } from '../../rdd/rdd.ts';
import { openSource } from '../catalog/open-source.ts';
import { attributesOf } from '../expressions/expression.ts';
import { parseTableName } from '../parser/statements.ts';
import { scan, type Plan } from '../plan/plan.ts';
import { analyzed, query } from '../plan/query.ts';
import { localSource, rangePlan } from '../planner/sources.ts';
import type { RuntimeConfig } from '../settings.ts';
import { StreamingQueryManager } from '../streaming/manager.ts';
import { readStream } from '../streaming/read-stream.ts';
import type { DataType, StructType } from '../types/data-type.ts';
import type { Value } from '../values/value.ts';
import { Catalog } from './catalog.ts';
import { lit, schemaFrom, typeFrom } from './column.ts';
import { runSql } from './commands.ts';
import { DataFrame, SESSIONS } from './data-frame.ts';
import { Frame } from './frame.ts';
import { userFunction } from './functions.ts';
import { asRows, existingRdd } from './rdd-bridge.ts';
import { DataFrameReader } from './read-write.ts';
import { inferSchema, toInternal } from './row.ts';
import { SessionState } from './session-state.ts';
import { DataStreamReader } from './stream-read-write.ts';

/** The way in to DataFrames. Every program has one ready, as `spark`. */
export class SparkSession {
  static #sessionsMade = 0;
  #id = 0;

  constructor(readonly sparkContext: SparkContext) {}

  get version(): string {
    return this.sparkContext.version;
  }

  get conf(): RuntimeConfig {
    return this.#state.conf;
  }

  get read(): DataFrameReader {
    return new DataFrameReader(
      (request) => this.#frame(openSource(this.#state, request)),
      (name) => this.table(name),
      this.conf.defaultFormat,
    );
  }

  get readStream(): DataStreamReader {
    return new DataStreamReader((request) => this.#frame(readStream(this.#state, request)), this.conf.defaultFormat);
  }

  get streams(): StreamingQueryManager {
    return StreamingQueryManager.of(this.#state);
  }

  readonly catalog = new Catalog(this, () => this.#state);

  readonly udf = {
    /** Makes a function known to SQL text. */
    register: (name: string, fn: (...values: never[]) => unknown, returns: DataType | string = 'string'): void => {
      this.#state.udfs.set(name.toLowerCase(), userFunction(name, fn, typeFrom(returns)));
    },
  };

  /** From objects or tuples. The schema is column names, or text such as `'id int, name string'`, which an RDD needs. */
  createDataFrame(data: readonly object[] | RDD<unknown>, schema?: string | string[] | StructType): DataFrame {
    const given = schema === undefined || Array.isArray(schema) ? undefined : schemaFrom(schema);
    if (data instanceof RDD) {
      if (!given) throw new TypeError(errors.rddNeedsSchema());
      return this.#frame(
        scan(
          existingRdd(
            () => data.plan.value,
            (ordinals) => asRows(given, ordinals),
          ),
          attributesOf(given.fields),
        ),
      );
    }
    const type = given ?? inferSchema(data);
    const fields = type.fields.map((each, at) => ({
      ...each,
      name: (Array.isArray(schema) && schema[at]) || each.name,
    }));
    return this.#frame(
      scan(
        localSource(
          fields,
          data.map((row) => toInternal(row, type) as Value[]),
        ),
        attributesOf(fields),
      ),
    );
  }

  /** A column `id` of the numbers from `start` up to but not including `end`; with one argument, from 0 up to it. */
  range(start: number, end?: number, step = 1, slices = this.sparkContext.defaultParallelism): DataFrame {
    return this.#frame(rangePlan(end === undefined ? 0 : start, end ?? start, step, slices));
  }

  /** `args` gives the values of `:name` or `?` markers. */
  sql(text: string, args: Record<string, unknown> | unknown[] = {}): DataFrame {
    return new DataFrame(
      runSql(
        this.#state,
        text,
        Object.fromEntries(Object.entries(args).map(([key, value]) => [key, lit(value).syntax])),
        callSite(),
      ),
    );
  }

  table(name: string): DataFrame {
    return new DataFrame(new Frame(this.#state, query('table', { parts: parseTableName(name) }), callSite()));
  }

  /** A session with its own settings, views and functions. It shares tables, global views and the cache. */
  newSession(): SparkSession {
    const session = new SparkSession(this.sparkContext);
    session.#id = ++SparkSession.#sessionsMade;
    return session;
  }

  stop(): void {
    this.sparkContext.stop();
  }

  get #state(): SessionState {
    const state = SessionState.of(this.sparkContext.application, this.#id);
    SESSIONS.set(state, this);
    return state;
  }

  #frame(plan: Plan): DataFrame {
    return new DataFrame(new Frame(this.#state, analyzed(plan), callSite()));
  }
}
