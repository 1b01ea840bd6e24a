// What a condition that holds says about NULL.
import { isCall } from '../expressions/build.ts';
import type { Attribute, Expr } from '../expressions/expression.ts';
import { declarationOf } from '../functions/registry.ts';

/** `only_value` is left out so that it stays above its join: it may fail for rows that the join drops. */
const passesNullOn = (expr: Expr): boolean =>
  expr.kind === 'cast' || (expr.kind === 'function' && !declarationOf(expr).acceptsNull && expr.name !== 'only_value');

/** The columns of which any one, being NULL, makes the expression NULL. */
function nullingColumns(expr: Expr): Attribute[] {
  if (expr.kind === 'attribute') return [expr];
  return passesNullOn(expr) ? expr.args.flatMap(nullingColumns) : [];
}

/** The columns that are not NULL in a row that passes. */
export const presentColumns = (condition: Expr): Attribute[] =>
  nullingColumns(isCall(condition, 'isnotnull') ? condition.args[0] : condition);

/** Whether no row passes in which all of these columns are NULL. */
export function rejectsNulls(condition: Expr, ids: ReadonlySet<number>): boolean {
  if (isCall(condition, 'and')) return condition.args.some((arg) => rejectsNulls(arg, ids));
  if (isCall(condition, 'or')) return condition.args.every((arg) => rejectsNulls(arg, ids));
  const columns = isCall(condition, 'in_set') ? nullingColumns(condition.args[0]) : presentColumns(condition);
  return columns.some(({ id }) => ids.has(id));
}
