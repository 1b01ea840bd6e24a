// Drops the columns and projections that nothing needs.
import { message } from '../../engine/events/message.ts';
import { isVolatile } from '../codegen/evaluate.ts';
import { attributeOf, stageOf, unaliased, type Attribute, type Expr, type Named } from '../expressions/expression.ts';
import { idsOf, referencesOf, substitute } from '../expressions/traverse.ts';
import { namedOf, outputOf, project, type Plan } from '../plan/plan.ts';
import { readsChosenColumns } from '../plan/source.ts';
import { mapChildren, transformUp, withChild } from '../plan/traverse.ts';
import { definitionsOf, type Rule } from './rule.ts';

/** A column that these do not need is dropped before them. */
const NARROWING = new Set([
  'join',
  'sort',
  'window',
  'repartition',
  'limit',
  'aggregate',
  'expand',
  'generate',
  'batchEval',
]);

const hasExactly = (plan: Plan, columns: readonly Attribute[]): boolean =>
  outputOf(plan).length === columns.length && outputOf(plan).every(({ id }, at) => id === columns[at].id);

function narrowed(plan: Plan, columns: Attribute[]): Plan {
  const pruned = prune(plan, idsOf(columns));
  return hasExactly(pruned, columns) ? pruned : project(pruned, columns);
}

/** The node without the columns that it makes in vain. */
function trimmed(plan: Plan, needed: Set<number>): Plan {
  const keep = (test: (expr: Named, at: number) => boolean): Plan =>
    namedOf(plan).every(test) ? plan : { ...plan, exprs: namedOf(plan).filter(test) };
  const isProduced = (_: unknown, at: number): boolean => needed.has(plan.produces[at % plan.produces.length].id);
  switch (plan.kind) {
    case 'project':
    case 'window':
      return keep(({ id }) => needed.has(id));
    case 'aggregate':
      return keep(({ id }, at) => at < plan.keyCount || needed.has(id));
    case 'scan': {
      if (!readsChosenColumns(plan.source) || plan.produces.every(isProduced)) return plan;
      const whole = plan.whole ?? plan.produces;
      return { ...plan, whole, produces: plan.produces.filter(isProduced), ordinals: plan.ordinals.filter(isProduced) };
    }
    case 'expand':
      if (plan.produces.every(isProduced) || !plan.produces.some(isProduced)) return plan;
      return { ...plan, produces: plan.produces.filter(isProduced), exprs: plan.exprs.filter(isProduced) };
    default:
      return plan;
  }
}

/** The result has at least the needed columns. */
function prune(given: Plan, needed: Set<number>): Plan {
  if (given.kind === 'recursion') return given;
  if (given.kind === 'union')
    return mapChildren(given, (child) =>
      narrowed(
        child,
        outputOf(child).filter((_, at) => needed.has(outputOf(given)[at].id)),
      ),
    );
  const plan = trimmed(given, needed);
  if (plan.kind === 'window' && plan.exprs.length === 0) return prune(plan.children[0], needed);
  const handsOn = plan.kind !== 'project' && plan.kind !== 'aggregate' && plan.kind !== 'expand';
  const used = new Set([...idsOf(referencesOf(plan.exprs)), ...(handsOn ? needed : [])]);
  const pruned = mapChildren(plan, (child) =>
    // A limit stays next to its sort, so that only the best rows are kept.
    NARROWING.has(plan.kind) && !(plan.kind === 'limit' && child.kind === 'sort')
      ? narrowed(
          child,
          outputOf(child).filter(({ id }) => used.has(id)),
        )
      : prune(child, used),
  );
  if (pruned.kind !== 'generate') return pruned;
  const dropped = outputOf(pruned.children[0]).flatMap(({ id }, at) => (needed.has(id) ? [] : at));
  return `${dropped}` === `${pruned.dropped ?? []}` ? pruned : { ...pruned, dropped };
}

export const pruneColumns: Rule = {
  name: 'ColumnPruning',
  reason: message('plans.columnPruning'),
  apply: (root) => prune(root, idsOf(outputOf(root))),
};

/** Merging must not make anything but a column or a constant be computed twice. */
export function collapse(upper: Plan, lower: Plan): Plan | undefined {
  const definitions = definitionsOf(lower);
  const uses = referencesOf(upper.exprs).filter(({ id }) => definitions.get(id)?.args.length);
  if (lower.exprs.some(isVolatile) || idsOf(uses).size < uses.length) return undefined;
  if (stageOf(lower.exprs) && upper.exprs.some(({ args }) => args.length > 0)) return undefined;
  const inline = (named: Named): Expr => {
    const [column, value] = [attributeOf(named), substitute(unaliased(named), definitions)];
    return value.kind === 'attribute' && value.id === column.id ? column : { ...column, kind: 'alias', args: [value] };
  };
  return { ...withChild(upper, lower.children[0]), exprs: namedOf(upper).map(inline), tag: upper.tag ?? lower.tag };
}

export const collapseProjects: Rule = {
  name: 'CollapseProject',
  reason: message('plans.collapseProject'),
  apply: (root) =>
    transformUp(root, (plan) => {
      if (plan.kind !== 'project') return undefined;
      const [child] = plan.children;
      const isNoop = plan.exprs.every(({ kind }) => kind === 'attribute') && hasExactly(child, outputOf(plan));
      if (isNoop) return { ...child, tag: child.tag?.variable ? child.tag : (plan.tag ?? child.tag) };
      return child.kind === 'project' ? collapse(plan, child) : undefined;
    }),
};
