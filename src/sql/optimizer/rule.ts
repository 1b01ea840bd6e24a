import type { Message } from '../../engine/events/message.ts';
import { allOf, isCall } from '../expressions/build.ts';
import { unaliased, type Expr } from '../expressions/expression.ts';
import { keyOf, rewriteUp } from '../expressions/traverse.ts';
import { filter, namedOf, type Plan } from '../plan/plan.ts';
import { mapExprs, transformUp } from '../plan/traverse.ts';
import type { Value } from '../values/value.ts';

/** A rewrite that keeps a plan's result. It gives back the same object if it finds nothing to do. */
export interface Rule {
  name: string;
  /** What it does and why that helps, for the Plan panel. */
  reason: Message;
  apply(plan: Plan): Plan;
}

export function filterBy(plan: Plan, conditions: readonly Expr[]): Plan {
  const condition = allOf(conditions);
  return condition ? filter(plan, condition) : plan;
}

/** What each column of a projection or an aggregate is computed from, by id. */
export const definitionsOf = (plan: Plan): Map<number, Expr> =>
  new Map(namedOf(plan).map((named) => [named.id, unaliased(named)]));

export function partitioned<Item>(items: readonly Item[], test: (item: Item) => boolean): [yes: Item[], no: Item[]] {
  return [items.filter(test), items.filter((item) => !test(item))];
}

/** Rules run in rounds, so it remembers the lists of expressions in which it found nothing to do. */
export function everyExpression(rewrite: (expr: Expr) => Expr): Rule['apply'] {
  const settled = new WeakSet<Expr[]>();
  return (root) =>
    transformUp(root, (plan) => {
      if (settled.has(plan.exprs)) return undefined;
      const result = mapExprs(plan, (expr) => rewriteUp(expr, rewrite));
      if (result === plan) settled.add(plan.exprs);
      return result;
    });
}

export const isLiteral = (expr: Expr, value: Value): boolean => expr.kind === 'literal' && expr.value === value;

/** Equal for conditions that say the same, whichever way round an equality is written. */
export const conditionKey = (condition: Expr): string =>
  isCall(condition, '=') ? `=${condition.args.map((arg) => keyOf(arg)).sort()}` : keyOf(condition);

export function without(conditions: readonly Expr[], known: readonly Expr[]): Expr[] {
  const keys = new Set(known.map(conditionKey));
  return conditions.filter((condition) => !keys.has(conditionKey(condition)));
}
