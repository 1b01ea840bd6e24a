// An aggregate runs in two steps: each partition is reduced first, so that only one row a key is shuffled.
import type { RddTrait } from '../../engine/events/traits.ts';
import { accumulation, foldOf, type AggregateStep } from '../codegen/programs.ts';
import { listText, textOf } from '../expressions/expression-text.ts';
import { alias, attributeOf, unaliased, type AggregateCall, type Expr, type Named } from '../expressions/expression.ts';
import { sameExpr } from '../expressions/traverse.ts';
import { aggregateRows } from '../operators/aggregate.ts';
import { namedOf, type PlanOf } from '../plan/plan.ts';
import { carriedOver, clustered } from './exchanges.ts';
import type { Physical } from './physical.ts';

/** An aggregate's column holds its state from one step to the next, and its result after the last. */
interface Step extends AggregateStep {
  column: Named;
}

function traitsOf(steps: Step[], isFinal: boolean): RddTrait[] {
  if (steps.length === 0) return [];
  if (isFinal) return ['finishing'];
  return steps[0].merges ? [] : ['combining'];
}

function hashAggregate(child: Physical, keys: Named[], steps: Step[], isFinal: boolean): Physical {
  const input = child.output;
  const functions = steps.map(
    ({ call, merges }) => (isFinal ? '' : merges ? 'merge_' : 'partial_') + textOf(call, 'plan'),
  );
  const aggregation = { input, keys, isFinal, steps: steps.map(({ call, merges }) => ({ call, merges })) };
  return {
    name: 'HashAggregate',
    detail: `(keys=${listText(keys)}, functions=[${functions.join(', ')}])`,
    traits: traitsOf(steps, isFinal),
    output: [...keys, ...steps.map(({ column }) => column)].map(attributeOf),
    shownAs: isFinal
      ? undefined
      : [...keys.map(({ type }) => type), ...steps.map(({ call }) => foldOf(call).stateType ?? null)],
    children: [child],
    placement: carriedOver(child, keys).placement,
    code: () => (steps.length > 0 ? accumulation(steps, input).text : ''),
    define: (stagehand, parents) => stagehand.define(aggregateRows(aggregation), parents),
  };
}

const merging = (step: Step): Step => ({ ...step, merges: attributeOf(step.column) });

function inTwoSteps(child: Physical, keys: Named[], steps: Step[], isFinal: boolean, partitions: number): Physical {
  const columns = keys.map(attributeOf);
  return hashAggregate(
    clustered(hashAggregate(child, keys, steps, false), columns, partitions),
    columns,
    steps.map(merging),
    isFinal,
  );
}

export function planAggregate(plan: PlanOf<'aggregate'>, child: Physical, partitions: number): Physical {
  const keys = namedOf(plan).slice(0, plan.keyCount);
  const steps = namedOf(plan)
    .slice(plan.keyCount)
    .map((column): Step => ({ column, call: unaliased(column) as AggregateCall }));
  const distinct = steps.filter(({ call }) => call.distinct).map(({ call }) => call);
  if (distinct.length === 0) return inTwoSteps(child, keys, steps, true, partitions);

  // DISTINCT takes a shuffle of its own, which groups by the keys and the values together.
  const values: Named[] = [];
  const columnFor = (arg: Expr): Expr => {
    if (arg.kind === 'literal' && arg !== distinct[0].args[0]) return arg;
    const known = [...keys, ...values].find((each) => sameExpr(unaliased(each), arg));
    return attributeOf(known ?? values[values.push(arg.kind === 'attribute' ? arg : alias(arg, textOf(arg))) - 1]);
  };
  // That leaves each value once, as the optimizer has given DISTINCTs that differ a copy of each row.
  const later = steps.map((step) =>
    step.call.distinct
      ? { ...step, call: { ...step.call, args: step.call.args.map(columnFor), distinct: false } }
      : merging(step),
  );
  const deduplicated = inTwoSteps(
    child,
    [...keys, ...values],
    steps.filter(({ call }) => !call.distinct),
    false,
    partitions,
  );
  return inTwoSteps(deduplicated, keys.map(attributeOf), later, true, partitions);
}
