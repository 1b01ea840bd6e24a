// Moves filters towards the sources, so that fewer rows are computed and shuffled.
import { message } from '../../engine/events/message.ts';
import { isVolatile } from '../codegen/evaluate.ts';
import { allOf, conjunctsOf, predicate } from '../expressions/build.ts';
import { windowParts, type Attribute, type Expr, type WindowCall } from '../expressions/expression.ts';
import { contains, readsOnly, substitute } from '../expressions/traverse.ts';
import {
  filter,
  givesLeftOnly,
  isInner,
  keepsUnmatched,
  outputOf,
  type JoinType,
  type Plan,
  type PlanOf,
} from '../plan/plan.ts';
import { transformDown, withChild } from '../plan/traverse.ts';
import { definitionsOf, filterBy, partitioned, without, type Rule } from './rule.ts';

/** A longer condition is left where it is, since copying definitions into it can double it at every step. */
const LARGEST_CONDITION = 200;

const sizeOf = (expr: Expr): number => expr.args.reduce((sum, arg) => sum + sizeOf(arg), 1);
const isCheapToRepeat = (expr: Expr): boolean =>
  sizeOf(expr) <= LARGEST_CONDITION && !contains(expr, ({ kind }) => kind === 'udf' || kind === 'aggregate');

/** A condition as it reads under `child`, or nothing if it must stay above. */
function lowered(condition: Expr, child: Plan): Expr | undefined {
  const over = (columns: Expr[]): Expr | undefined =>
    readsOnly(
      condition,
      columns.filter((column): column is Attribute => column.kind === 'attribute'),
    )
      ? condition
      : undefined;
  if (child.exprs.some(isVolatile)) return undefined;
  switch (child.kind) {
    case 'project':
    case 'aggregate': {
      // With no keys, an aggregate gives a row even for no input.
      if (child.kind === 'aggregate' && child.keyCount === 0) return undefined;
      const rewritten = substitute(condition, definitionsOf(child));
      return isCheapToRepeat(rewritten) ? rewritten : undefined;
    }
    case 'window':
      // Dropping whole partitions changes nothing within the others.
      return over(windowParts(child.exprs[0].args[0] as WindowCall).partitionBy);
    case 'generate':
    case 'sort':
    case 'repartition':
      return over(outputOf(child.children[0]));
    default:
      return undefined;
  }
}

function intoUnion(conditions: Expr[], union: Plan): Plan {
  const children = union.children.map((child) => {
    const own = new Map(outputOf(union).map(({ id }, at) => [id, outputOf(child)[at]]));
    return filterBy(
      child,
      conditions.map((condition) => substitute(condition, own)),
    );
  });
  return { ...union, children };
}

/** Of subqueries, a join's condition takes only single values that are the same for all rows. */
export const fitsInJoin = (condition: Expr): boolean =>
  !contains(condition, (node) => node.kind === 'subquery' && (node.form !== 'scalar' || node.args.length > 0));

/** Whether a join can give a row for a row of this side that has no match. */
export const keepsSide = (type: JoinType, side: number): boolean =>
  keepsUnmatched(type, side === 0 ? 'left' : 'right') || (side === 0 && (type === 'anti' || type === 'existence'));

/**
 * A filter above a join can go into a side unless the join pads that side with NULL. A part of the join's own
 * condition can go into a side unless the join keeps that side's rows regardless.
 */
function intoJoin(above: Expr[], node: PlanOf<'join'>): Plan | undefined {
  const { type, children } = node;
  let [filters, own] = [above, conjunctsOf(node.exprs[0])];
  const sides = children.map((child, at) => {
    const isOnSide = (condition: Expr): boolean => !isVolatile(condition) && readsOnly(condition, outputOf(child));
    const isKept = keepsSide(type, at);
    const isPadded = keepsUnmatched(type, at === 0 ? 'right' : 'left') || (at === 1 && givesLeftOnly(type));
    const [fromOwn, ownLeft] = partitioned(own, (condition) => !isKept && isOnSide(condition));
    const [fromAbove, filtersLeft] = partitioned(filters, (condition) => !isPadded && isOnSide(condition));
    [own, filters] = [ownLeft, filtersLeft];
    return filterBy(child, [...fromOwn, ...fromAbove]);
  });
  if (isInner(type)) {
    const [taken, left] = partitioned(filters, fitsInJoin);
    [own, filters] = [[...taken, ...own], left];
  }
  if (filters.length === above.length && sides.every((side, at) => side === children[at])) return undefined;
  const condition = allOf(own);
  return filterBy({ ...node, children: sides, exprs: condition ? [condition] : [] }, filters);
}

function pushDown(plan: Plan): Plan | undefined {
  if (plan.kind === 'join') return intoJoin([], plan);
  if (plan.kind !== 'filter' || isVolatile(plan.exprs[0])) return undefined;
  const [conditions, [child]] = [conjunctsOf(plan.exprs[0]), plan.children];
  if (child.kind === 'filter') {
    const [earlier] = child.exprs;
    const added = allOf(without(conditions, conjunctsOf(earlier)));
    const both = added ? predicate('and', earlier, added) : earlier;
    return { ...filter(child.children[0], both), tag: plan.tag ?? child.tag };
  }
  if (child.kind === 'union') return intoUnion(conditions, child);
  if (child.kind === 'join') return intoJoin(conditions, child);
  // A condition may guard those after it from an error, so none overtakes one that stays.
  const moved = conditions.map((condition) => lowered(condition, child));
  const count = child.kind === 'project' && moved.includes(undefined) ? moved.indexOf(undefined) : moved.length;
  const [going, staying] = partitioned([...moved.keys()], (at) => at < count && moved[at] !== undefined);
  if (going.length === 0) return undefined;
  const below = {
    ...filterBy(
      child.children[0],
      going.map((at) => moved[at] as Expr),
    ),
    tag: plan.tag && { ...plan.tag, variable: undefined },
  };
  const above = filterBy(
    withChild(child, below),
    staying.map((at) => conditions[at]),
  );
  // The filter's line goes with it, but the user's variable still names the rows that come out on top.
  return plan.tag?.variable ? { ...above, tag: { ...(above.tag ?? plan.tag), variable: plan.tag.variable } } : above;
}

export const pushDownPredicates: Rule = {
  name: 'PushDownPredicates',
  reason: message('plans.pushDownPredicates'),
  apply: (root) => transformDown(root, pushDown),
};
