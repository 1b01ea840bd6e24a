// Tells which operators give the same rows, and which are the same one in two revisions of a plan.
import { identityOf, keyOf } from '../expressions/traverse.ts';
import type { Plan } from '../plan/plan.ts';
import { planKey } from '../plan/traverse.ts';
import type { Physical } from './physical.ts';

function describe(operator: Physical, describePlan: (plan: Plan) => unknown): string {
  const { name, logical, step = '', exchange, broadcast, children } = operator;
  if (logical) return `${step} ${describePlan(logical)}`;
  const placeOf = (id: number): number => children[0].output.findIndex((column) => column.id === id);
  const by = (exchange ?? broadcast)?.keys.map((key) => keyOf(key, placeOf));
  const dealing = exchange && JSON.stringify([exchange.kind, exchange.partitions, exchange.directions]);
  return `${name} ${by} ${dealing}(${children.map((child) => describe(child, describePlan))})`;
}

const keys = new WeakMap<Physical, string>();

/** Equal for exchanges that would send the same rows to the same places, so that one can serve for all. */
export function exchangeKey(exchange: Physical): string {
  if (!keys.has(exchange)) keys.set(exchange, describe(exchange, planKey));
  return keys.get(exchange) as string;
}

/** A name for each operator, which it keeps when the query is planned again. A hidden one has its parent's. */
export function operatorNames(root: Physical): Map<Physical, string> {
  const [names, uses] = [new Map<Physical, string>(), new Map<string, number>()];
  const visit = (operator: Physical, above: string): void => {
    if (names.has(operator)) return;
    const common = `${operator.name} ${describe(operator, identityOf)}`;
    uses.set(common, (uses.get(common) ?? 0) + 1);
    const name = operator.isHidden ? above : `${common} ${uses.get(common)}`;
    names.set(operator, name);
    for (const child of operator.children) visit(child, name);
  };
  visit(root, '');
  return names;
}
