import { message } from '../../engine/events/message.ts';
import { isNotNull, predicate, typedCall } from '../expressions/build.ts';
import { literal } from '../expressions/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { transformUp, withChild } from '../plan/traverse.ts';
import { INT } from '../types/data-type.ts';
import { filterBy, type Rule } from './rule.ts';

const UNNESTING = new Set(['explode', 'posexplode', 'inline']);

/** A row whose array or map is empty or NULL gives nothing, so it can be dropped early. */
function dropEmpty(plan: Plan): Plan | undefined {
  if (plan.kind !== 'generate' || plan.isOuter) return undefined;
  const [call] = plan.exprs;
  const [items] = call.args;
  if (call.kind !== 'function' || !UNNESTING.has(call.name) || items.kind !== 'attribute') return undefined;
  const hasItems = predicate('>', typedCall('size', INT, [items]), literal(0, INT));
  return withChild(plan, filterBy(plan.children[0], items.nullable ? [hasItems, isNotNull(items)] : [hasItems]));
}

export const inferGeneratorFilters: Rule = {
  name: 'InferFiltersFromGenerate',
  reason: message('plans.inferFiltersFromGenerate'),
  apply: (root) => transformUp(root, dropEmpty),
};
