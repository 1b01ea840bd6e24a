// Small rules about the shape of a plan.
import { message } from '../../engine/events/message.ts';
import { isVolatile } from '../codegen/evaluate.ts';
import { unaliased } from '../expressions/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { mapChildren, transformDown, transformUp, withChild } from '../plan/traverse.ts';
import { isFloating } from '../types/data-type.ts';
import type { Rule } from './rule.ts';

const ORDER_BLIND = new Set(['count', 'min', 'max']);
/** These round, and so depend on the order, only where they add floating-point numbers. */
const ADDING = new Set(['sum', 'avg']);

export const removeAliases: Rule = {
  name: 'EliminateSubqueryAliases',
  reason: message('plans.eliminateSubqueryAliases'),
  apply: (root) => transformUp(root, (plan) => (plan.kind === 'alias' ? plan.children[0] : undefined)),
};

export const combineUnions: Rule = {
  name: 'CombineUnions',
  reason: message('plans.combineUnions'),
  apply: (root) =>
    transformUp(root, (plan) => {
      if (plan.kind !== 'union' || !plan.children.some(({ kind }) => kind === 'union')) return undefined;
      return {
        ...plan,
        children: plan.children.flatMap((child) => (child.kind === 'union' ? child.children : [child])),
      };
    }),
};

/** A shuffle undoes a repartitioning just before it, and a coalesce cannot add partitions. */
function lastRepartition(plan: Plan): Plan | undefined {
  const [child] = plan.children;
  if (plan.kind !== 'repartition' || child.kind !== 'repartition') return undefined;
  if (plan.how !== 'coalesce') return withChild(plan, child.children[0]);
  return (plan.partitions ?? 0) >= (child.partitions ?? Infinity) ? { ...child, tag: plan.tag } : undefined;
}

export const collapseRepartitions: Rule = {
  name: 'CollapseRepartition',
  reason: message('plans.collapseRepartition'),
  apply: (root) => transformUp(root, lastRepartition),
};

function unsorted(plan: Plan, onlyLocal: boolean): Plan {
  if (plan.kind === 'sort' && !(onlyLocal && plan.isGlobal)) return unsorted(plan.children[0], onlyLocal);
  const keepsRows = (plan.kind === 'project' || plan.kind === 'filter') && !plan.exprs.some(isVolatile);
  return keepsRows ? mapChildren(plan, (child) => unsorted(child, onlyLocal)) : plan;
}

function ignoresOrder(plan: Plan): boolean {
  if (plan.kind !== 'aggregate') return plan.kind === 'sort' || plan.kind === 'join';
  return plan.exprs
    .slice(plan.keyCount)
    .map(unaliased)
    .every(
      (call) =>
        call.kind === 'aggregate' &&
        (ORDER_BLIND.has(call.name) || (ADDING.has(call.name) && !isFloating(call.args[0].type))),
    );
}

export const removeSorts: Rule = {
  name: 'EliminateSorts',
  reason: message('plans.eliminateSorts'),
  apply: (root) =>
    transformDown(root, (plan) =>
      ignoresOrder(plan)
        ? mapChildren(plan, (child) => unsorted(child, plan.kind === 'sort' && !plan.isGlobal))
        : undefined,
    ),
};
