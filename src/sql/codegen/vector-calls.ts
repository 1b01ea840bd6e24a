// Finds the parts of an expression that are computed for a whole batch at once, ahead of the loop over its rows.
import { integerTexts } from '../columns/text-functions.ts';
import { newAttribute, type Attribute, type Expr } from '../expressions/expression.ts';
import { referencesOf } from '../expressions/traverse.ts';
import type { VectorRun } from '../functions/declaration.ts';
import { declarationOf } from '../functions/registry.ts';
import { isIntegral } from '../types/data-type.ts';
import { isFreeCast } from '../values/cast.ts';

export function vectorFormOf(expr: Expr): VectorRun | undefined {
  if (expr.kind === 'function') {
    const { onVectors, run } = declarationOf(expr);
    // Where its arguments are made row by row, so is it: gathering them first would only keep them alive.
    const isInLoop = (): boolean => !expr.args.some((arg) => arg.kind === 'attribute' || vectorFormOf(arg));
    return !onVectors || (run && isInLoop()) ? undefined : onVectors(expr);
  }
  const writesIntegers = expr.kind === 'cast' && isIntegral(expr.args[0].type) && expr.type.kind === 'string';
  return writesIntegers ? ([integers]) => integerTexts(integers) : undefined;
}

/** A batch has few distinct days, so such a call is best made once for each. A test of a date is quicker than that. */
export function isOfOneDate(expr: Expr): boolean {
  if ((expr.kind !== 'function' && expr.kind !== 'cast') || expr.type.kind === 'boolean') return false;
  const [first, ...others] = referencesOf([expr]);
  return first?.type.kind === 'date' && others.every(({ id }) => id === first.id);
}

/** Whether it can be computed for rows that do not need it, with no error and no effect. */
function isHarmless(expr: Expr): boolean {
  if (expr.kind === 'attribute' || expr.kind === 'literal') return true;
  const isSafe = (expr.kind === 'cast' && isFreeCast(expr.args[0].type, expr.type)) || vectorFormOf(expr);
  return Boolean(isSafe) && expr.args.every(isHarmless);
}

/** Whether an argument is evaluated whenever its parent is. One that is NULL spares those after it. */
function isAlwaysEvaluated(parent: Expr, at: number): boolean {
  if (parent.kind === 'aggregate' && parent.filtered) return false;
  if (parent.kind === 'function' && declarationOf(parent).acceptsNull) return false;
  return parent.args.slice(0, at).every(({ nullable }) => !nullable);
}

function asColumn(expr: Expr, found: [Attribute, Expr][]): Attribute {
  // An executor's own ids would clash with the driver's, none of which is negative.
  const column = { ...newAttribute('', expr.type, expr.nullable), id: -1 - found.length };
  found.push([column, expr]);
  return column;
}

/** Puts a new column in the place of each such part, and adds the two to `found`. */
export function withoutVectorCalls(expr: Expr, found: [Attribute, Expr][], isEvaluated = true): Expr {
  if (expr.kind === 'lambda' || expr.args.length === 0) return expr;
  if (vectorFormOf(expr) && (isEvaluated || isHarmless(expr))) return asColumn(expr, found);
  const mayHoistDates = !isOfOneDate(expr);
  const args = expr.args.map((arg, at) => {
    const isArgEvaluated = isEvaluated && isAlwaysEvaluated(expr, at);
    const isHoisted = isArgEvaluated && mayHoistDates && isOfOneDate(arg);
    return isHoisted ? asColumn(arg, found) : withoutVectorCalls(arg, found, isArgEvaluated);
  });
  return { ...expr, args } as Expr;
}
