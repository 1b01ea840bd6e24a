// Orders a chain of inner joins so that each has a condition, where that is possible.
import { message } from '../../engine/events/message.ts';
import { isVolatile } from '../codegen/evaluate.ts';
import { allOf, conjunctsOf } from '../expressions/build.ts';
import type { Expr } from '../expressions/expression.ts';
import { readsOnly } from '../expressions/traverse.ts';
import { isInner, outputOf, project, type Plan, type PlanOf } from '../plan/plan.ts';
import { transformDown } from '../plan/traverse.ts';
import { fitsInJoin } from './pushdown.ts';
import { filterBy, partitioned, type Rule } from './rule.ts';

/** Each of the `joins` adds its right side to `first`. */
interface Chain {
  first: Plan;
  joins: PlanOf<'join'>[];
  conditions: Expr[];
  /** A filter in it has a condition that a join can take. */
  hasFilter?: boolean;
}

function chainOf(plan: Plan): Chain {
  const node = plan.kind === 'filter' ? plan.children[0] : plan;
  if (node.kind !== 'join' || !isInner(node.type) || node.hints || [...plan.exprs, ...node.exprs].some(isVolatile))
    return { first: plan, joins: [], conditions: [] };
  const [below, tests] = [chainOf(node.children[0]), node === plan ? [] : conjunctsOf(plan.exprs[0])];
  return {
    first: below.first,
    joins: [...below.joins, node],
    conditions: [...below.conditions, ...conjunctsOf(node.exprs[0]), ...tests],
    hasFilter: below.hasFilter || tests.some((test) => fitsInJoin(test) && readsOnly(test, outputOf(node))),
  };
}

/** The joins in their new order, and the plan that they make. */
function ordered({ first, joins, conditions }: Chain): [order: Plan[], plan: Plan] {
  const order: Plan[] = [];
  let [left, waiting, open] = [first, joins, conditions];
  while (waiting.length > 0) {
    const isTied = ({ children: [, right] }: Plan): boolean => {
      const sides = [outputOf(left), outputOf(right)];
      return open.some((part) => readsOnly(part, sides.flat()) && !sides.some((side) => readsOnly(part, side)));
    };
    const next = waiting.find(isTied) ?? waiting[0];
    const children = [left, next.children[1]];
    const [own, later] = partitioned(open, (part) => fitsInJoin(part) && readsOnly(part, children.flatMap(outputOf)));
    const condition = allOf(own);
    left = { ...next, children, exprs: condition ? [condition] : [] };
    [waiting, open] = [waiting.filter((node) => node !== next), later];
    order.push(next);
  }
  return [order, filterBy(left, open)];
}

/** Gives nothing where the plan is no chain of three tables or more, or is in order. */
export function inJoinOrder(plan: Plan): Plan | undefined {
  const chain = chainOf(plan);
  if (chain.joins.length < 2 || (!chain.hasFilter && chain.joins.every(({ exprs }) => exprs.length > 0)))
    return undefined;
  const [order, result] = ordered(chain);
  if (order.some((node, at) => node !== chain.joins[at])) return project(result, outputOf(plan));
  return chain.hasFilter ? result : undefined;
}

export const reorderJoins: Rule = {
  name: 'ReorderJoin',
  reason: message('plans.reorderJoin'),
  apply: (root) => transformDown(root, inJoinOrder),
};
