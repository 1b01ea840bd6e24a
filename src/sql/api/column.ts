import { DRIVER_ONLY, shippable } from '../../engine/serialization/index.ts';
import { textOf } from '../expressions/expression-text.ts';
import { literal, type Frame, type UserFunction } from '../expressions/expression.ts';
import { call, columnNamed, convert, named, type Syntax, type WindowSyntax } from '../expressions/syntax.ts';
import { FUNCTIONS_BY_NAME, type FUNCTIONS } from '../functions/registry.ts';
import { parametersOf } from '../functions/signature.ts';
import { parseExpression } from '../parser/statements.ts';
import { parseType } from '../parser/types.ts';
import { field, structOf, type DataType, type StructType } from '../types/data-type.ts';
import { inferType, toExternal, toInternal } from './row.ts';

/** A column, or the name of one. */
export type ColumnLike = Column | string;

export const syntaxOf = (column: ColumnLike): Syntax =>
  typeof column === 'string' ? columnNamed(column) : lit(column).syntax;
export const typeFrom = (type: DataType | string): DataType => (typeof type === 'string' ? parseType(type) : type);

export function schemaFrom(given: StructType | string): StructType {
  const type = typeFrom(given);
  return type.kind === 'struct' ? type : structOf([field('value', type)]);
}

/** An expression over the columns of a DataFrame. JavaScript has no operators for it, so they are methods, as in Java. */
export class Column {
  /** @internal */
  readonly syntax: Syntax;

  /** @internal */
  constructor(syntax: Syntax) {
    this.syntax = syntax;
  }

  readonly plus = this.#operator('+');
  readonly minus = this.#operator('-');
  readonly multiply = this.#operator('*');
  readonly divide = this.#operator('/');
  readonly mod = this.#operator('%');
  readonly equalTo = this.#operator('=');
  readonly eqNullSafe = this.#operator('<=>');
  readonly gt = this.#operator('>');
  readonly geq = this.#operator('>=');
  readonly lt = this.#operator('<');
  readonly leq = this.#operator('<=');
  readonly and = this.#operator('and');
  readonly or = this.#operator('or');
  readonly not = this.#operator('not');
  readonly isNull = this.#operator('isnull');
  readonly isNotNull = this.#operator('isnotnull');
  readonly isin = this.#operator('in');
  readonly between = this.#operator('between');
  readonly like = this.#operator('like');
  readonly rlike = this.#operator('rlike');
  readonly contains = this.#operator('contains');
  readonly startsWith = this.#operator('startswith');
  readonly endsWith = this.#operator('endswith');
  readonly substr = this.#operator('substr');
  readonly getItem = this.#operator('get_item');
  readonly getField = this.#operator('get_item');

  notEqual(other: unknown): Column {
    return this.equalTo(other).not();
  }

  alias(name: string): Column {
    return new Column(named(this.syntax, name));
  }

  as(name: string): Column {
    return this.alias(name);
  }

  cast(type: DataType | string): Column {
    return new Column(convert(this.syntax, typeFrom(type)));
  }

  asc(nullsFirst = true): Column {
    return new Column({ kind: 'order', arg: this.syntax, direction: { ascending: true, nullsFirst } });
  }

  desc(nullsFirst = false): Column {
    return new Column({ kind: 'order', arg: this.syntax, direction: { ascending: false, nullsFirst } });
  }

  when(condition: Column, value: unknown): Column {
    return this.#extendCase([condition, value]);
  }

  otherwise(value: unknown): Column {
    return this.#extendCase([value]);
  }

  over({ syntax: window }: WindowSpec = Window): Column {
    return new Column({ kind: 'over', arg: this.syntax, window });
  }

  toString(): string {
    return textOf(this.syntax);
  }

  /** @internal */
  get [DRIVER_ONLY](): string {
    return 'a Column';
  }

  #operator(name: string): (...operands: unknown[]) => Column {
    return (...operands) => new Column(call(name, this.syntax, ...operands.map((each) => lit(each).syntax)));
  }

  #extendCase(more: unknown[]): Column {
    const { syntax } = this;
    if (syntax.kind !== 'call' || syntax.name !== 'case' || syntax.args.length % 2)
      throw new TypeError('when and otherwise can only follow when.');
    return new Column(call('case', ...syntax.args, ...more.map((each) => lit(each).syntax)));
  }
}

/** Which rows a window function sees. Start from `Window`. */
export class WindowSpec {
  readonly unboundedPreceding = -Infinity;
  readonly currentRow = 0;
  readonly unboundedFollowing = Infinity;

  constructor(readonly syntax: WindowSyntax) {}

  partitionBy(...columns: ColumnLike[]): WindowSpec {
    return new WindowSpec({ ...this.syntax, partitionBy: columns.map(syntaxOf) });
  }

  orderBy(...columns: ColumnLike[]): WindowSpec {
    return new WindowSpec({ ...this.syntax, orderBy: columns.map(syntaxOf) });
  }

  readonly rowsBetween = this.#framing('rows');
  readonly rangeBetween = this.#framing('range');

  #framing(unit: Frame['unit']): (lower: number, upper: number) => WindowSpec {
    return (lower, upper) => new WindowSpec({ ...this.syntax, frame: { unit, lower, upper } });
  }
}

export const Window = new WindowSpec({ partitionBy: [], orderBy: [] });

export const col = (name: string): Column => new Column(columnNamed(name));
/** An expression in SQL. */
export const expr = (text: string): Column => new Column(parseExpression(text));
export const when = (condition: Column, value: unknown): Column => new Column(call('case')).when(condition, value);

export function lit(value: unknown): Column {
  if (value instanceof Column) return value;
  const type = inferType(value);
  return new Column(literal(toInternal(value, type), type));
}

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
  | 'mean'
  | 'now'
  | 'power'
  | 'reduce'
  | 'stddev'
  | 'substr'
  | 'variance';

const declared = [...FUNCTIONS_BY_NAME]
  .filter(([, { sqlOnly }]) => !sqlOnly)
  .map(([name, { signature }]) => [name, builderOf(name, signature)]);

/** Spark's built-in functions. */
export const functions = {
  ...(Object.fromEntries(declared) as Record<keyof typeof FUNCTIONS | UsualAlias, Builder>),
  col,
  lit,
  expr,
  when,
  udf,
  asc: (name: string): Column => col(name).asc(),
  desc: (name: string): Column => col(name).desc(),
};
