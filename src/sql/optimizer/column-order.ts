// Saves the projections that only put columns in another order.
import { message } from '../../engine/events/message.ts';
import { idsOf } from '../expressions/traverse.ts';
import { outputOf, type Plan } from '../plan/plan.ts';
import { mapChildren, transformUp, withChild } from '../plan/traverse.ts';
import type { Rule } from './rule.ts';

const onlyReorders = (plan: Plan): boolean =>
  plan.kind === 'project' &&
  plan.exprs.every(({ kind }) => kind === 'attribute') &&
  plan.exprs.length === outputOf(plan.children[0]).length &&
  idsOf(outputOf(plan)).size === plan.exprs.length;

/** These find their input's columns wherever they are, and give them on in that order. */
const HANDING_ON = new Set(['filter', 'join', 'window']);

/** Under an `Expand`, Spark drops only the reordering that it planned with a scan. */
const isOfScan = (plan: Plan): boolean =>
  plan.kind === 'scan' || ((plan.kind === 'project' || plan.kind === 'filter') && isOfScan(plan.children[0]));

function withoutReorderings(plan: Plan, needsOrder: boolean): Plan {
  if (!needsOrder && onlyReorders(plan) && !plan.tag?.variable) return withoutReorderings(plan.children[0], false);
  const isNeededBelow = HANDING_ON.has(plan.kind) ? needsOrder : plan.kind !== 'project' && plan.kind !== 'aggregate';
  return mapChildren(plan, (own) =>
    withoutReorderings(own, isNeededBelow && !(plan.kind === 'expand' && isOfScan(own))),
  );
}

export const removeReorderings: Rule = {
  name: 'RemoveRedundantProjects',
  reason: message('plans.removeRedundantProjects'),
  apply: (root) => withoutReorderings(root, true),
};

/** Spark asks a cached table for just the projection's columns, or else for all that are used, by name. */
function readInOrder(plan: Plan): Plan | undefined {
  if (plan.kind !== 'project') return undefined;
  const [child] = plan.children;
  const scan = child.kind === 'filter' ? child.children[0] : child;
  if (scan.kind !== 'scan' || !scan.source.givesAnyOrder) return undefined;
  const isWhole = onlyReorders(plan);
  const produces = isWhole
    ? outputOf(plan)
    : scan.produces.toSorted((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  const ordinals = produces.map(({ id }) => scan.ordinals[scan.produces.findIndex((own) => own.id === id)]);
  if (`${ordinals}` === `${scan.ordinals}`) return undefined;
  const reordered = { ...scan, produces, ordinals, whole: scan.whole ?? scan.produces };
  const input = child === scan ? reordered : withChild(child, reordered);
  return isWhole ? { ...input, tag: plan.tag ?? input.tag } : withChild(plan, input);
}

export const orderCachedColumns: Rule = {
  name: 'InMemoryScans',
  reason: message('plans.orderCachedColumns'),
  apply: (root) => transformUp(root, readInOrder),
};
