import { DRIVER_ONLY } from '../../engine/serialization/index.ts';
import { errors } from '../../messages/en/errors/sql.ts';
import { preview } from '../../rdd/records/preview.ts';
import { textOf } from '../expressions/expression-text.ts';
import { literal, type WindowFrame } from '../expressions/expression.ts';
import { call, columnNamed, convert, type Syntax, type WindowSyntax } from '../expressions/syntax.ts';
import { parseExpression } from '../parser/statements.ts';
import { parseType } from '../parser/types.ts';
import { field, structOf, type DataType, type Metadata, type StructType } from '../types/data-type.ts';
import type { DataFrame } from './data-frame.ts';
import { inferType, toInternal } from './row.ts';
import { subquery } from './shorthands.ts';

/** A column, or the name of one. */
export type ColumnLike = Column | string;

/** Programs are not type-checked, so options given as in PySpark would otherwise be taken for a constant. */
export function syntaxOf(column: ColumnLike): Syntax {
  if (typeof column === 'string') return columnNamed(column);
  if (column?.constructor !== Object) return lit(column).syntax;
  throw new TypeError(errors.needsColumn(preview(column)));
}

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
  readonly negate = this.#operator('negative');
  readonly not = this.#operator('not');
  readonly isNull = this.#operator('isnull');
  readonly isNotNull = this.#operator('isnotnull');
  readonly isNaN = this.#operator('isnan');
  readonly between = this.#operator('between');
  readonly like = this.#operator('like');
  readonly ilike = this.#operator('ilike');
  readonly rlike = this.#operator('rlike');
  readonly contains = this.#operator('contains');
  readonly startsWith = this.#operator('startswith');
  readonly endsWith = this.#operator('endswith');
  readonly substr = this.#operator('substr');
  readonly getItem = this.#operator('get_item');
  readonly getField = this.#operator('get_item');
  readonly withField = this.#operator('update_fields');
  readonly bitwiseAND = this.#operator('&');
  readonly bitwiseOR = this.#operator('|');
  readonly bitwiseXOR = this.#operator('^');

  /** Whether its value is one of these, or is in a DataFrame. */
  isin(...values: unknown[]): Column {
    const { frame } = Object(values[0]) as Partial<DataFrame>;
    return frame ? new Column(subquery(frame, 'in', this.syntax)) : this.#operator('in')(...values);
  }

  /** Calls a function of a column, so that it can stand in a chain. */
  transform(step: (column: Column) => Column): Column {
    return step(this);
  }

  dropFields(...names: string[]): Column {
    return names.reduce<Column>((struct, name) => struct.withField(name), this);
  }

  notEqual(other: unknown): Column {
    return this.equalTo(other).not();
  }

  /** Only a generator takes several names. */
  alias(...given: [string, ...string[]] | [name: string, metadata: Metadata]): Column {
    const [name, second] = given;
    const parts = typeof second === 'object' ? { names: [name], metadata: second } : { names: given as string[] };
    return new Column({ kind: 'as', arg: this.syntax, ...parts });
  }

  readonly as = this.alias;
  readonly name = this.alias;

  cast(type: DataType | string): Column {
    return new Column(convert(this.syntax, typeFrom(type)));
  }

  /** Gives NULL for a value that does not convert. */
  try_cast(type: DataType | string): Column {
    return new Column(convert(this.syntax, typeFrom(type), true));
  }

  readonly asc_nulls_first = (): Column => this.asc(true);
  readonly asc_nulls_last = (): Column => this.asc(false);
  readonly desc_nulls_first = (): Column => this.desc(true);
  readonly desc_nulls_last = (): Column => this.desc(false);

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

  /** In a DataFrame that becomes a subquery, it may be a column of the query around that. */
  outer(): Column {
    return new Column({ kind: 'outer', arg: this.syntax });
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
      throw new TypeError(errors.strayOtherwise());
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

  #framing(unit: WindowFrame['unit']): (lower: number, upper: number) => WindowSpec {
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
