// What the registry knows of a function. One declaration serves SQL text, both APIs and the editor's help.
import { errors } from '../../messages/en/errors/functions.ts';
import type { Vector } from '../columns/vector.ts';
import { AnalysisException } from '../errors.ts';
import type { AggregateCall, Expr, FunctionCall } from '../expressions/expression.ts';
import type { Syntax } from '../expressions/syntax.ts';
import type { Semantics } from '../settings.ts';
import { commonType, type Reach } from '../types/coercion.ts';
import type { ArrayType, DataType, Field, MapType } from '../types/data-type.ts';
import { sqlName } from '../types/type-text.ts';
import type { Value } from '../values/value.ts';

/** A type that an argument is cast to, or a family of types that it must be in. */
export type Accepted = DataType | 'any' | 'numeric' | 'integral' | 'orderable' | 'array' | 'map' | 'struct';

/** Is given a column for each argument, NULLs and all, and never fails. */
export type VectorRun = (args: Vector[], length: number) => Vector;

export type Run = (...values: never[]) => Value;

/** Lets a state be kept as a total and a count, in typed arrays. Its functions that give text give JavaScript. */
export interface Tally<State> {
  /** The total before any value, if not 0. */
  start?: number;
  /** The total with one more value. Without it, values are only counted. */
  next?(total: string, value: string): string;
  /** The values are `Long`s. Where a total would pass 2⁵³, the fold itself takes over. */
  isExact?: boolean;
  /** The total and the count that a state brings to a merge. By default it is one more value. */
  partsOf?(state: string): [total: string, count: string];
  state(total: number, count: number): State;
  /** Its state is those two, as a struct. */
  isPair?: boolean;
}

/** An aggregate. States travel through shuffles, so they must be serialisable. `add` and `merge` may change theirs. */
export interface Fold<State = never> {
  zero(): State;
  /** Rows in which an argument is NULL are skipped, unless the function `acceptsNull`. */
  add(state: State, ...values: never[]): State;
  /** Turns a state into a form that crosses a shuffle more quickly, and which `merge` also takes as `other`. */
  shipped?(state: State): State;
  merge(state: State, other: State): State;
  /** Must leave the state as it is, and share nothing with it: a window goes on adding. */
  result?(state: State): Value;
  /** How the picture prints a state. */
  stateType?: DataType;
  tally?: Tally<State>;
}

/** One partition of a window, as the rows from `start` up to `end` of sorted columns. */
export interface WindowPartition {
  start: number;
  end: number;
  args: ArrayLike<Value>[];
  /** For each row, the first row that ties with it in the order, and the row after the last. */
  peerStart: Int32Array;
  peerEnd: Int32Array;
}

export interface Declaration {
  /** One sentence. */
  help: string;
  /**
   * The parameters as PySpark names them: `'str, pattern: value, limit: value = -1'`, `'col, format?: value'`,
   * `'...cols'`. In the APIs a string names a column, except for a `value`. A default is JSON, and holds in SQL too.
   */
  signature: string;
  /** Other names, separated by spaces. */
  aliases?: string;
  /** Names for SQL text alone. In Python, `import *` would have them hide built-ins such as `len`. */
  sqlAliases?: string;
  /** The names by which SQL text can give its arguments, as in `f(name => value)`, separated by spaces. */
  sqlParameters?: string;
  /** Keeps it out of the APIs' `functions`. */
  sqlOnly?: boolean;
  /** For each argument; the last holds for all the rest. By default, anything. */
  takes?: Accepted[] | ((args: Expr[], semantics: Semantics) => Accepted[]);
  /** A function is given the arguments after their casts. The default is the type of the first. */
  returns?: DataType | ((args: Expr[], semantics: Semantics) => DataType);
  /** By default an aggregate is, and another function is if an argument is. */
  nullable?: boolean | ((args: Expr[], semantics: Semantics) => boolean);
  /** Without this, NULL in any argument gives NULL and the implementation is not called. */
  acceptsNull?: boolean;
  /** Its result depends on more than its arguments, so the optimizer must not fold, move or repeat it. */
  volatile?: boolean;
  /** It sorts its values itself, so a window over it cannot be ordered. */
  hasOwnOrder?: boolean;
  /** The types of a lambda's parameters, given the arguments before it. The lambda arrives as a function. */
  lambda?(before: Expr[]): DataType[];
  /** How a call reads in a column name, if not as `name(a, b)`. */
  text?(args: string[], name: string): string;

  // A declaration has one of the following, or else a `rewrite` that may decline and one more.

  /** Defines it by other functions. It is given the arguments after their casts. */
  rewrite?(args: Expr[], semantics: Semantics, name: string): Syntax | undefined;
  run?: Run;
  /** Makes `run` once for each partition, knowing the types and the constant arguments. */
  prepare?(call: FunctionCall, partition: number): Run;
  /**
   * JavaScript for the call, from that of its arguments. Giving nothing leaves it to `prepare`. Unless it `acceptsNull`,
   * the arguments are plain names or constants, and may be repeated. `prepared` gives a call of `prepare`'s function.
   */
  emit?(args: string[], call: FunctionCall, temporary: () => string, prepared: () => string): string | undefined;
  /**
   * Computes a whole batch at once. Giving nothing leaves it to the forms above. Where it must go row by row, as in a
   * lambda, and has none of those, it is given batches of one row.
   */
  onVectors?(call: FunctionCall): VectorRun | undefined;
  fold?(call: AggregateCall): Fold<unknown>;
  /** A function that is only used over a window. It emits a value for each row of the partition, in order. */
  window?(partition: WindowPartition, emit: (value: Value) => void): void;
  /** A generator: the columns that it makes, and its rows for one input row. */
  generate?: {
    columns(args: Expr[]): Field[];
    prepare(call: FunctionCall): (...values: never[]) => Value[][];
    outer?: boolean;
    /** Given an array, its rows are just the elements, which can then be copied straight into a column. */
    unnests?: boolean;
  };
}

/** Declares the functions of one file, by name. */
export const family = <Name extends string>(declarations: Record<Name, Declaration>): Record<Name, Declaration> =>
  declarations;

/** Checks a fold's states against one another, and then forgets their type. */
export const folding = <State>(fold: Fold<State>): Fold<unknown> => fold;

export const mismatch = (subclass: string, message: string): AnalysisException =>
  new AnalysisException(`DATATYPE_MISMATCH.${subclass}`, message);

export const typesOf = (args: readonly Expr[]): DataType[] => args.map(({ type }) => type);

export const typeList = (types: readonly DataType[]): string => types.map((type) => `"${sqlName(type)}"`).join(', ');

/** The type that all can be cast to. Throws if there is none. */
export function unify(types: readonly DataType[], { ansi }: Semantics, reach?: Reach): DataType {
  const type = commonType(types, ansi, reach);
  if (!type) throw mismatch('DATA_DIFF_TYPES', errors.mixedInputs(typeList(types)));
  return type;
}

/** For `returns`: the common type, which allows NULL inside it wherever that of one argument does. */
export const unified = (args: Expr[], semantics: Semantics): DataType => unify(typesOf(args), semantics);

/** For `takes`: casts every argument to their common type. */
export const allAlike = (args: Expr[], semantics: Semantics): Accepted[] => [unified(args, semantics)];

/** The value of an argument that must be a constant. The analyzer has folded it already. */
export function constant<Type>(arg: Expr): Type {
  if (arg.kind === 'literal') return arg.value as Type;
  throw mismatch('NON_FOLDABLE_INPUT', errors.needsConstant());
}

/** The value of an argument that must be a constant above zero, or NULL. */
export function positive(arg: Expr): number {
  if ((constant<number | null>(arg) ?? 1) > 0) return constant(arg);
  throw mismatch('VALUE_OUT_OF_RANGE', `${constant(arg)} is given where a number above 0 is needed.`);
}

/** For `nullable`: in ANSI mode bad input is an error, and otherwise NULL. */
export const nullUnlessAnsi = (args: Expr[], { ansi }: Semantics): boolean =>
  !ansi || args.some(({ nullable }) => nullable);

/** For `takes`: a type that no other is cast to. NULL still is. */
export function exactly(
  arg: Expr,
  type: DataType,
  isAllowed = (given: DataType): boolean => given.kind === type.kind,
): DataType {
  if (arg.type.kind === 'void' || isAllowed(arg.type)) return type;
  throw mismatch('UNEXPECTED_INPUT_TYPE', errors.needsType(typeList([type]), typeList([arg.type])));
}

export const elementOf = ({ type }: Expr): DataType => (type as ArrayType).elementType;
export const mapTypeOf = ({ type }: Expr): MapType => type as MapType;

export const infix =
  (symbol: string) =>
  (args: string[]): string =>
    `(${args.join(` ${symbol} `)})`;

export const inCapitals = (args: string[], name: string): string => `${name.toUpperCase()}(${args.join(', ')})`;
