// Lets aggregates and windows give their results the user's names, which saves projections.
import { message } from '../../engine/events/message.ts';
import { conjunctsOf, isCall } from '../expressions/build.ts';
import { attributeOf, unaliased, type Alias, type Expr } from '../expressions/expression.ts';
import { distinctColumns, readsOnly, referencesOf, replaceIn, sameExpr, substitute } from '../expressions/traverse.ts';
import { namedOf, outputOf, project, type Plan } from '../plan/plan.ts';
import { transformUp, withChild } from '../plan/traverse.ts';
import type { Rule } from './rule.ts';

const SAFE_ON_DOUBLES = ['+', '-', '*', 'round'];

const cannotFail = (expr: Expr): boolean =>
  expr.kind === 'attribute' ||
  expr.kind === 'literal' ||
  (expr.type.kind === 'double' && SAFE_ON_DOUBLES.some((name) => isCall(expr, name)) && expr.args.every(cannotFail));

/**
 * An aggregate names its own results, so a filter of those comes after the projection. A result that could fail for a
 * group that the filter drops stays above, unless the filter begins by computing it.
 */
function filterAfterNaming(plan: Plan): Plan | undefined {
  const [test] = plan.children;
  if (plan.kind !== 'project' || test.kind !== 'filter' || test.children[0].kind !== 'aggregate') return undefined;
  const [sources, columns, [first]] = [plan.exprs.map(unaliased), outputOf(plan), conjunctsOf(test.exprs[0])];
  const isAtHand = (source: Expr): boolean =>
    (source.kind !== 'literal' && cannotFail(source)) ||
    (isCall(first, 'isnotnull') && sameExpr(source, first.args[0]));
  if (!sources.every(isAtHand)) return undefined;
  const condition = replaceIn(test.exprs[0], (node) => columns[sources.findIndex((own) => sameExpr(own, node))]);
  const others = distinctColumns(referencesOf([condition])).filter((column) => !readsOnly(column, columns));
  if (others.length > 0 && plan.exprs.every(({ kind }) => kind === 'attribute')) return undefined;
  const filtered = { ...withChild(test, project(test.children[0], [...namedOf(plan), ...others])), exprs: [condition] };
  if (others.length > 0) return { ...withChild(plan, filtered), exprs: columns };
  return { ...filtered, tag: test.tag ? { ...test.tag, variable: plan.tag?.variable ?? test.tag.variable } : plan.tag };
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
