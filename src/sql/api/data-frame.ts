import { randomSeed } from '../../engine/random/seeded-random.ts';
import { nameFrame } from '../catalog/views.ts';
import { callSite, DRIVER_ONLY, NAME_AS } from '../../engine/serialization/index.ts';
import { refuseMethods } from '../../rdd/api/unsupported.ts';
import { SparkContext } from '../../rdd/context.ts';
import { Call } from '../../rdd/plan/call.ts';
import { Deferred } from '../../rdd/plan/deferred.ts';
import type { RDD } from '../../rdd/rdd.ts';
import type { StorageLevel } from '../../rdd/storage-level.ts';
import { cubeSets, rollupSets, type QueryParts } from '../plan/query.ts';
import type { StructType } from '../types/data-type.ts';
import { simpleString, treeString } from '../types/type-text.ts';
import { randomSplit } from './cleaning.ts';
import { toSchema, unionByName } from './reshape-by-name.ts';
import { Column, expr, lit, schemaFrom, syntaxOf, type ColumnLike } from './column.ts';
import { frameBundle } from './frame-display.ts';
import { joinType, type Frame } from './frame.ts';
import { COUNT, GroupedData, type Aggregates } from './grouped-data.ts';
import { DataFrameNaFunctions } from './na-functions.ts';
import { asRecords } from './rdd-bridge.ts';
import { DataFrameWriter } from './read-write.ts';
import { toExternal, type Row } from './row.ts';
import { DataFrameStatFunctions } from './stat-functions.ts';
import { DESCRIBED, summary } from './statistics.ts';

const wrap = (frame: Frame): DataFrame => new DataFrame(frame);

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

  get na(): DataFrameNaFunctions {
    return new DataFrameNaFunctions(this.frame, wrap);
  }

  get stat(): DataFrameStatFunctions {
    return new DataFrameStatFunctions(this.frame, wrap);
  }

  col(name: string): Column {
    return new Column(this.frame.column(name));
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

  /** Makes a row of each of `values`, with its name in one new column and its value in another. */
  unpivot(ids: ColumnLike[], values: ColumnLike[], nameColumn: string, valueColumn: string): DataFrame {
    return this.#derive('unpivot', {
      ids: ids.map(syntaxOf),
      values: values.map(syntaxOf),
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
    return this.#derive('distinct', { subset: columns.length > 0 ? columns.flat().map(syntaxOf) : undefined });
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
    const [upper, seed = randomSeed()] = args.filter((arg) => typeof arg === 'number');
    return this.#derive('sample', { lower: 0, upper, withReplacement: args[0] === true, seed });
  }

  randomSplit(weights: number[], seed = randomSeed()): DataFrame[] {
    return randomSplit(this.frame, callSite(), weights, seed).map(wrap);
  }

  /** The count, mean, standard deviation and extremes of these columns, or of all. */
  describe(...columns: string[]): DataFrame {
    return new DataFrame(summary(this.frame, callSite(), DESCRIBED, columns.length > 0 ? columns : null));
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

  collect(): Promise<Row[]> {
    return this.#rows('collect');
  }

  take(count: number): Promise<Row[]> {
    return this.limit(count).#rows('take');
  }

  async first(): Promise<Row | null> {
    return (await this.limit(1).#rows('first'))[0] ?? null;
  }

  head(): Promise<Row | null>;
  head(count: number): Promise<Row[]>;
  head(count?: number): Promise<Row | null | Row[]> {
    return count === undefined ? this.first() : this.take(count);
  }

  async tail(count: number): Promise<Row[]> {
    const rows = await this.#rows('tail');
    return rows.slice(Math.max(0, rows.length - count));
  }

  async isEmpty(): Promise<boolean> {
    return (await this.first()) === null;
  }

  foreach(action: (row: Row) => void): Promise<void> {
    return this.rdd.foreach(action);
  }

  foreachPartition(action: Parameters<RDD<Row>['foreachPartition']>[0]): Promise<void> {
    return this.rdd.foreachPartition(action);
  }

  async count(): Promise<number> {
    return (await this.agg(COUNT).#rows('count'))[0].count;
  }

  /** Prints the first rows as a table. `truncate` is a width, or false for whole values. */
  async show(count: number | boolean = 20, truncate: number | boolean = true, vertical = false): Promise<void> {
    if (typeof count === 'boolean') return this.show(undefined, count);
    this.#print(await this.frame.show(callSite(), count, truncate === true ? 20 : Number(truncate), vertical));
  }

  /** `levels` limits how deep it goes into structs. */
  printSchema(levels?: number): void {
    this.#print(treeString(this.schema, levels));
  }

  /** Prints its plan. `true` means `extended`, which shows the logical plans before the physical one. */
  explain(mode: boolean | 'simple' | 'extended' | 'codegen' | 'cost' | 'formatted' = false): void {
    this.#print(this.frame.explain(typeof mode === 'string' ? mode : mode ? 'extended' : 'simple'));
  }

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
    return (...columns) => new GroupedData(this.frame, columns.map(syntaxOf), setsOf?.(columns.length), wrap);
  }

  async #rows(action: string): Promise<Row[]> {
    const { schema } = this;
    return (await this.frame.rows(callSite(), action)).rows().map((row) => toExternal(row, schema) as Row);
  }

  #print(text: string): void {
    this.frame.state.application.log.emit({
      type: 'output',
      stream: 'stdout',
      text: `${text}\n`,
      executor: null,
      task: null,
    });
  }
}

refuseMethods(
  DataFrame,
  'DataFrame',
  `colRegex flatMap groupByKey groupingSets inputFiles joinWith lateralJoin map mapPartitions observe reduce sameSemantics
  toJSON toLocalIterator transpose withMetadata withWatermark writeTo`,
);
