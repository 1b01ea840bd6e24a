// Adds to a physical plan the operators and marks that Spark prints around it.
import { operatorText } from '../../engine/events/plan-tree.ts';
import type { StorageFlags } from '../../engine/storage/storage-level.ts';
import { isCall } from '../expressions/build.ts';
import { listText, subqueryText } from '../expressions/expression-text.ts';
import type { Expr } from '../expressions/expression.ts';
import { contains, identityOf, subqueryNumber } from '../expressions/traverse.ts';
import { planTree } from '../plan/plan-text.ts';
import { outputOf, type Plan } from '../plan/plan.ts';
import { pruningName, type Pruning } from '../planner/dynamic-pruning.ts';
import { optimized, type Engine, type Outcome } from '../planner/execution.ts';
import { isExchange, operatorsOf, type Physical } from '../planner/physical.ts';
import { Planner } from '../planner/planner.ts';
import type { QueryStage } from '../planner/query-stages.ts';
import { above, reuseOf, shownPlan, type Shown } from '../planner/shown-plan.ts';

export interface Printed extends Shown {
  children: Printed[];
  /** Plans of their own that it uses: a cached query, or subqueries. */
  inner?: Printed[];
  /** Titles for its children, where those are versions of one plan. */
  titles?: string[];
  stage?: QueryStage;
  /** The operators that Spark compiles into one loop share this. */
  loop?: { number: number };
}

const COMPILED =
  /^(Project|Filter|HashAggregate|Sort|\w+Join\b.*|Range|Scan (ExistingRDD|OneRowRelation|(JDBC|Kafka)Relation[^]*)|ColumnarToRow|Expand|Generate|Sample|(Local|Global)Limit)$/;

/** Spark generates no code for these, nor for a projection or filter that has one. */
const isInterpreted = (expr: Expr): boolean => expr.kind === 'lambda' || isCall(expr, 'from_json');

const isCompiled = ({ name, operator }: Printed): boolean =>
  COMPILED.test(name) &&
  !(/^(Project|Filter)$/.test(name) && operator.logical?.exprs.some((expr) => contains(expr, isInterpreted)));

const isColumnar = (node: Printed): boolean =>
  node.name === 'Union' ? node.children.every(isColumnar) : Boolean(node.isColumnar);

const withRowReaders = (node: Printed): Printed =>
  isColumnar(node) ? above(node, 'ColumnarToRow') : { ...node, children: node.children.map(withRowReaders) };

/** Spark numbers loops stage by stage, and within one from the leaves up. A shuffled join's sides have their own. */
function withLoops(root: Printed): Printed {
  const loops: [stage: number, loop: { number: number }][] = [];
  const visit = (node: Printed, stage: number, outer?: Printed['loop']): Printed => {
    const loop = node.standsFor ? outer : isCompiled(node) ? (outer ?? { number: 0 }) : undefined;
    const inner = node.operator.splittable ? undefined : loop;
    const children = node.children.map((child) => visit(child, node.stage?.number ?? stage, inner));
    if (loop && !outer) loops.push([stage, loop]);
    return { ...node, children, loop };
  };
  const marked = visit(root, Number.MAX_SAFE_INTEGER);
  loops.sort(([a], [b]) => a - b).forEach(([, loop], at) => (loop.number = at + 1));
  return marked;
}

function levelText({ useDisk, useMemory, useOffHeap, deserialized, replication }: StorageFlags): string {
  const places = [useDisk && 'disk', useMemory && 'memory', useOffHeap && 'offheap', deserialized && 'deserialized'];
  return `StorageLevel(${[...places.filter(Boolean), `${replication} replicas`].join(', ')})`;
}

/** The numbers of the subqueries that an operator uses, with their plans where they have not run. */
function subqueriesOf({ logical, step, filters = [] }: Physical): Map<number, Plan | undefined> {
  const found = new Map<number, Plan | undefined>();
  const visit = (expr: Expr): void => {
    const number = subqueryNumber(expr);
    if (number !== undefined) found.set(number, expr.kind === 'subquery' ? expr.plan : undefined);
    expr.args.forEach(visit);
  };
  [...(logical && !step ? logical.exprs : []), ...filters].forEach(visit);
  return found;
}

const planned = (plan: Plan, engine: Engine): Physical => new Planner(engine.conf).plan(optimized(plan, engine), false);

const withVersions = (final: Printed, initial: Printed): Printed => ({
  ...above(initial, 'AdaptiveSparkPlan', 'isFinalPlan=true'),
  children: [final, initial],
  titles: ['Final Plan', 'Initial Plan'],
});

function relationOf({ plan, level, outcome }: NonNullable<Printed['cached']>, engine: Engine): Printed {
  const [query, output] = [printedPlan(planned(plan, engine), engine, outcome), outputOf(plan)];
  const relation = above(query, 'InMemoryRelation', `${listText(output)}, ${levelText(level)}`);
  return { ...relation, output, children: [], inner: [query] };
}

/** Once the plan `isFixed`, the pruning is known to share the join's broadcast. */
function pruningPlan(pruning: Pruning, engine: Engine, isFixed: boolean): Printed {
  const { place, table, exchange } = pruning;
  const [name, keys] = [`${pruningName(pruning)}, [${place}]`, listText(exchange.broadcast?.keys ?? [])];
  if (!isFixed) {
    const detail = `${name}, true, ${operatorText(planTree(table)[0])}, ${keys}`;
    return above(printedPlan(exchange.children[0], engine, undefined, true), 'SubqueryAdaptiveBroadcast', detail);
  }
  const reused = reuseOf(exchange);
  const final = above(above(reused, 'BroadcastQueryStage', '0'), 'ResultQueryStage', '1');
  const isAdaptive = engine.conf.flag('adaptive.enabled');
  const plan = isAdaptive ? withVersions(final, shownPlan(exchange, { reuses: false })) : reused;
  return above(plan, 'SubqueryBroadcast', `${name}, ${keys}, [id=#${identityOf(table)}]`);
}

/** With `seen`, a subquery that has been printed is only named again. */
function withInnerPlans(node: Printed, engine: Engine, outcome?: Outcome, seen?: Set<number>): Printed {
  const { cached, operator } = node;
  let { detail } = node;
  const inner = Array.from(node.name === operator.name ? subqueriesOf(operator) : [], ([number, given]): Printed => {
    const text = subqueryText(number);
    if (seen?.has(number)) {
      detail = detail.replaceAll(text, `ReusedSubquery ${text}`);
      return { ...above(node, 'ReusedSubquery', text), children: [] };
    }
    seen?.add(number);
    const [plan = given, run] = [...(outcome?.subqueries ?? [])].find(([own]) => identityOf(own) === number) ?? [];
    const query = printedPlan(planned(plan as Plan, engine), engine, run?.outcome, true);
    return above(query, 'Subquery', text.replace('Subquery ', ''));
  });
  inner.push(...(node.prunings ?? []).map((pruning) => pruningPlan(pruning, engine, Boolean(seen))));
  if (cached) inner.push(relationOf(cached, engine));
  return {
    ...node,
    detail,
    inner,
    children: node.children.map((child) => withInnerPlans(child, engine, outcome, seen)),
  };
}

/** Each cached table is a stage too, and those come first. */
function finalPlan({ final, stages, noteOn }: Outcome): Printed {
  const tables = operatorsOf(final).filter(({ cached }) => cached);
  const staged = (own: Shown): Printed => {
    if (own.cached) return above(own, 'TableCacheQueryStage', `${tables.indexOf(own.operator)}`);
    const stage = stages.of(own.operator);
    const name = own.operator.broadcast ? 'BroadcastQueryStage' : 'ShuffleQueryStage';
    return { ...above(own, name, `${tables.length + stage.number}`), stage };
  };
  const plan = withLoops(withRowReaders(shownPlan(final, { reuses: true, noteOn, staged })));
  return above(plan, 'ResultQueryStage', `${tables.length + stages.count}`);
}

function mayAdapt(operator: Physical, engine: Engine): boolean {
  const { cached, isHidden, isReliedOn } = operator;
  if (cached && operatorsOf(planned(cached.plan, engine)).some((own) => mayAdapt(own, engine))) return true;
  return (!isHidden && (isExchange(operator) || Boolean(isReliedOn))) || subqueriesOf(operator).size > 0;
}

/** With an `outcome`, the plan as it ran comes before the one that it began with. A subquery adapts as its query does. */
export function printedPlan(physical: Physical, engine: Engine, outcome?: Outcome, isSubquery = false): Printed {
  const root = outcome?.initial ?? physical;
  const isAdaptive =
    (outcome ?? engine.conf.flag('adaptive.enabled')) &&
    (isSubquery || operatorsOf(root).some((own) => mayAdapt(own, engine)));
  const shown = shownPlan(root, { reuses: !isAdaptive });
  if (!isAdaptive) return withInnerPlans(withLoops(withRowReaders(shown)), engine, outcome, new Set());
  const initial = withInnerPlans(shown, engine, outcome);
  if (!outcome) return above(initial, 'AdaptiveSparkPlan', 'isFinalPlan=false');
  return withVersions(withInnerPlans(finalPlan(outcome), engine, outcome, new Set()), initial);
}
