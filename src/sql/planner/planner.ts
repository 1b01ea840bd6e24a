// From a logical plan to physical operators.
import { coalesceLayout } from '../../engine/lineage/coalesce.ts';
import { unionLayout } from '../../engine/lineage/layouts.ts';
import { listText, textOf } from '../expressions/expression-text.ts';
import type { FunctionCall } from '../expressions/expression.ts';
import { generateRows } from '../operators/generate.ts';
import { concatenateRows, expandRows, sampleRows } from '../operators/narrow.ts';
import { expandText, sampleText } from '../plan/plan-text.ts';
import { groupingUnder, outputOf, type Plan, type PlanOf } from '../plan/plan.ts';
import type { RuntimeConfig } from '../settings.ts';
import { planAggregate } from './aggregates.ts';
import { blockedByUdf, planBatchEval, planMapBatches } from './batch-functions.ts';
import { carriedOver, exchange, inRanges, SINGLE, sorted, withUsefulBuckets } from './exchanges.ts';
import { planJoin } from './joins.ts';
import { planLastLimit, planLimit } from './limits.ts';
import { planObserve } from './observer.ts';
import { narrow, type Origin, type Physical } from './physical.ts';
import { planRecursion } from './recursion.ts';
import { planFilter, planProject, planPrunedScan, planScan } from './row-operators.ts';
import type { Measures } from './sizes.ts';
import { planWindow } from './windows.ts';

function planCoalesce(partitions: number, child: Physical): Physical {
  return {
    name: 'Coalesce',
    detail: `${partitions}`,
    output: child.output,
    children: [child],
    placement: partitions === 1 ? SINGLE : undefined,
    separatesChildren: true,
    define: (stagehand, [parent]) =>
      stagehand.define(concatenateRows(), [parent], {
        layout: () =>
          parent.numPartitions === 0
            ? { partitions: 1, mappings: [{ kind: 'groups', groups: [[]] }] }
            : coalesceLayout(stagehand.application.locatedPartitions(parent), partitions),
      }),
  };
}

function planRepartition(plan: PlanOf<'repartition'>, child: Physical, fallback: number): Physical {
  const { how, partitions = fallback, exprs: keys, directions } = plan;
  if (how === 'coalesce') return planCoalesce(partitions, child);
  const kind = partitions === 1 ? 'single' : keys.length === 0 ? 'roundRobin' : how === 'range' ? 'range' : 'hash';
  const origin: Origin = plan.isRebalance
    ? `REBALANCE_PARTITIONS_BY_${keys.length > 0 ? 'COL' : 'NONE'}`
    : `REPARTITION_BY_${plan.partitions === undefined ? 'COL' : 'NUM'}`;
  return exchange(child, kind === 'single' ? { kind, partitions } : { kind, partitions, keys, directions }, origin);
}

/** `measures` has the sizes that a running query has found so far. */
export class Planner {
  private readonly partitions: number;

  constructor(
    private readonly conf: RuntimeConfig,
    private readonly measures: Measures = new Map(),
  ) {
    this.partitions = conf.quantity('shuffle.partitions');
  }

  plan(root: Plan, isForDriver: boolean): Physical {
    return withUsefulBuckets((isForDriver && planLastLimit(root, this.planInput)) || this.planInput(root));
  }

  private readonly planInput = (plan: Plan): Physical => {
    const physical = this.operatorFor(plan);
    return {
      ...physical,
      logical: plan,
      step: undefined,
      tag: (!groupingUnder(plan) && plan.tag) || (physical.tag ?? plan.tag),
    };
  };

  private operatorFor(plan: Plan): Physical {
    const { exprs } = plan;
    const [output, first, grouping] = [outputOf(plan), plan.children[0], groupingUnder(plan)];
    if (plan.kind === 'scan') return planScan(plan);
    if (plan.kind === 'filter' && first.kind === 'scan') return planScan(first, exprs[0]);
    const filtered = plan.kind === 'project' && first.kind === 'filter' && !grouping && first.children[0];
    if (filtered && filtered.kind === 'scan' && filtered.source.filtersUnreadColumns)
      return planPrunedScan(plan, filtered, first.exprs[0]);
    if (plan.kind === 'filter' && first.kind === 'window') {
      const window = planWindow(first, this.planInput(first.children[0]), this.partitions, exprs[0]);
      return planFilter(exprs[0], { ...window, logical: first, tag: first.tag });
    }
    if (plan.kind === 'limit') return planLimit(plan, this.planInput);
    if (plan.kind === 'recursion') return planRecursion(plan);
    if (grouping) {
      const tag = grouping.tag && { ...grouping.tag, variable: plan.tag?.variable ?? grouping.tag.variable };
      return { ...planAggregate(grouping, this.planInput(grouping.children[0]), this.partitions, plan), tag };
    }
    const children = plan.children.map(this.planInput);
    const [child] = children;
    const input = child.output;
    switch (plan.kind) {
      case 'project':
        // Where it is what is left of a join, its input may be in a shuffle already.
        return planProject(plan, this.measures.get(first)?.shuffle ?? child);
      case 'filter':
        return { ...planFilter(exprs[0], child), concern: blockedByUdf(plan) };
      case 'aggregate':
        return planAggregate(plan, child, this.partitions);
      case 'join':
        return planJoin(plan, children, this.conf, this.measures);
      case 'expand':
        return narrow('Expand', expandText(plan), child, expandRows(exprs, input, plan.isUnordered), {
          output,
          placement: undefined,
          sortedBy: undefined,
        });
      case 'generate': {
        const kept = output.slice(0, -plan.produces.length);
        const parts = [textOf(exprs[0], 'plan'), ...(kept.length > 0 ? [listText(kept)] : []), plan.isOuter];
        const operator = generateRows(exprs[0] as FunctionCall, plan.isOuter, input, plan.dropped ?? []);
        const detail = `${parts.join(', ')}, ${listText(plan.produces)}`;
        return narrow('Generate', detail, child, operator, { output, ...carriedOver(child, kept) });
      }
      case 'batchEval':
        return planBatchEval(plan, child, this.conf);
      case 'mapBatches':
        return planMapBatches(plan, children, this.conf);
      case 'observe':
        return planObserve(plan, child);
      case 'sample': {
        const { lower, upper, withReplacement, seed } = plan;
        return narrow('Sample', sampleText(plan), child, sampleRows({ lower, upper, withReplacement, seed }));
      }
      case 'window':
        return planWindow(plan, child, this.partitions);
      case 'sort': {
        const ordering = { keys: exprs, directions: plan.directions };
        return sorted(plan.isGlobal ? inRanges(child, ordering, this.partitions) : child, ordering, plan.isGlobal);
      }
      case 'repartition':
        return planRepartition(plan, child, this.partitions);
      case 'union': {
        const define: Physical['define'] = (stagehand, parents) =>
          stagehand.define(concatenateRows(), parents, { layout: () => unionLayout(parents) });
        return { name: 'Union', detail: '', lines: () => [], output, children, separatesChildren: true, define };
      }
      case 'alias':
      case 'hint':
        return child;
    }
  }
}
