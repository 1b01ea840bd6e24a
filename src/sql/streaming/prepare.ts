// Rewrites that decide what a stream remembers, and so must come before its state is laid out.
import { isVolatile } from '../codegen/evaluate.ts';
import { allOf, conjunctsOf } from '../expressions/build.ts';
import type { Expr } from '../expressions/expression.ts';
import { idsOf, referencesOf } from '../expressions/traverse.ts';
import { filter, namedOf, type Plan } from '../plan/plan.ts';
import { transformUp, withChild } from '../plan/traverse.ts';
import { isStreaming } from './marks.ts';

function filtered(plan: Plan, conditions: Expr[]): Plan {
  const condition = allOf(conditions);
  return condition ? filter(plan, condition) : plan;
}

/** As in Spark, rows that a filter on other columns removes do not move the watermark. */
function sinkFilter({ exprs, children: [child] }: Plan): Plan | undefined {
  const conditions = conjunctsOf(exprs[0]);
  if (conditions.some(isVolatile)) return undefined;
  if (child.kind === 'join' && /^(inner|cross)$/.test(child.type) && child.children.every(isStreaming))
    return { ...child, type: 'inner', exprs: [allOf([...child.exprs, ...conditions])!] };
  if (child.kind !== 'project' || !child.watermark) return undefined;
  const { id } = namedOf(child)[child.watermark.at];
  const onTime = conditions.filter((condition) => idsOf(referencesOf([condition])).has(id));
  const others = conditions.filter((condition) => !onTime.includes(condition));
  return filtered(withChild(child, filtered(child.children[0], others)), onTime);
}

/** A stream's sessions are merged in its state, so each row keeps the session that it would have alone. */
function unmergeSessions(plan: Plan): Plan {
  let [rows] = plan.children;
  while (rows.kind === 'window') [rows] = rows.children;
  const exprs = plan.exprs.with(-1, { ...plan.exprs.at(-1)!, args: [plan.exprs.at(-2)!] });
  return { ...withChild(plan, rows), exprs };
}

export const prepare = (root: Plan): Plan =>
  transformUp(root, (plan) => {
    if (plan.kind === 'filter') return sinkFilter(plan);
    return plan.kind === 'project' && plan.mergesSessions && isStreaming(plan) ? unmergeSessions(plan) : undefined;
  });
