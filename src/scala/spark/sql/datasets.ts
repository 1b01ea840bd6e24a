// A Dataset is a DataFrame of the TypeScript API. Its typed methods are given encoders by the compiler.
import { callSite, shippable } from '../../../engine/serialization/index.ts';
import { SparkContext } from '../../../rdd/context.ts';
import { Call } from '../../../rdd/plan/call.ts';
import { Deferred } from '../../../rdd/plan/deferred.ts';
import type { RDD } from '../../../rdd/rdd.ts';
import { col, Column, lit } from '../../../sql/api/column.ts';
import { DataFrame } from '../../../sql/api/data-frame.ts';
import { Frame } from '../../../sql/api/frame.ts';
import { asRecords, asRows, existingRdd } from '../../../sql/api/rdd-bridge.ts';
import type { SessionState } from '../../../sql/api/session-state.ts';
import { when } from '../../../sql/index.ts';
import { attributesOf } from '../../../sql/expressions/expression.ts';
import { call } from '../../../sql/expressions/syntax.ts';
import { inferJsonSchema } from '../../../sql/files/json-schema.ts';
import { sqlName } from '../../../sql/types/type-text.ts';
import { scan } from '../../../sql/plan/plan.ts';
import { analyzed } from '../../../sql/plan/query.ts';
import type { Source } from '../../../sql/plan/source.ts';
import { localSource } from '../../../sql/planner/sources.ts';
import type { StructType } from '../../../sql/types/data-type.ts';
import { iterator, type Collection } from '../../library/collections/index.ts';
import { raise } from '../../library/exceptions.ts';
import type { Fn } from '../../library/option.ts';
import { leafEncoder, rowReader, rowWriter, schemaOf, seqEncoder, tupleEncoder, type Encoder } from './encoders.ts';
import { statefulFunction, withoutState, type StatefulCall } from './group-state.ts';
import { invoke, keyFunction, rowsFunction, testFunction } from './user-functions.ts';

const reading = shippable('scala.rowReader', rowReader);
const writing = shippable('scala.rowWriter', rowWriter);

const frameOf = (state: SessionState, source: Source, { fields }: StructType): DataFrame =>
  new DataFrame(new Frame(state, analyzed(scan(source, attributesOf(fields))), callSite()));

export function createDataset(state: SessionState, data: unknown[] | RDD<unknown>, encoder: Encoder): DataFrame {
  const schema = schemaOf(encoder);
  const write = writing(encoder);
  if (Array.isArray(data))
    return frameOf(
      state,
      localSource(
        schema.fields,
        data.map((item) => write(item)),
      ),
      schema,
    );
  return frameOf(
    state,
    existingRdd(
      () => data.plan.value,
      (ordinals) => asRows(schema, ordinals, write),
    ),
    schema,
  );
}

/** Checks now, as Spark does, that the columns suit the type. */
export function as(data: DataFrame, encoder: Encoder): DataFrame {
  rowReader(encoder, data.schema);
  return data;
}

export async function collect(data: DataFrame, action: string, encoder: Encoder): Promise<unknown[]> {
  const read = rowReader(encoder, data.schema);
  return (await data.frame.rows(callSite(), action)).rows().map((row) => read(row));
}

export async function first(data: DataFrame, encoder: Encoder): Promise<unknown> {
  const rows = await collect(data.limit(1), 'first', encoder);
  return rows.length > 0 ? rows[0] : raise('NoSuchElementException', 'head of empty array');
}

export const tail = async (data: DataFrame, count: number, encoder: Encoder): Promise<unknown[]> =>
  (await collect(data, 'tail', encoder)).slice(-count || Infinity);

export function rdd({ frame, schema }: DataFrame, encoder: Encoder): RDD<unknown> {
  const { application } = frame.state;
  const made = Call.begin(application, 'rdd');
  const define = async () =>
    made.defineNarrow(await frame.rdd(made.caller.site, 'rdd'), asRecords(schema, reading(encoder, schema)));
  return SparkContext.of(application).wrap(Deferred.inTurn(made, define));
}

const columnsOf = ({ frame }: DataFrame): Column[] => frame.output.map((attribute) => new Column(attribute));
const structOf = (data: DataFrame): Column => new Column(call('struct', ...data.frame.output));

export const filter = (data: DataFrame, test: Fn, input: Encoder): DataFrame =>
  data.filter(invoke(testFunction(test, input, data.schema), columnsOf(data)));

/** `map`, or anything whose function gives several values. */
export function mapRows(data: DataFrame, name: string, fn: Fn, output: Encoder, input: Encoder): DataFrame {
  return data.select(
    new Column(call('inline', invoke(rowsFunction(name, fn, input, data.schema, output), columnsOf(data)).syntax)),
  );
}

export const mapPartitions = (data: DataFrame, fn: Fn, output: Encoder, input: Encoder): DataFrame =>
  createDataset(data.frame.state, rdd(data, input).mapPartitions(fn as never), output);

/** A side that has no match is null as a whole. A mark on each of its rows tells. */
export function joinWith(left: DataFrame, right: DataFrame, condition: Column, type = 'inner'): DataFrame {
  const sides = [left, right].map((data) => (data.columns.join() === 'value' ? columnsOf(data)[0] : structOf(data)));
  const named = (columns: Column[]): Column[] => columns.map((column, at) => column.as(`_${at + 1}`));
  if (/^(inner|cross)$/i.test(type)) return left.join(right, condition).select(...named(sides));
  const [first, second] = [left, right].map((data, at) => data.withColumn(`present${at}`, lit(true)));
  return first
    .join(second, condition, type as never)
    .select(...named(sides.map((side, at) => when(col(`present${at}`), side))));
}

export async function readJson(records: DataFrame): Promise<DataFrame> {
  const schema = inferJsonSchema([(await collect(records, 'json', leafEncoder('String'))) as string[]], {});
  return records
    .select(new Column(call('from_json', records.frame.output[0], lit(sqlName(schema)).syntax)).as('record'))
    .select('record.*');
}

const overGroup = shippable('scala.overGroup', (name: string, fn: Fn, mapValue?: Fn) => (group: unknown): unknown => {
  const [key, given] = group as [unknown, Collection];
  const values = mapValue ? given.map(mapValue) : given;
  if (name === 'reduceGroups') return [[key, values.reduce(fn)]];
  return name === 'mapGroups' ? [fn(key, iterator(values))] : fn(key, iterator(values));
});

export class KeyValueGroupedDataset {
  constructor(
    private readonly data: DataFrame,
    private readonly keyOf: Fn,
    private readonly key: Encoder,
    private readonly value: Encoder,
    /** Set by `mapValues`, after which only whole groups can be mapped or counted. */
    private readonly mapped: { fn?: Fn; value: Encoder } = { value },
  ) {}

  mapValues(fn: Fn, value: Encoder): KeyValueGroupedDataset {
    return new KeyValueGroupedDataset(this.data, this.keyOf, this.key, this.value, { fn, value });
  }

  agg(columns: Column[]): DataFrame {
    return this.data.groupBy(this.keyColumn).agg(...columns);
  }

  count(): DataFrame {
    return this.agg([new Column(call('count', { kind: 'star', parts: [] })).as('count(1)')]);
  }

  keys(): DataFrame {
    return this.data.select(this.keyColumn).distinct();
  }

  /** `name` is `mapGroups`, `flatMapGroups` or `reduceGroups`. Spark brings a key's values together by sorting. */
  mapGroups(name: string, fn: Fn, output = tupleEncoder([this.key, this.mapped.value])): DataFrame {
    const { data, key, value } = this;
    const item = value.type.kind === 'struct' || value.name === 'Row' ? structOf(data) : columnsOf(data)[0];
    const groups = this.agg([new Column(call('collect_list', item.syntax))]).sortWithinPartitions('key');
    const made = mapRows(
      groups,
      name,
      overGroup(name, fn, this.mapped.fn),
      output,
      tupleEncoder([key, seqEncoder('Vector', value)]),
    );
    return name === 'reduceGroups' ? made.toDF('key', `ReduceAggregator(${this.mapped.value.name})`) : made;
  }

  withState(
    name: StatefulCall['name'],
    mode: string,
    timeout: StatefulCall['timeout'],
    fn: Fn,
    state: Encoder,
    output: Encoder,
  ): DataFrame {
    const [{ data, key, value }, stateful] = [this, { name, fn, timeout, state, output }];
    if (!data.isStreaming) return this.mapGroups('flatMapGroups', withoutState(stateful), output);
    const calls = data.frame.derive(callSite(), 'mapBatches', {
      name: 'FlatMapGroupsWithState',
      udf: statefulFunction(stateful, key, value, data.schema),
      keys: [[this.keyColumn.syntax]],
      state: { outputMode: mode.toLowerCase(), timeout },
    });
    return new DataFrame(calls).select('output.*');
  }

  private get keyColumn(): Column {
    return invoke(keyFunction(this.keyOf, this.value, this.data.schema, this.key), columnsOf(this.data)).as('key');
  }
}
