// Moves limits to where they save work.
import { message } from '../../engine/events/message.ts';
import { isVolatile } from '../codegen/evaluate.ts';
import { isInner, planNode, type Plan } from '../plan/plan.ts';
import { mapChildren, transformDown, withChild } from '../plan/traverse.ts';
import type { Rule } from './rule.ts';

const ADDING_NO_ROWS = new Set(['project', 'filter', 'sort', 'window', 'aggregate']);

/** Of the whole result, or under a local limit of each partition. */
export function mostRows(plan: Plan): number {
  if (plan.kind === 'limit') return plan.limit;
  if (plan.kind === 'aggregate' && plan.keyCount === 0) return 1;
  if (plan.kind === 'scan') return plan.source.rows ?? Infinity;
  return ADDING_NO_ROWS.has(plan.kind) ? mostRows(plan.children[0]) : Infinity;
}

/** Whether each row of an input gives at least one row, if any does. */
function passesAll(plan: Plan, side: number): boolean {
  if (plan.kind !== 'join') return plan.kind === 'union';
  return plan.type === (side === 0 ? 'left' : 'right') || (isInner(plan.type) && plan.exprs.length === 0);
}

function withCappedInputs(plan: Plan, limit: number): Plan {
  if (plan.kind === 'project' && !plan.exprs.some(isVolatile))
    return mapChildren(plan, (child) => withCappedInputs(child, limit));
  return mapChildren(plan, (side, at) =>
    passesAll(plan, at) && mostRows(side) > limit
      ? planNode('limit', [side], { limit, offset: 0, isLocal: true })
      : side,
  );
}

function pushLimit(plan: Plan): Plan | undefined {
  if (plan.kind !== 'limit' || plan.isLocal) return undefined;
  const [child] = plan.children;
  if (child.kind === 'limit' && !child.isLocal) {
    const limit = Math.min(plan.limit, Math.max(0, child.limit - plan.offset));
    return { ...plan, children: child.children, limit, offset: plan.offset + child.offset };
  }
  const [below] = child.children;
  if (child.kind === 'project' && !child.exprs.some(isVolatile) && (below.kind === 'sort' || below.kind === 'limit'))
    return withChild(child, withChild(plan, below));
  const rows = plan.limit + plan.offset;
  const capped = rows === Infinity ? child : withCappedInputs(child, rows);
  return capped === child ? undefined : withChild(plan, capped);
}

export const pushDownLimits: Rule = {
  name: 'LimitPushDown',
  reason: message('plans.limitPushDown'),
  apply: (root) => transformDown(root, pushLimit),
};
