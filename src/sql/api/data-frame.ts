import { callSite, DRIVER_ONLY, NAME_AS } from '../../engine/serialization/index.ts';
import { addMethods } from '../../rdd/api/add-methods.ts';
import { refuseMethods } from '../../rdd/api/unsupported.ts';
import { SparkContext } from '../../rdd/context.ts';
import { Call } from '../../rdd/plan/call.ts';
import { Deferred } from '../../rdd/plan/deferred.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { StorageLevel } from '../../rdd/storage-level.ts';
import { nameFrame } from '../catalog/views.ts';
import { cubeSets, rollupSets, type QueryParts } from '../plan/query.ts';
import { dropDuplicatesWithinWatermark, isStreaming, withWatermark } from '../streaming/marks.ts';
import type { Metadata, StructType } from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import * as actions from './actions.ts';
import { randomSplit, sample } from './cleaning.ts';
import { Column, expr, lit, schemaFrom, syntaxOf, type ColumnLike } from './column.ts';
import { frameBundle } from './frame-display.ts';
import { joinType, type Frame } from './frame.ts';
import { GroupedData, type Aggregates } from './grouped-data.ts';
import { groupingSets } from './groups.ts';
import { DataFrameNaFunctions } from './na-functions.ts';
import { Observation } from './observation.ts';
import { asRecords } from './rdd-bridge.ts';
import { DataFrameWriter } from './read-write.ts';
import { toSchema, unionByName } from './reshape-by-name.ts';
import type { Row } from './row.ts';
import type { SessionState } from './session-state.ts';
import { asJson, columnsMatching, dropDuplicates, subquery, withMetadata } from './shorthands.ts';
import type { SparkSession } from './spark-session.ts';
import { DataFrameStatFunctions } from './stat-functions.ts';
import { describe, summary } from './statistics.ts';
import { DataStreamWriter } from './stream-read-write.ts';
import { transpose } from './transpose.ts';

/** @internal The session that a program knows for each state. */
export const SESSIONS = new WeakMap<SessionState, SparkSession>();

const wrap = (frame: Frame): DataFrame => new DataFrame(frame);

type Actions = typeof actions;

// oxlint-disable typescript/no-unsafe-declaration-merging -- `addMethods` adds all that the interface declares.
export interface DataFrame extends Actions {}

/** A table with named, typed columns. Like an RDD it is a recipe: only an action such as `show` runs a job. */
export class DataFrame {
  /** @internal */
  readonly frame: Frame;

  /** @internal */
  constructor(frame: Frame) {
    this.frame = frame;
  }

  /** @internal What `display` shows. */
  [Symbol.for('Jupyter.display')](): Promise<unknown> {
    return frameBundle(this.frame, callSite());
  }

  get isStreaming(): boolean {
    return isStreaming(this.frame.plan);
  }

  get sparkSession(): SparkSession {
    return SESSIONS.get(this.frame.state) as SparkSession;
  }

  get storageLevel(): StorageLevel {
    return StorageLevel.of(this.frame.storageLevel);
  }

  get schema(): StructType {
    return this.frame.schema;
  }

  get columns(): string[] {
    return this.frame.output.map(({ name }) => name);
  }

  get dtypes(): [name: string, type: string][] {
    return this.frame.output.map(({ name, type }) => [name, simpleString(type)]);
  }

  /** Its rows, as objects. As in Spark, this runs the shuffles that decide its partitions. */
  get rdd(): RDD<Row> {
    const { application } = this.frame.state;
    const made = Call.begin(application, 'rdd');
    return SparkContext.of(application).wrap(
      Deferred.inTurn(made, async () =>
        made.defineNarrow(await this.frame.rdd(made.caller.site, 'rdd'), asRecords(this.schema)),
      ),
    );
  }

  get write(): DataFrameWriter {
    return new DataFrameWriter(this.frame);
  }

  get writeStream(): DataStreamWriter {
    return new DataStreamWriter(this.frame, wrap);
  }

  get na(): DataFrameNaFunctions {
    return new DataFrameNaFunctions(this.frame, wrap);
  }

  get stat(): DataFrameStatFunctions {
    return new DataFrameStatFunctions(this.frame, wrap);
  }

  col(name: string): Column {
    return new Column(this.frame.column(name));
  }

  /** The columns whose names match a pattern between backticks. */
  colRegex(pattern: string): Column {
    return new Column(columnsMatching(this.frame, pattern));
  }

  /** Its one value, for use in another DataFrame's expressions. */
  scalar(): Column {
    return new Column(subquery(this.frame, 'scalar'));
  }

  exists(): Column {
    return new Column(subquery(this.frame, 'exists'));
  }

  select(...columns: ColumnLike[]): DataFrame {
    return this.#derive('select', { items: columns.map(syntaxOf) });
  }

  selectExpr(...expressions: string[]): DataFrame {
    return this.select(...expressions.map(expr));
  }

  /** Keeps the rows where a condition holds. A string is read as SQL. */
  filter(condition: ColumnLike): DataFrame {
    return this.#derive('filter', { condition: syntaxOf(typeof condition === 'string' ? expr(condition) : condition) });
  }

  readonly where = this.filter;

  withColumn(name: string, column: Column): DataFrame {
    return this.withColumns({ [name]: column });
  }

  withColumns(columns: Record<string, Column>): DataFrame {
    return new DataFrame(
      this.frame.withColumns(
        callSite(),
        Object.entries(columns).map(([name, column]) => [name, syntaxOf(column)]),
      ),
    );
  }

  withColumnRenamed(from: string, to: string): DataFrame {
    return new DataFrame(this.frame.rename(callSite(), from, to));
  }

  withColumnsRenamed(names: Record<string, string>): DataFrame {
    return Object.entries(names).reduce<DataFrame>((renamed, [from, to]) => renamed.withColumnRenamed(from, to), this);
  }

  withMetadata(name: string, metadata: Metadata): DataFrame {
    return wrap(withMetadata(this.frame, callSite(), name, metadata));
  }

  /** Has one column, `value`, with each row as JSON. */
  toJSON(): DataFrame {
    return wrap(asJson(this.frame, callSite()));
  }

  drop(...columns: ColumnLike[]): DataFrame {
    return new DataFrame(
      this.frame.drop(
        callSite(),
        columns.map((each) => (typeof each === 'string' ? each : each.syntax)),
      ),
    );
  }

  toDF(...columns: string[]): DataFrame {
    return columns.length === 0 ? this : this.#derive('alias', { columns });
  }

  alias(name: string): DataFrame {
    return this.#derive('alias', { name });
  }

  readonly as = this.alias;

  /** Calls a function of a DataFrame, so that it can stand in a chain. */
  transform<Rest extends unknown[]>(step: (input: DataFrame, ...rest: Rest) => DataFrame, ...rest: Rest): DataFrame {
    return step(this, ...rest);
  }

  readonly groupBy = this.#grouping();
  readonly rollup = this.#grouping(rollupSets);
  readonly cube = this.#grouping(cubeSets);

  /** Groups by each of the sets, whose columns are among `columns`. */
  groupingSets(sets: ColumnLike[][], ...columns: ColumnLike[]): GroupedData {
    const [keys, given] = [columns.map(syntaxOf), sets.map((set) => set.map(syntaxOf))];
    return new GroupedData(this.frame, { keys, sets: groupingSets(given, keys) }, wrap);
  }

  /** Has the same rows. An action on it also computes these aggregates, for the observation. */
  observe(observation: Observation | string, ...metrics: Column[]): DataFrame {
    const { observer } = typeof observation === 'string' ? new Observation(observation) : observation;
    return this.#derive('observe', { observer, items: metrics.map(syntaxOf) });
  }

  agg(...aggregates: Aggregates): DataFrame {
    return this.groupBy().agg(...aggregates);
  }

  /** Joins on a condition, or on columns that both sides have. */
  join(right: DataFrame, on?: ColumnLike | string[], how = 'inner'): DataFrame {
    return this.#derive(
      'join',
      {
        type: joinType(how),
        ...(on instanceof Column ? { on: on.syntax } : { using: on === undefined ? on : [on].flat() }),
      },
      right,
    );
  }

  /** Joins each row to the rows of `right`, which may use its columns with `outer()`. */
  lateralJoin(right: DataFrame, on?: Column, how = 'inner'): DataFrame {
    return this.#derive('join', { type: joinType(how), on: on?.syntax, isLateral: true }, right);
  }

  crossJoin(right: DataFrame): DataFrame {
    return this.join(right, undefined, 'cross');
  }

  /** Asks for a join strategy: `broadcast`, `merge` or `shuffle_hash`. */
  hint(name: string, ...parameters: (ColumnLike | number)[]): DataFrame {
    const args = parameters.map((each) => (typeof each === 'number' ? lit(each).syntax : syntaxOf(each)));
    return this.#derive('hint', { name, args });
  }

  orderBy(...columns: ColumnLike[]): DataFrame {
    return this.#derive('sort', { orders: columns.map(syntaxOf), isGlobal: true });
  }

  readonly sort = this.orderBy;

  sortWithinPartitions(...columns: ColumnLike[]): DataFrame {
    return this.#derive('sort', { orders: columns.map(syntaxOf), isGlobal: false });
  }

  offset(count: number): DataFrame {
    return this.#derive('limit', { offset: lit(count).syntax });
  }

  /** Makes a column of each row, named by its value of `index` or of the first column. A job finds the names. */
  async transpose(index?: ColumnLike): Promise<DataFrame> {
    return wrap(await transpose(this.frame, callSite(), index === undefined ? null : syntaxOf(index)));
  }

  /** Makes a row of each of `values`, or with null of each other column. Its name and its value are two new columns. */
  unpivot(ids: ColumnLike[], values: ColumnLike[] | null, nameColumn: string, valueColumn: string): DataFrame {
    return this.#derive('unpivot', {
      ids: ids.map(syntaxOf),
      values: values?.map(syntaxOf),
      nameColumn,
      valueColumn,
      keepsNulls: true,
    });
  }

  readonly melt = this.unpivot;

  limit(count: number): DataFrame {
    return new DataFrame(this.frame.limit(callSite(), count));
  }

  dropDuplicates(...columns: (string | string[])[]): DataFrame {
    return wrap(dropDuplicates(this.frame, callSite(), columns.flat()));
  }

  /** Drops a stream's repeats that come within the watermark's delay of one another. */
  dropDuplicatesWithinWatermark(...columns: (string | string[])[]): DataFrame {
    return wrap(dropDuplicatesWithinWatermark(this.frame, callSite(), columns.flat()));
  }

  /** Names a stream's event time, and how late a row may come, such as `'10 minutes'`. */
  withWatermark(eventTime: string, delay: string): DataFrame {
    return wrap(withWatermark(this.frame, callSite(), eventTime, delay));
  }

  readonly distinct = (): DataFrame => this.dropDuplicates();
  readonly union = this.#setOperation('union', true);
  readonly unionAll = this.union;
  readonly intersect = this.#setOperation('intersect', false);
  readonly except = this.#setOperation('except', false);

  readonly intersectAll = this.#setOperation('intersect', true);
  readonly exceptAll = this.#setOperation('except', true);

  /** Has the schema's columns, in its order. They and the fields of structs are matched by name. */
  to(schema: StructType | string): DataFrame {
    return new DataFrame(toSchema(this.frame, callSite(), schemaFrom(schema)));
  }

  unionByName(other: DataFrame, allowMissingColumns = false): DataFrame {
    return new DataFrame(unionByName(this.frame, callSite(), other.frame, allowMissingColumns));
  }

  sample(fraction: number, seed?: number): DataFrame;
  sample(withReplacement: boolean, fraction: number, seed?: number): DataFrame;
  sample(...args: (number | boolean | undefined)[]): DataFrame {
    const [fraction, seed] = args.filter((arg) => typeof arg === 'number');
    return wrap(sample(this.frame, callSite(), args[0] === true, fraction, seed));
  }

  randomSplit(weights: number[], seed?: number): DataFrame[] {
    return randomSplit(this.frame, callSite(), weights, seed).map(wrap);
  }

  /** The count, mean, standard deviation and extremes of these columns, or of all. */
  describe(...columns: string[]): DataFrame {
    return wrap(describe(this.frame, callSite(), columns));
  }

  summary(...statistics: string[]): DataFrame {
    return new DataFrame(summary(this.frame, callSite(), statistics));
  }

  readonly repartition = this.#repartitioning('shuffle');
  readonly repartitionByRange = this.#repartitioning('range');

  coalesce(partitions: number): DataFrame {
    return this.#repartitioning('coalesce')(partitions);
  }

  /** Keeps its partitions once an action has computed them. */
  persist(level?: StorageLevel): this {
    this.frame.cache(callSite(), level);
    return this;
  }

  cache(): this {
    return this.persist();
  }

  /** Saves its rows in the checkpoint folder, and gives a DataFrame that starts from there. */
  async checkpoint(eager = true): Promise<DataFrame> {
    return wrap(await this.frame.checkpoint(callSite(), false, eager));
  }

  async localCheckpoint(eager = true): Promise<DataFrame> {
    return wrap(await this.frame.checkpoint(callSite(), true, eager));
  }

  unpersist(): this {
    this.frame.uncache(callSite());
    return this;
  }

  readonly createTempView = this.#naming(false, false);
  /** Gives it a name by which SQL can read it. */
  readonly createOrReplaceTempView = this.#naming(false, true);
  readonly createGlobalTempView = this.#naming(true, false);
  readonly createOrReplaceGlobalTempView = this.#naming(true, true);

  /** @internal */
  get [DRIVER_ONLY](): string {
    return 'a DataFrame';
  }

  /** @internal */
  [NAME_AS](name: string): void {
    this.frame.name(name);
  }

  #derive<Kind extends keyof QueryParts>(kind: Kind, parts: QueryParts[Kind], ...others: DataFrame[]): DataFrame {
    return new DataFrame(this.frame.derive(callSite(), kind, parts, ...others.map(({ frame }) => frame)));
  }

  #setOperation(
    operator: QueryParts['setOperation']['operator'],
    keepsDuplicates: boolean,
  ): (other: DataFrame) => DataFrame {
    return (other) => this.#derive('setOperation', { operator, keepsDuplicates }, other);
  }

  #repartitioning(
    how: QueryParts['repartition']['how'],
  ): (count: number | ColumnLike, ...keys: ColumnLike[]) => DataFrame {
    return (count, ...keys) =>
      typeof count === 'number'
        ? this.#derive('repartition', { how, partitions: count, keys: keys.map(syntaxOf) })
        : this.#derive('repartition', { how, keys: [count, ...keys].map(syntaxOf) });
  }

  #naming(isGlobal: boolean, replaces: boolean): (name: string) => void {
    return (name) => nameFrame(this.frame.state, this.frame.plan, name, isGlobal, replaces);
  }

  #grouping(setsOf?: (keys: number) => number[][]): (...columns: ColumnLike[]) => GroupedData {
    return (...columns) =>
      new GroupedData(this.frame, { keys: columns.map(syntaxOf), sets: setsOf?.(columns.length) }, wrap);
  }
}

addMethods(DataFrame, actions);
refuseMethods(DataFrame, 'DataFrame', 'flatMap groupByKey joinWith map mapPartitions reduce repartitionById writeTo');
