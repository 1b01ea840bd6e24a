// Drops the work whose result is known to have no rows, before a query runs and while it does.
import { message } from '../../engine/events/message.ts';
import { nullOf } from '../expressions/build.ts';
import { fieldsOf, type Attribute, type Expr, type Named } from '../expressions/expression.ts';
import { outputOf, project, scan, type Plan, type PlanOf } from '../plan/plan.ts';
import { nodesOf, transformUp } from '../plan/traverse.ts';
import { localSource } from '../planner/sources.ts';
import { collapse } from './pruning.ts';
import { keepsSide } from './pushdown.ts';
import { isLiteral, type Rule } from './rule.ts';

type Emptier = (plan: Plan) => Plan;

const NEEDING_ROWS = new Set(['project', 'filter', 'sort', 'limit', 'window', 'generate', 'expand', 'sample']);

const isEmpty = (plan: Plan): boolean => plan.kind === 'scan' && Boolean(plan.source.isEmpty);

function emptied(plan: Plan, standsFor?: Plan): Plan {
  const columns = outputOf(plan);
  return { ...scan({ ...localSource(fieldsOf(columns), []), isEmpty: true, standsFor }, columns), tag: plan.tag };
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

/** Gives the columns of `plan` from another input. */
function computedFrom(input: Plan, plan: Plan, valueOf: (column: Attribute, at: number) => Expr): Plan {
  const columns = outputOf(plan).map((column, at): Named => {
    const value = valueOf(column, at);
    return value.kind === 'attribute' && value.id === column.id ? column : { ...column, kind: 'alias', args: [value] };
  });
  return { ...project(input, columns), tag: plan.tag };
}

function joinOfEmpty(plan: PlanOf<'join'>, empty: Emptier): Plan | undefined {
  const left = plan.children.find((side, at) => !isEmpty(side) && keepsSide(plan.type, at));
  if (!left) return empty(plan);
  if (plan.type === 'existence') return undefined;
  return computedFrom(left, plan, ({ id, type }) => outputOf(left).find((own) => own.id === id) ?? nullOf(type));
}

function unionOfEmpty(plan: Plan, empty: Emptier): Plan {
  const children = plan.children.filter((child) => !isEmpty(child));
  if (children.length === 0) return empty(plan);
  const rest = children.length > 1 ? { ...plan, children } : children[0];
  return computedFrom(rest, plan, (_, at) => outputOf(rest)[at]);
}

function aboveEmpty(plan: Plan, empty: Emptier): Plan | undefined {
  // An observer must see its rows, even where the result needs none of them.
  if (!plan.children.some(isEmpty) || nodesOf(plan).some(({ kind }) => kind === 'observe')) return undefined;
  if (plan.kind === 'join') return joinOfEmpty(plan, empty);
  if (plan.kind === 'union') return unionOfEmpty(plan, empty);
  return NEEDING_ROWS.has(plan.kind) || (plan.kind === 'aggregate' && plan.keyCount > 0) ? empty(plan) : undefined;
}

export const propagateEmpty: Rule = {
  name: 'PropagateEmptyRelation',
  reason: message('plans.propagateEmptyRelation'),
  apply: (root) => transformUp(root, (plan) => aboveEmpty(plan, emptied)),
};

/** The rest of a running query, given the parts that have turned out to have no rows. */
export function withoutEmptyParts(root: Plan, gaveNothing: (part: Plan) => boolean): Plan {
  const empty: Emptier = (plan) => emptied(plan, plan);
  const originals = new Set(nodesOf(root));
  return transformUp(root, (plan) => {
    if (gaveNothing(plan) && !isEmpty(plan)) return empty(plan);
    const [child] = plan.children;
    const isPadded = plan.kind === 'project' && child.kind === 'project' && !originals.has(child);
    return isPadded ? collapse(plan, child) : aboveEmpty(plan, empty);
  });
}
