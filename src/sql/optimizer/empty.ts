// Drops the work whose result is known to have no rows.
import { message } from '../../engine/events/message.ts';
import { fieldsOf } from '../expressions/expression.ts';
import { outputOf, scan, type Plan } from '../plan/plan.ts';
import { transformUp } from '../plan/traverse.ts';
import { localSource } from '../planner/sources.ts';
import { keepsSide } from './pushdown.ts';
import { isLiteral, type Rule } from './rule.ts';

const NEEDING_ROWS = new Set(['project', 'filter', 'sort', 'limit', 'window', 'generate', 'expand', 'sample']);

const isEmpty = (plan: Plan): boolean => plan.kind === 'scan' && Boolean(plan.source.isEmpty);

function emptied(plan: Plan): Plan {
  const columns = outputOf(plan);
  return { ...scan({ ...localSource(fieldsOf(columns), []), isEmpty: true }, columns), tag: plan.tag };
}

export const pruneFilters: Rule = {
  name: 'PruneFilters',
  reason: message('plans.pruneFilters'),
  apply: (root) =>
    transformUp(root, (plan) => {
      if (plan.kind !== 'filter' || plan.exprs[0].kind !== 'literal') return undefined;
      return isLiteral(plan.exprs[0], true) ? plan.children[0] : emptied(plan);
    }),
};

function givesNothing(plan: Plan): boolean {
  const empties = plan.children.map(isEmpty);
  if (plan.kind === 'join')
    return empties.includes(true) && empties.every((empty, at) => empty || !keepsSide(plan.type, at));
  return empties[0] && (NEEDING_ROWS.has(plan.kind) || (plan.kind === 'aggregate' && plan.keyCount > 0));
}

export const propagateEmpty: Rule = {
  name: 'PropagateEmptyRelation',
  reason: message('plans.propagateEmptyRelation'),
  apply: (root) => transformUp(root, (plan) => (givesNothing(plan) ? emptied(plan) : undefined)),
};
