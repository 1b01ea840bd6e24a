// Rules about joins: their hints, their kinds and what their conditions say of one side.
import { message } from '../../engine/events/message.ts';
import { isVolatile } from '../codegen/evaluate.ts';
import { allOf, conjunctsOf, isCall, predicate } from '../expressions/build.ts';
import type { Attribute, Expr } from '../expressions/expression.ts';
import { contains, idsOf, readsOnly, referencesOf } from '../expressions/traverse.ts';
import { keepsUnmatched, outputOf, type JoinHint, type Plan } from '../plan/plan.ts';
import { mapChildren, transformDown, transformUp, withChild } from '../plan/traverse.ts';
import { rejectsNulls } from './nulls.ts';
import { keepsSide } from './pushdown.ts';
import { filterBy, type Rule } from './rule.ts';

function hintOf(plan: Plan): JoinHint | undefined {
  if (plan.kind === 'hint') return plan.hint;
  return plan.children.length === 1 ? hintOf(plan.children[0]) : undefined;
}

function takeHints(plan: Plan): Plan | undefined {
  const hints = plan.children.map(hintOf);
  return plan.kind === 'join' && hints.some(Boolean) ? { ...plan, hints } : undefined;
}

function dropHint({ kind, children: [child], tag }: Plan): Plan | undefined {
  if (kind !== 'hint') return undefined;
  return tag?.variable ? { ...child, tag } : child;
}

export const moveHintsToJoins: Rule = {
  name: 'EliminateResolvedHint',
  reason: message('plans.eliminateResolvedHint'),
  apply: (root) => transformUp(transformDown(root, takeHints), dropHint),
};

/** A filter that drops the rows padded with NULL leaves no need to make them. */
function narrowOuterJoin(plan: Plan): Plan | undefined {
  const [node] = plan.children;
  if (plan.kind !== 'filter' || node.kind !== 'join' || isVolatile(plan.exprs[0])) return undefined;
  if (node.isSubquery || !['left', 'right', 'full'].includes(node.type)) return undefined;
  const [needsLeft, needsRight] = node.children.map((side) => rejectsNulls(plan.exprs[0], idsOf(outputOf(side))));
  const [left, right] = [
    keepsUnmatched(node.type, 'left') && !needsRight,
    keepsUnmatched(node.type, 'right') && !needsLeft,
  ];
  const type = left && right ? 'full' : left ? 'left' : right ? 'right' : 'inner';
  return type === node.type ? undefined : withChild(plan, { ...node, type });
}

export const narrowOuterJoins: Rule = {
  name: 'EliminateOuterJoin',
  reason: message('plans.eliminateOuterJoin'),
  apply: (root) => transformDown(root, narrowOuterJoin),
};

/** A weaker condition over these columns alone: of `(a AND x) OR (b AND y)`, `a OR b`. */
function weakened(condition: Expr, columns: Attribute[]): Expr | undefined {
  if (!isCall(condition, 'and') && !isCall(condition, 'or'))
    return readsOnly(condition, columns) ? condition : undefined;
  const parts = condition.args.flatMap((arg) => weakened(arg, columns) ?? []);
  if (isCall(condition, 'and')) return allOf(parts);
  return parts.length === condition.args.length ? predicate('or', ...parts) : undefined;
}

function filterSides(plan: Plan): Plan | undefined {
  if (plan.kind !== 'join') return undefined;
  const choices = conjunctsOf(plan.exprs[0]).filter(
    (part) => isCall(part, 'or') && !isVolatile(part) && !contains(part, ({ kind }) => kind === 'udf'),
  );
  return mapChildren(plan, (side, at) => {
    const own = keepsSide(plan.type, at) ? [] : choices.flatMap((part) => weakened(part, outputOf(side)) ?? []);
    return filterBy(
      side,
      own.filter((part) => referencesOf([part]).length > 0),
    );
  });
}

export const pushExtraPredicates: Rule = {
  name: 'PushExtraPredicateThroughJoin',
  reason: message('plans.pushExtraPredicate'),
  apply: (root) => transformUp(root, filterSides),
};
