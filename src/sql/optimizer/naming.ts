// Lets aggregates and windows give their results the user's names, which saves projections.
import { message } from '../../engine/events/message.ts';
import { attributeOf, unaliased, type Alias, type Expr } from '../expressions/expression.ts';
import { readsOnly, substitute } from '../expressions/traverse.ts';
import { namedOf, outputOf, type Plan } from '../plan/plan.ts';
import { transformUp, withChild } from '../plan/traverse.ts';
import type { Rule } from './rule.ts';

/** An aggregate names its own results, so a filter of those comes after the projection that only renames them. */
function filterAfterNaming(plan: Plan): Plan | undefined {
  const [test] = plan.children;
  if (plan.kind !== 'project' || test.kind !== 'filter' || test.children[0].kind !== 'aggregate') return undefined;
  const sources = plan.exprs.map(unaliased);
  if (!sources.every((source) => source.kind === 'attribute') || !readsOnly(test.exprs[0], sources)) return undefined;
  const names = new Map(sources.map(({ id }, at) => [id, outputOf(plan)[at]]));
  const named = { ...withChild(plan, test.children[0]), tag: undefined };
  const tag = test.tag ? { ...test.tag, variable: plan.tag?.variable ?? test.tag.variable } : plan.tag;
  return { ...withChild(test, named), exprs: [substitute(test.exprs[0], names)], tag };
}

export const nameAggregates: Rule = {
  name: 'NameAggregateResults',
  reason: message('plans.nameAggregateResults'),
  apply: (root) => transformUp(root, filterAfterNaming),
};

const windowsUnder = ({ children: [child] }: Plan): Plan[] =>
  child.kind === 'window' ? [child, ...windowsUnder(child)] : [];

function nameWindowResults(plan: Plan): Plan | undefined {
  const windows = plan.kind === 'project' ? windowsUnder(plan) : [];
  const names = new Map<number, Alias>();
  for (const { id } of windows.flatMap(namedOf)) {
    const name = namedOf(plan).find(({ args: [source] }) => source?.kind === 'attribute' && source.id === id);
    if (name) names.set(id, name as Alias);
  }
  if (names.size === 0) return undefined;
  const columns = new Map(Array.from(names, ([id, name]) => [id, attributeOf(name)]));
  const renamed = (node: Plan, change: (own: Alias) => Expr): Expr[] =>
    namedOf(node).map((own) => substitute(change(own as Alias), columns));
  const below = windows.reduceRight(
    (child, window) => ({
      ...withChild(window, child),
      exprs: renamed(window, (own) => ({ ...(names.get(own.id) ?? own), args: own.args })),
    }),
    windows[windows.length - 1].children[0],
  );
  const given = new Set(names.values());
  return { ...withChild(plan, below), exprs: renamed(plan, (own) => (given.has(own) ? attributeOf(own) : own)) };
}

export const nameWindows: Rule = {
  name: 'NameWindowResults',
  reason: message('plans.nameWindowResults'),
  apply: (root) => transformUp(root, nameWindowResults),
};
