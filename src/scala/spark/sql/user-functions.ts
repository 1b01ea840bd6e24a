// The program's functions inside a query: UDFs, aggregators, and the functions of a typed Dataset.
import { shippable } from '../../../engine/serialization/index.ts';
import { col, Column, syntaxOf } from '../../../sql/api/column.ts';
import type { UserFunction } from '../../../sql/expressions/expression.ts';
import * as T from '../../../sql/types/data-type.ts';
import type { Value } from '../../../sql/values/value.ts';
import type { Fn } from '../../library/option.ts';
import { classNameOf, JavaClass, ScalaObject } from '../../library/values.ts';
import { readerOf, rowReader, rowWriter, schemaOf, type Encoder } from './encoders.ts';
import { callNamed } from './literals.ts';
import { fromSql, Row, toSql } from './row.ts';

export const invoke = (udf: UserFunction, args: Column[]): Column =>
  new Column({ kind: 'invoke', udf, args: args.map(syntaxOf) });

/** As on Spark, a NULL for a parameter that cannot hold one gives NULL without a call. */
export const scalarFunction = shippable(
  'scala.udf',
  (name: string, fn: Fn, inputs: Encoder[], result: Encoder): UserFunction => ({
    name,
    returns: result.type,
    takes: inputs.every(({ type }) => !T.isNested(type) && type.kind !== 'void' && type.kind !== 'decimal')
      ? inputs.map(({ type }) => type)
      : undefined,
    isNeverNull: !result.nullable && inputs.every(({ nullable }) => nullable),
    perRow(types) {
      const readers = inputs.map((input, at) => readerOf(input, types[at], `argument ${at + 1}`));
      return (...values) =>
        values.some((value, at) => value === null && !inputs[at].nullable)
          ? null
          : toSql(fn(...values.map((value, at) => readers[at](value))), result.type);
    },
  }),
);

export const testFunction = shippable(
  'scala.rowTest',
  (test: Fn, input: Encoder, schema: T.StructType): UserFunction => ({
    name: 'filter',
    returns: T.BOOLEAN,
    perRow() {
      const read = rowReader(input, schema);
      return (...row) => test(read(row));
    },
  }),
);

export const keyFunction = shippable(
  'scala.rowKey',
  (keyOf: Fn, input: Encoder, schema: T.StructType, key: Encoder): UserFunction => ({
    name: 'groupByKey',
    returns: key.type,
    isNeverNull: !key.nullable,
    perRow() {
      const read = rowReader(input, schema);
      return (...row) => toSql(keyOf(read(row)), key.type);
    },
  }),
);

/** Gives an array of the rows that a row becomes. */
export const rowsFunction = shippable(
  'scala.rows',
  (name: string, fn: Fn, input: Encoder, schema: T.StructType, output: Encoder): UserFunction => ({
    name,
    returns: T.arrayOf(schemaOf(output), false),
    isNeverNull: true,
    perRow() {
      const [read, write] = [rowReader(input, schema), rowWriter(output)];
      return (...row) =>
        name === 'map' ? [write(fn(read(row)))] : Array.from(fn(read(row)) as Iterable<unknown>, (each) => write(each));
    },
  }),
);

export abstract class Aggregator extends ScalaObject {
  abstract readonly zero: unknown;
  abstract readonly outputEncoder: Encoder;
  abstract reduce(buffer: unknown, value: unknown): unknown;
  abstract merge(a: unknown, b: unknown): unknown;
  abstract finish(buffer: unknown): unknown;

  get isSerializable(): boolean {
    return true;
  }
}

/** As in Java, an object's ends in `$`. */
const simpleNameOf = (value: object): string => new JavaClass(classNameOf(value)).simpleName;

/** An aggregate's arguments have no names: they are a case class's fields in order, or one struct for a Row. */
function argumentsReader(input: Encoder, { fields }: T.StructType): (row: Value[]) => unknown {
  const [{ dataType: first }] = fields;
  if (input.name === 'Row' && first.kind === 'struct') return ([row]) => fromSql(row, first);
  const names = input.make ? schemaOf(input).fields : [];
  return rowReader(input, T.structOf(fields.map((field, at) => ({ ...field, name: names[at]?.name ?? field.name }))));
}

export const aggregatorFunction = shippable(
  'scala.aggregator',
  (name: string, aggregator: Aggregator, input: Encoder): UserFunction => ({
    name,
    returns: aggregator.outputEncoder.type,
    isAggregate: true,
    takes: T.isNumeric(input.type) || input.name === 'String' ? [input.type] : undefined,
    perRow([{ elementType }]: T.ArrayType[]) {
      const { type } = aggregator.outputEncoder;
      const read = argumentsReader(input, elementType as T.StructType);
      return (rows: Value[][]) => {
        const partial = rows.reduce((buffer, row) => aggregator.reduce(buffer, read(row)), aggregator.zero);
        return toSql(aggregator.finish(aggregator.merge(aggregator.zero, partial)), type);
      };
    },
  }),
);

/** The older kind of aggregator, whose buffer is a Row that it changes. */
export abstract class UserDefinedAggregateFunction extends ScalaObject {
  abstract readonly inputSchema: T.StructType;
  abstract readonly bufferSchema: T.StructType;
  abstract readonly dataType: T.DataType;
  abstract initialize(buffer: Row): void;
  abstract update(buffer: Row, input: Row): void;
  abstract merge(buffer: Row, other: Row): void;
  abstract evaluate(buffer: Row): unknown;

  get isSerializable(): boolean {
    return true;
  }
}

export const bufferFunction = shippable(
  'scala.udaf',
  (name: string, udaf: UserDefinedAggregateFunction): UserFunction => ({
    name,
    returns: udaf.dataType,
    isAggregate: true,
    takes: udaf.inputSchema.fields.map(({ dataType }) => dataType),
    perRow: () => (rows: Value[][]) => {
      const [total, partial] = [new Row([]), new Row([])];
      for (const buffer of [total, partial]) udaf.initialize(buffer);
      for (const row of rows) udaf.update(partial, fromSql(row, udaf.inputSchema) as Row);
      udaf.merge(total, partial);
      return toSql(udaf.evaluate(total), udaf.dataType);
    },
  }),
);

/** What `udf` and `udaf` give. It is named when it is registered. */
export class UserDefinedFunction {
  constructor(
    readonly named: (name: string) => UserFunction,
    private readonly name = 'UDF',
  ) {}

  apply(columns: Column[]): Column {
    return invoke(this.named(this.name), columns);
  }

  withName(name: string): UserDefinedFunction {
    return new UserDefinedFunction(this.named, name);
  }
}

/** The last encoder is the result's. */
export const udf = (fn: Fn, ...encoders: Encoder[]): UserDefinedFunction =>
  new UserDefinedFunction((name) => scalarFunction(name, fn, encoders.slice(0, -1), encoders[encoders.length - 1]));

export const udaf = (aggregator: Aggregator, input: Encoder): UserDefinedFunction =>
  new UserDefinedFunction(
    (name) => aggregatorFunction(name.toLowerCase(), aggregator, input),
    simpleNameOf(aggregator),
  );

export const bufferUdaf = (given: UserDefinedAggregateFunction): UserDefinedFunction =>
  new UserDefinedFunction((name) => bufferFunction(name.toLowerCase(), given), simpleNameOf(given));

/** An aggregator over the whole records of a Dataset. */
export function toColumn(aggregator: Aggregator, input: Encoder): Column {
  const columns =
    input.name === 'Row'
      ? [callNamed('struct', [col('*')])]
      : input.make
        ? schemaOf(input).fields.map(({ name }) => col(name))
        : [col('*')];
  return udaf(aggregator, input).apply(columns);
}
