// An aggregate runs in two steps: each partition is reduced first, so that only one row a key is shuffled.
import type { RddTrait } from '../../engine/events/traits.ts';
import { accumulation, foldOf, type AggregateStep } from '../codegen/accumulation.ts';
import { normalized } from '../expressions/build.ts';
import { countedText, listText, textOf } from '../expressions/expression-text.ts';
import {
  alias,
  attributeOf,
  unaliased,
  type AggregateCall,
  type Attribute,
  type Expr,
  type Named,
} from '../expressions/expression.ts';
import { sameExpr } from '../expressions/traverse.ts';
import { aggregateRows } from '../operators/aggregate.ts';
import { namedOf, outputOf, type Plan, type PlanOf } from '../plan/plan.ts';
import { isFloating } from '../types/data-type.ts';
import { aggregateText, bufferColumns } from './aggregate-text.ts';
import { ascending, carriedOver, clustered, sorted } from './exchanges.ts';
import type { Physical } from './physical.ts';
import { variesInSize } from './sizes.ts';

/** An aggregate's column holds its state from one step to the next, and its result after the last. */
interface Step extends AggregateStep {
  column: Named;
  /** The call as it was written. */
  written: AggregateCall;
  buffers: Attribute[];
}

/** Spark keeps the state of these as an object. */
const HOLDS_OBJECT =
  /^(collect_|array_agg|(approx_)?percentile|median|mode|listagg|string_agg|histogram|.*sketch|hll_)/;
/** The state of these is one of their values. */
const HOLDS_VALUE = /^(min|max|first|last|any_value)(_by|_value)?$/;

/** Spark's hash table holds only states of a fixed size. For others it sorts the rows, and takes a group at a time. */
function strategyOf(steps: Step[]): string {
  if (steps.some(({ call }) => HOLDS_OBJECT.test(call.name))) return 'ObjectHashAggregate';
  const sorts = steps.some(({ call }) => HOLDS_VALUE.test(call.name) && call.args.some(variesInSize));
  return sorts ? 'SortAggregate' : 'HashAggregate';
}

function traitsOf(steps: Step[], isFinal: boolean): RddTrait[] {
  if (steps.length === 0) return [];
  if (isFinal) return ['finishing'];
  return steps[0].merges ? [] : ['combining'];
}

/** A step that merges states applies no FILTER. */
function stepText({ written, merges }: Step, isFinal: boolean): string {
  const call = merges && written.filtered ? { ...written, filtered: false, args: written.args.slice(0, -1) } : written;
  return (isFinal ? '' : merges ? 'merge_' : 'partial_') + aggregateText(call);
}

/** `result` is given for the last step: the aggregate, or a projection of it. */
function oneStep(given: Physical, keys: Named[], steps: Step[], result?: Plan): Physical {
  const [name, isFinal] = [strategyOf(steps), result !== undefined];
  const sorts = name === 'SortAggregate';
  const child = sorts ? sorted(given, ascending(keys.map(unaliased))) : given;
  const input = child.output;
  const functions = `[${steps.map((step) => stepText(step, isFinal)).join(', ')}]`;
  const columns = [
    ...keys.map(attributeOf),
    ...steps.map(({ column, buffers }) => ({ ...attributeOf(column), buffers: isFinal ? undefined : buffers })),
  ];
  const exprs = result ? namedOf(result).map((own) => (result.kind === 'project' ? own : attributeOf(own))) : columns;
  const aggregation = {
    input,
    keys,
    isFinal,
    steps: steps.map(({ call, merges }) => ({ call, merges })),
    results: result && { exprs, columns },
  };
  const grouped = { ...carriedOver(child, keys), sortedBy: sorts ? [ascending(keys.map(attributeOf))] : undefined };
  return {
    name,
    detail: `(${sorts ? 'key' : 'keys'}=${listText(keys)}, functions=${functions})`,
    isTight: true,
    listsOutput: true,
    lines: () => [
      countedText('Input', input),
      countedText('Keys', keys),
      steps.length > 0 ? `Functions [${steps.length}]: ${functions}` : 'Functions: []',
      countedText('Aggregate Attributes', columns.slice(keys.length)),
      countedText('Results', exprs),
    ],
    traits: traitsOf(steps, isFinal),
    output: result ? outputOf(result) : columns,
    shownAs: isFinal
      ? undefined
      : [...keys.map(({ type }) => type), ...steps.map(({ call }) => foldOf(call).stateType ?? null)],
    children: [child],
    ...carriedOver(grouped, exprs),
    code: () => (steps.length > 0 ? accumulation(steps, input).text : ''),
    define: (stagehand, parents) => stagehand.define(aggregateRows(aggregation), parents),
  };
}

const normalizedKey = (key: Named): Named =>
  isFloating(key.type) ? { ...key, kind: 'alias', args: [normalized(unaliased(key))] } : key;

const merging = (step: Step): Step => ({ ...step, merges: attributeOf(step.column) });

/** `result` is a projection that the last step computes too. */
export function planAggregate(
  plan: PlanOf<'aggregate'>,
  child: Physical,
  partitions: number,
  result: Plan = plan,
): Physical {
  const inTwoSteps = (step: string, input: Physical, keys: Named[], steps: Step[], last?: Plan): Physical => {
    const [partial, columns] = [
      { ...oneStep(input, input === child ? keys.map(normalizedKey) : keys, steps), logical: plan, step },
      keys.map(attributeOf),
    ];
    return oneStep(clustered(partial, columns, partitions), columns, steps.map(merging), last);
  };
  const keys = namedOf(plan).slice(0, plan.keyCount);
  const steps = namedOf(plan)
    .slice(plan.keyCount)
    .map((column): Step => ({
      column,
      call: unaliased(column) as AggregateCall,
      written: unaliased(column) as AggregateCall,
      buffers: bufferColumns(unaliased(column) as AggregateCall),
    }));
  const [plain, distinct] = [steps.filter(({ call }) => !call.distinct), steps.filter(({ call }) => call.distinct)];
  if (distinct.length === 0) return inTwoSteps('partial', child, keys, steps, result);

  // DISTINCT takes a shuffle of its own, which groups by the keys and the values together.
  const values: Named[] = [];
  const columnFor = (arg: Expr): Expr => {
    if (arg.kind === 'literal' && arg !== distinct[0].call.args[0]) return arg;
    const known = [...keys, ...values].find((each) => sameExpr(unaliased(each), arg));
    return attributeOf(known ?? values[values.push(arg.kind === 'attribute' ? arg : alias(arg, textOf(arg))) - 1]);
  };
  // That leaves each value once, as the optimizer has given DISTINCTs that differ a copy of each row.
  const once = distinct.map((step) => ({
    ...step,
    call: { ...step.call, args: step.call.args.map(columnFor), distinct: false },
  }));
  const deduplicated = inTwoSteps('distinct', child, [...keys, ...values], plain);
  return inTwoSteps('partial', deduplicated, keys.map(attributeOf), [...plain.map(merging), ...once], result);
}
