// Adds to a physical plan the operators and marks that Spark prints around it.
import type { StorageFlags } from '../../engine/storage/storage-level.ts';
import { listText } from '../expressions/expression-text.ts';
import { subqueriesIn } from '../expressions/traverse.ts';
import { outputOf, type Plan } from '../plan/plan.ts';
import { optimized, type Engine, type Outcome } from '../planner/execution.ts';
import { isExchange, operatorsOf, type Physical } from '../planner/physical.ts';
import { Planner } from '../planner/planner.ts';
import type { QueryStage } from '../planner/query-stages.ts';
import { above, shownPlan, type Shown } from '../planner/shown-plan.ts';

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
  /^(Project|Filter|HashAggregate|Sort|\w+Join\b.*|Range|Scan (ExistingRDD|(JDBC|Kafka)Relation[^]*)|ColumnarToRow|Expand|Generate|Sample|(Local|Global)Limit)$/;

function withRowReaders(node: Printed): Printed {
  const own = { ...node, children: node.children.map(withRowReaders) };
  return own.isColumnar ? above(own, 'ColumnarToRow') : own;
}

/** Spark numbers loops stage by stage, and within one from the leaves up. A shuffled join's sides have their own. */
function withLoops(root: Printed): Printed {
  const loops: [stage: number, loop: { number: number }][] = [];
  const visit = (node: Printed, stage: number, outer?: Printed['loop']): Printed => {
    const loop = node.standsFor ? outer : COMPILED.test(node.name) ? (outer ?? { number: 0 }) : undefined;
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

const subqueriesOf = ({ logical, step }: Physical): Plan[] =>
  logical && !step ? logical.exprs.flatMap(subqueriesIn).map(({ plan }) => plan) : [];

const planned = (plan: Plan, engine: Engine): Physical => new Planner(engine.conf).plan(optimized(plan, engine), false);

function withInnerPlans(node: Printed, engine: Engine): Printed {
  const printed = (plan: Plan): Printed => printedPlan(planned(plan, engine), engine);
  const { cached, operator } = node;
  const inner = (node.name === operator.name ? subqueriesOf(operator) : []).map((plan): Printed =>
    above(printed(plan), 'Subquery', 'subquery'),
  );
  if (cached) {
    const [query, output] = [printed(cached.plan), outputOf(cached.plan)];
    const relation = above(query, 'InMemoryRelation', `${listText(output)}, ${levelText(cached.level)}`);
    inner.push({ ...relation, output, children: [], inner: [query] });
  }
  return { ...node, inner, children: node.children.map((child) => withInnerPlans(child, engine)) };
}

function finalPlan({ final, stages, noteOn }: Outcome): Printed {
  const staged = (exchange: Shown): Printed => {
    const stage = stages.of(exchange.operator);
    const name = exchange.operator.broadcast ? 'BroadcastQueryStage' : 'ShuffleQueryStage';
    return { ...above(exchange, name, `${stage.number}`), stage };
  };
  const plan = withLoops(withRowReaders(shownPlan(final, { reuses: true, noteOn, staged })));
  return above(plan, 'ResultQueryStage', `${stages.count}`);
}

function mayAdapt(operator: Physical, engine: Engine): boolean {
  const { cached, isHidden, isReliedOn } = operator;
  if (cached && operatorsOf(planned(cached.plan, engine)).some((own) => mayAdapt(own, engine))) return true;
  return (!isHidden && (isExchange(operator) || Boolean(isReliedOn))) || subqueriesOf(operator).length > 0;
}

/** With an `outcome`, the plan as it ran comes before the one that it began with. */
export function printedPlan(physical: Physical, engine: Engine, outcome?: Outcome): Printed {
  const root = outcome?.initial ?? physical;
  const isAdaptive =
    (outcome ?? engine.conf.flag('adaptive.enabled')) && operatorsOf(root).some((own) => mayAdapt(own, engine));
  const initial = shownPlan(root, { reuses: !isAdaptive });
  if (!isAdaptive) return withInnerPlans(withLoops(withRowReaders(initial)), engine);
  const wrapper: Printed = above(initial, 'AdaptiveSparkPlan', `isFinalPlan=${outcome !== undefined}`);
  const both = outcome && { children: [finalPlan(outcome), initial], titles: ['Final Plan', 'Initial Plan'] };
  return withInnerPlans({ ...wrapper, ...both }, engine);
}
