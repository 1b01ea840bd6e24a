import { col, Column } from '../../../sql/api/column.ts';
import { aggregateNamed } from '../../../sql/api/groups.ts';
import { literal as literalOf } from '../../../sql/expressions/expression.ts';
import { call } from '../../../sql/expressions/syntax.ts';
import { unmark, WholeDouble } from '../../library/numbers.ts';
import { ScalaSymbol } from '../../library/strings.ts';
import { toSql, typeOfValue } from './row.ts';

/** Scala's `lit`. */
export function literal(value: unknown): Column {
  if (value instanceof Column) return value;
  if (value instanceof ScalaSymbol) return col(value.name);
  const type = typeOfValue(value);
  return new Column(literalOf(toSql(value, type), type));
}

/** A number, a string or a boolean as JavaScript has it. */
export const plain = (value: unknown): unknown => (value instanceof WholeDouble ? value.value : unmark(value));

export const callNamed = (name: string, columns: Column[]): Column =>
  new Column(call(name, ...columns.map(({ syntax }) => syntax)));
export const negative = (column: Column): Column => callNamed('negative', [column]);

/** `"age" -> "max"`, and so on. */
export const aggregates = (pairs: Iterable<[column: string, aggregate: string]>): Column[] =>
  Array.from(pairs, ([name, aggregate]) => new Column(aggregateNamed(name, aggregate)));

/** The ends of Long stand for no bound. */
export const frameBound = (offset: number | bigint): number =>
  typeof offset === 'bigint' ? Number(offset) * Infinity : offset;
