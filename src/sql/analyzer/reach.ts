// A filter or a sort may use columns that an earlier step dropped, and aggregates that it did not compute.
// They are carried up to it, and dropped again afterwards.
import { isVolatile } from '../codegen/evaluate.ts';
import { attributeOf, unaliased, type Attribute, type Expr } from '../expressions/expression.ts';
import { contains, distinctColumns, idsOf, referencesOf, sameExpr } from '../expressions/traverse.ts';
import { namedOf, outputOf, project, type Plan, type PlanOf } from '../plan/plan.ts';
import { withChild } from '../plan/traverse.ts';
import { firstOf } from './distinct.ts';
import type { Environment } from './environment.ts';
import { Groups, hasAggregate, isGroupingCall } from './grouping.ts';
import { unresolvedColumn } from './names.ts';
import { Resolver } from './resolver.ts';

const PASSING = new Set('project filter sort window generate limit hint repartition sample observe'.split(' '));

const keepsFirstRows = (plan: Plan): boolean => plan.kind === 'aggregate' && Boolean(plan.keepsFirstRows);
const passes = (plan: Plan): boolean => PASSING.has(plan.kind) || keepsFirstRows(plan);

const isGrouped = (plan: Plan): plan is PlanOf<'aggregate'> =>
  plan.kind === 'aggregate' && plan.groupedBy !== undefined;

/** The plan and those under it, as far as columns can be carried up. */
function chainOf(plan: Plan): Plan[] {
  const chain = [plan];
  for (let node = plan; passes(node);) chain.push((node = node.children[0]));
  return chain;
}

/** The keys that joins by name have hidden. */
export function hiddenColumns(plan: Plan): Attribute[] {
  if (plan.kind === 'project') return plan.hidden ? [...plan.hidden, ...hiddenColumns(plan.children[0])] : [];
  return plan.kind === 'join' || PASSING.has(plan.kind) ? plan.children.flatMap(hiddenColumns) : [];
}

/** Makes a plan give the columns that some expressions use, where those are somewhere under it. */
export function exposing(plan: Plan, exprs: readonly Expr[]): Plan {
  const present = idsOf(outputOf(plan));
  const missing = distinctColumns(referencesOf(exprs)).filter(({ id }) => !present.has(id));
  if (missing.length === 0 || !(passes(plan) || plan.kind === 'join')) return plan;
  const children = plan.children.map((child) => exposing(child, missing));
  const found = idsOf(children.flatMap(outputOf));
  const reached = missing.filter(({ id }) => found.has(id));
  const added = plan.kind === 'project' ? reached : keepsFirstRows(plan) ? reached.map(firstOf) : [];
  return { ...plan, children, exprs: [...plan.exprs, ...added] };
}

/** A resolver that sees the plan's own columns first, and then those under it. */
export function reachingResolver(plan: Plan, environment: Environment): Resolver {
  const chain = chainOf(plan);
  const last = chain[chain.length - 1];
  const aggregateInput = isGrouped(last)
    ? outputOf(last.hasSets ? last.children[0].children[0] : last.children[0])
    : undefined;
  const layers = [
    ...chain.filter((node) => node === plan || !isGrouped(node)).map(outputOf),
    aggregateInput ?? hiddenColumns(last),
  ];
  return new Resolver(environment, { inputs: [plan], layers, aggregateInput });
}

/** The column in which the plan has already computed an expression, or else the expression. */
function selectedAs(expr: Expr, plan: Plan): Expr {
  const item = plan.kind === 'project' && namedOf(plan).find((own) => sameExpr(unaliased(own), expr));
  return item && !isVolatile(expr) ? attributeOf(item) : expr;
}

/** Puts a node over `input` with expressions from `reachingResolver`. The result has the columns that `input` has. */
export function buildReaching(
  input: Plan,
  given: Expr[],
  environment: Environment,
  build: (child: Plan, exprs: Expr[]) => Plan,
): Plan {
  const chain = chainOf(input);
  const last = chain[chain.length - 1];
  const own = idsOf([...outputOf(input), ...(environment.outer ?? [])]);
  const isOwn = (expr: Expr): boolean =>
    !hasAggregate(expr) && !contains(expr, isGroupingCall) && referencesOf([expr]).every(({ id }) => own.has(id));
  let [child, exprs] = [input, given];
  if (isGrouped(last) && !given.every(isOwn)) {
    const groups = new Groups(last);
    const columns = idsOf(outputOf(last.children[0]));
    const stray = referencesOf(given.filter((expr) => expr.kind === 'attribute' && !isOwn(expr))).find(({ id }) =>
      columns.has(id),
    );
    if (stray && !last.groupedBy?.some((key) => sameExpr(key, stray)))
      throw unresolvedColumn([stray.name], outputOf(input));
    exprs = given.map((expr) => (isOwn(expr) ? expr : selectedAs(groups.rewrite(expr), input)));
    child = chain.slice(0, -1).reduceRight((below, node) => withChild(node, below), groups.plan);
  }

  child = exposing(child, exprs);
  const reached = idsOf([...outputOf(child), ...(environment.outer ?? [])]);
  const lost = referencesOf(exprs).find(({ id }) => !reached.has(id));
  if (lost) throw unresolvedColumn([lost.name], outputOf(input));
  const result = build(child, exprs);
  return outputOf(result).length === outputOf(input).length ? result : project(result, outputOf(input));
}
