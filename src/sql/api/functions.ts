// The functions of columns in TypeScript: the user's own, and those made from the registry.
import { shippable } from '../../engine/serialization/index.ts';
import type { UserFunction } from '../expressions/expression.ts';
import { call, columnNamed, type Syntax } from '../expressions/syntax.ts';
import { FUNCTIONS_BY_NAME, FUNCTIONS } from '../functions/registry.ts';
import { parametersOf } from '../functions/signature.ts';
import type { DataType } from '../types/data-type.ts';
import { col, Column, expr, lit, syntaxOf, typeFrom, when, type ColumnLike } from './column.ts';
import type { DataFrame } from './data-frame.ts';
import { toExternal, toInternal } from './row.ts';

type Callable = (...values: never[]) => unknown;

/** @internal */
export const userFunction = shippable('sql.udf', (name: string, fn: Callable, returns: DataType): UserFunction => ({
  name,
  returns,
  perRow:
    (types) =>
    (...values) =>
      toInternal(fn(...(values.map((value, at) => toExternal(value, types[at])) as never[])), returns),
}));

/** Makes a function of values into a function of columns. It is given `null` for NULL. */
export function udf(fn: Callable, returns: DataType | string = 'string'): (...columns: ColumnLike[]) => Column {
  const made = userFunction('UDF', fn, typeFrom(returns));
  return (...columns) => new Column({ kind: 'invoke', udf: made, args: columns.map(syntaxOf) });
}

type Builder = (...args: unknown[]) => Column;

function builderOf(name: string, signature: string): Builder {
  const parameters = parametersOf(signature);
  const argument = (arg: unknown, at: number): Syntax => {
    if (typeof arg !== 'function')
      return typeof arg === 'string' && !(parameters[at] ?? parameters.at(-1))?.isValue
        ? columnNamed(arg)
        : lit(arg).syntax;
    const names = Array.from({ length: arg.length }, () => `x_${lambdaParameters++}`);
    return { kind: 'arrow', parameters: names, body: lit(arg(...names.map(col))).syntax };
  };
  return (...args) => new Column(call(name, ...args.map(argument)));
}
let lambdaParameters = 0;

/** Every alias works; these are the ones that the editor offers. */
type UsualAlias =
  | 'countDistinct'
  | 'day'
  | 'date_diff'
  | 'ifnull'
  | 'now'
  | 'power'
  | 'reduce'
  | 'stddev'
  | 'substr'
  | 'variance';

const declared = [...FUNCTIONS_BY_NAME]
  .filter(([, { sqlOnly }]) => !sqlOnly)
  .map(([name, { signature }]) => [name, builderOf(name, signature)]);

/** Calls a built-in or registered function. */
const callByName = (name: string, ...columns: ColumnLike[]): Column => new Column(call(name, ...columns.map(syntaxOf)));

/** Spark's built-in functions. */
export const functions = {
  ...(Object.fromEntries(declared) as Record<keyof typeof FUNCTIONS | UsualAlias, Builder>),
  col,
  column: col,
  /** Its column is named `avg`, as on Spark. */
  mean: (column: ColumnLike): Column => new Column(call('avg', syntaxOf(column))),
  /** Its column is named `POWER`, as on Spark. */
  pow: builderOf('power', FUNCTIONS.pow.signature),
  lit,
  expr,
  when,
  udf,
  broadcast: (small: DataFrame): DataFrame => small.hint('broadcast'),
  not: (condition: Column): Column => condition.not(),
  asc: (name: string): Column => col(name).asc(),
  asc_nulls_first: (name: string): Column => col(name).asc(true),
  asc_nulls_last: (name: string): Column => col(name).asc(false),
  desc: (name: string): Column => col(name).desc(),
  desc_nulls_first: (name: string): Column => col(name).desc(true),
  desc_nulls_last: (name: string): Column => col(name).desc(false),
  call_function: callByName,
  call_udf: callByName,
};
