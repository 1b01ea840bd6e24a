import { predicate } from '../expressions/build.ts';
import { literal, type Expr } from '../expressions/expression.ts';
import { rewriteUp, subqueriesIn, subqueryNumber } from '../expressions/traverse.ts';
import { onlyValue } from '../functions/aggregates.ts';
import { outputOf, type Plan } from '../plan/plan.ts';
import { mapExprs, nodesOf, transformUp } from '../plan/traverse.ts';
import { arrayOf } from '../types/data-type.ts';
import type { Stagehand } from './physical.ts';

/** Runs the subqueries that the optimizer left, and puts their results in as constants. */
export async function withSubqueryResults(plan: Plan, rowsOf: Stagehand['rowsOf']): Promise<Plan> {
  const results = new Map<Plan, unknown[]>();
  for (const { plan: inner } of nodesOf(plan).flatMap(({ exprs }) => exprs.flatMap(subqueriesIn))) {
    if (!results.has(inner)) results.set(inner, [...(await rowsOf(inner)).column(0)]);
  }
  const inline = (expr: Expr): Expr => {
    if (expr.kind !== 'subquery') return expr;
    const [values, { type }] = [results.get(expr.plan) ?? [], outputOf(expr.plan)[0]];
    const subquery = subqueryNumber(expr);
    return expr.form === 'scalar'
      ? { ...literal(onlyValue(values), type), subquery }
      : predicate('in_set', expr.args[0], { ...literal(values, arrayOf(type)), subquery });
  };
  return results.size === 0 ? plan : transformUp(plan, (node) => mapExprs(node, (expr) => rewriteUp(expr, inline)));
}
