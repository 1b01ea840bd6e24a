import { newId, type Attribute, type Expr } from '../expressions/expression.ts';
import {
  distinctColumns,
  identityOf,
  idsOf,
  keyOf,
  mapArgs,
  mapSame,
  referencesOf,
  rewriteUp,
  subqueriesIn,
} from '../expressions/traverse.ts';
import { outputOf, type Plan } from './plan.ts';
import type { Source } from './source.ts';

export function mapChildren(plan: Plan, change: (child: Plan, index: number) => Plan): Plan {
  const children = mapSame(plan.children, change);
  return children === plan.children ? plan : { ...plan, children };
}

export function mapExprs(plan: Plan, change: (expr: Expr) => Expr): Plan {
  const exprs = mapSame(plan.exprs, change);
  return exprs === plan.exprs ? plan : { ...plan, exprs };
}

export const withChild = (plan: Plan, child: Plan): Plan => ({ ...plan, children: [child] });

/** A rewrite gives nothing to leave a node as it is. An unchanged tree stays the same object. */
export type Rewrite = (plan: Plan) => Plan | undefined;

export function transformUp(plan: Plan, rewrite: Rewrite): Plan {
  const rebuilt = mapChildren(plan, (child) => transformUp(child, rewrite));
  return rewrite(rebuilt) ?? rebuilt;
}

export function transformDown(plan: Plan, rewrite: Rewrite): Plan {
  return mapChildren(rewrite(plan) ?? plan, (child) => transformDown(child, rewrite));
}

export const mapSubqueries = (plan: Plan, change: (inner: Plan) => Plan): Plan =>
  mapExprs(plan, (expr) =>
    rewriteUp(expr, (node) => {
      const inner = node.kind === 'subquery' && change(node.plan);
      return inner && inner !== node.plan ? { ...node, plan: inner } : node;
    }),
  );

/** Every node, the shallowest first. */
export function nodesOf(plan: Plan): Plan[] {
  const nodes = [plan];
  for (const node of nodes) nodes.push(...node.children);
  return nodes;
}

/** Every node, with those of its subqueries. */
export function deepNodesOf(plan: Plan): Plan[] {
  const nodes = new Set([plan]);
  for (const { children, exprs } of nodes)
    for (const next of [...children, ...exprs.flatMap(subqueriesIn).map((each) => each.plan)]) nodes.add(next);
  return [...nodes];
}

export const sourcesOf = (plan: Plan): Source[] =>
  deepNodesOf(plan).flatMap((node) => (node.kind === 'scan' ? node.source : []));

/** The columns of an enclosing query that a subquery's plan uses. */
export function outerColumns(plan: Plan): Attribute[] {
  return distinctColumns(
    nodesOf(plan).flatMap((node) => {
      const own = idsOf([...node.children.flatMap(outputOf), ...node.produces]);
      return referencesOf(node.exprs).filter(({ id }) => !own.has(id));
    }),
  );
}

/** A copy whose columns have new ids, all or those in `only`, so that it can stand beside the original in one query. */
export function renew(root: Plan, only?: ReadonlySet<number>): Plan {
  const ids = new Map<number, number>();
  const fresh = <Column extends { id: number }>(column: Column): Column => {
    if (only && !only.has(column.id)) return column;
    if (!ids.has(column.id)) ids.set(column.id, newId());
    return { ...column, id: ids.get(column.id) };
  };
  const renewExpr = (expr: Expr): Expr => {
    const copy = mapArgs(expr, renewExpr);
    if (copy.kind === 'alias' || (copy.kind === 'attribute' && ids.has(copy.id))) return fresh(copy);
    return copy.kind === 'subquery' ? { ...copy, plan: renewPlan(copy.plan) } : copy;
  };
  const renewPlan = (plan: Plan): Plan =>
    transformUp(plan, (node) => ({
      ...node,
      produces: node.produces.map(fresh),
      exprs: node.exprs.map(renewExpr),
      ...(node.kind === 'project' && { hidden: node.hidden?.map(fresh) }),
      ...(node.kind === 'aggregate' && { groupedBy: node.groupedBy?.map(renewExpr) }),
    }));
  return renewPlan(root);
}

const INCIDENTAL = new Set([
  'children',
  'exprs',
  'produces',
  'tag',
  'hidden',
  'groupedBy',
  'source',
  'previous',
  'whole',
]);

const keys = new WeakMap<Plan, string>();

/** Text that is equal for plans that give the same rows, whatever their columns' ids. */
export function planKey(root: Plan): string {
  if (!keys.has(root)) keys.set(root, computeKey(root));
  return keys.get(root) as string;
}

function computeKey(root: Plan): string {
  const numbers = new Map<number, number>();
  const numberOf = (id: number): unknown => numbers.get(id) ?? numbers.set(id, numbers.size).get(id);
  const visit = (plan: Plan): string => {
    if (plan.kind === 'alias') return visit(plan.children[0]);
    const source = plan.kind === 'scan' ? (plan.source.key ?? identityOf(plan.source)) : '';
    const parts = JSON.stringify(Object.entries(plan).filter(([key]) => !INCIDENTAL.has(key)));
    const children = plan.children.map(visit);
    return `${parts}${source}(${children})${[...plan.produces, ...plan.exprs].map((expr) => keyOf(expr, numberOf))}`;
  };
  return visit(root);
}
