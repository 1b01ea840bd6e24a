// Resolved expressions: every name is a known column and every node has a type. They are immutable plain data,
// so they travel to tasks as they are.
import type { RecordColumn } from '../../rdd/records/column.ts';
import type { Batch } from '../operators/batch.ts';
import type { Plan } from '../plan/plan.ts';
import type { Semantics } from '../settings.ts';
import { BOOLEAN, type DataType, type Field, type IntervalType, type Metadata } from '../types/data-type.ts';
import type { CastMode } from '../values/cast.ts';
import type { Value } from '../values/value.ts';

interface Node<Kind extends string> {
  kind: Kind;
  args: Expr[];
  type: DataType;
  nullable: boolean;
  /** How it reads in a generated column name, where that is not how it is computed. */
  label?: string;
}

export interface Literal extends Node<'literal'> {
  value: Value;
  /** A string of SQL text with its backslashes, which a setting may keep. */
  asWritten?: string;
  /** The cast that the analyzer added and computed. */
  foldedFrom?: Expr;
  /** The number of the subquery that gave it. */
  subquery?: number;
}

interface ColumnIdentity {
  /** Tells it from other columns of the same name. */
  id: number;
  name: string;
  metadata?: Metadata;
}

/** A column of the input, or a lambda's parameter. */
export interface Attribute extends Node<'attribute'>, ColumnIdentity {
  /** The table or alias by which it can be named. */
  qualifier?: string;
  /** The DataFrame that it was taken from, by which an ambiguous use after a self-join is found. */
  frame?: number;
  /** Where it holds an aggregate's state: the columns that Spark has for that. */
  buffers?: Attribute[];
}

/** Makes its argument a new column. */
export interface Alias extends Node<'alias'>, ColumnIdentity {}

export interface Cast extends Node<'cast'> {
  mode: CastMode;
  timeZone: string;
}

/** A call of a function in the registry. Operators are functions too. */
export interface FunctionCall extends Node<'function'>, Semantics {
  name: string;
}

export interface AggregateCall extends Node<'aggregate'>, Semantics {
  name: string;
  distinct: boolean;
  /** Its last argument is then the condition of its FILTER clause. */
  filtered: boolean;
}

export interface Direction {
  ascending: boolean;
  nullsFirst: boolean;
}

/** The bounds are offsets from the current row, and infinite where unbounded. */
export interface WindowFrame {
  unit: 'rows' | 'range';
  lower: number;
  upper: number;
  /** Where the offsets are intervals, of microseconds or of months. */
  interval?: IntervalType;
  /** The bounds as SQL text gave them. */
  texts?: [string, string];
}

/** Its arguments are the function, the partition keys and then the order keys, one for each direction. */
export interface WindowCall extends Node<'window'> {
  directions: Direction[];
  frame: WindowFrame;
}

/** Its arguments are the body and then the parameters. */
export type Lambda = Node<'lambda'>;

/** Its arguments are the values that IN looks for, and then the columns of the outer query that it uses. */
export interface Subquery extends Node<'subquery'> {
  form: 'scalar' | 'exists' | 'in';
  plan: Plan;
}

/** Some rows, and where each part of them that gets a call of its own starts and ends. */
export interface Portions {
  rows: Batch;
  bounds: number[];
}

export interface BatchSettings {
  batchSize: number;
  timeZone: string;
  castsSafely: boolean;
  /** Whether the columns of a returned table are matched to the schema by name, and not by position. */
  matchesByName: boolean;
}

/** A step has rows of each input. In a result, `lengths` says how many of the rows each call gave. */
export type PartitionFunction = (
  steps: Iterable<Portions[]>,
  types: DataType[][],
  settings: BatchSettings,
) => Iterable<{ rows: Batch; lengths: number[] }>;

/** A function of the user's or of a library. What it holds must be serialisable. */
export interface UserFunction {
  name: string;
  returns: DataType;
  /** Keeps its projection apart and names it, so that the picture shows a stage of a pipeline. */
  isStage?: boolean;
  isNeverNull?: boolean;
  /** Arguments are cast to these, if given. */
  takes?: DataType[];
  /** Makes the function that is called for each row, with values as a query holds them, NULL included. */
  perRow?(types: DataType[]): (...values: never[]) => Value;
  /** Or, for another language, makes the function that is given many rows at a time. */
  perBatch?(types: DataType[]): (columns: RecordColumn[], length: number) => RecordColumn;
  /** Or reads all of a partition's rows by column, as a pandas function does. */
  perPartition?: PartitionFunction;
  /** It is then given one argument: the list of a group's arguments. */
  isAggregate?: boolean;
}

export interface UserCall extends Node<'udf'> {
  udf: UserFunction;
}

export type Named = Attribute | Alias;
export type Expr = Literal | Named | Cast | FunctionCall | AggregateCall | WindowCall | Lambda | Subquery | UserCall;

let nextId = 0;
export const newId = (): number => nextId++;

export function literal(value: Value, type: DataType): Literal {
  return { kind: 'literal', args: [], value, type, nullable: value === null };
}

export const TRUE = literal(true, BOOLEAN);

export function newAttribute(name: string, type: DataType, nullable = true, metadata?: Metadata): Attribute {
  return { kind: 'attribute', args: [], id: newId(), name, type, nullable, metadata };
}

/** A renamed column keeps its metadata. */
export function alias(expr: Expr, name: string, metadata = isNamed(expr) ? expr.metadata : undefined): Alias {
  const inner = unaliased(expr);
  return { kind: 'alias', args: [inner], id: newId(), name, type: inner.type, nullable: inner.nullable, metadata };
}

export const isNamed = (expr: Expr): expr is Named => expr.kind === 'attribute' || expr.kind === 'alias';

export const unaliased = (expr: Expr): Expr => (expr.kind === 'alias' ? expr.args[0] : expr);

/** The column that a named expression makes. */
export const attributeOf = (named: Named): Attribute =>
  named.kind === 'attribute' ? named : { ...named, kind: 'attribute', args: [] };

export const attributesOf = (fields: readonly Field[]): Attribute[] =>
  fields.map(({ name, dataType, nullable, metadata }) => newAttribute(name, dataType, nullable, metadata));

export const fieldsOf = (columns: readonly Named[]): Field[] =>
  columns.map(({ name, type, nullable, metadata }) => ({
    name,
    dataType: type,
    nullable,
    ...(metadata && { metadata }),
  }));

export function windowParts({ args, directions }: WindowCall): { call: Expr; partitionBy: Expr[]; orderBy: Expr[] } {
  const split = args.length - directions.length;
  return { call: args[0], partitionBy: args.slice(1, split), orderBy: args.slice(split) };
}

/** The keys that a ranking function compares, which in Spark are its arguments. */
export function rankedKeys(window: WindowCall): Expr[] {
  const { call, orderBy } = windowParts(window);
  return call.kind === 'function' && /^(dense_|percent_)?rank$/.test(call.name) ? orderBy : [];
}

export const ASCENDING: Direction = { ascending: true, nullsFirst: true };

/** The name of the pipeline stage that these columns compute, if they do. */
export function stageOf(columns: readonly Expr[]): string | undefined {
  const call = columns.flatMap(({ args }) => args).find((arg) => arg.kind === 'udf' && arg.udf.isStage);
  return call?.kind === 'udf' ? call.udf.name : undefined;
}
