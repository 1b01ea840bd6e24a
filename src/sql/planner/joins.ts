// The operators of each join strategy.
import { cartesianLayout } from '../../engine/lineage/layouts.ts';
import { isVolatile } from '../codegen/evaluate.ts';
import { selection } from '../codegen/programs.ts';
import { allOf, conjunctsOf, isCall, normalized, typedCall } from '../expressions/build.ts';
import { literal, type Expr } from '../expressions/expression.ts';
import { readsOnly, referencesOf, sameExpr } from '../expressions/traverse.ts';
import { joinedColumns, joinPartitions, type JoinSpec } from '../operators/join.ts';
import { isInner, keepsUnmatched, outputOf, type PlanOf } from '../plan/plan.ts';
import type { RuntimeConfig } from '../settings.ts';
import { BOOLEAN, type DataType } from '../types/data-type.ts';
import type { Value } from '../values/value.ts';
import { defineBroadcastJoin } from './broadcasts.ts';
import { withPrunedScans } from './dynamic-pruning.ts';
import { ascending, coPartitioned, gathered, sorted } from './exchanges.ts';
import { broadcastLimit, chooseJoin, LEFT, RIGHT, type JoinChoice } from './join-choice.ts';
import { broadcastMode, joinWording, type Strategy } from './join-text.ts';
import type { Physical } from './physical.ts';
import { estimateSize, type Measures } from './sizes.ts';

interface SplitCondition {
  keys: Expr[][];
  nullSafe: boolean[];
  condition?: Expr;
  /** It is the condition of NOT IN: the one pair of keys is equal, or may be. */
  isNotIn?: boolean;
}

const ZEROS: Partial<Record<DataType['kind'], Value>> = {
  boolean: false,
  integer: 0,
  long: 0,
  double: 0,
  string: '',
  date: 0,
};

/** As in Spark, a key for which NULL matches NULL becomes two that are never NULL. */
function withoutNull(key: Expr): Expr[] {
  const zero = ZEROS[key.type.kind];
  if (zero === undefined) return [key];
  return [
    typedCall('coalesce', key.type, [key, literal(zero, key.type)], false),
    typedCall('isnull', BOOLEAN, [key], false),
  ];
}

/** Splits the condition into pairs of equal keys, one from each side, and the rest. */
function splitCondition(plan: PlanOf<'join'>): SplitCondition {
  const { type, exprs, children } = plan;
  const [equal, unknown] = type === 'anti' && exprs[0] && isCall(exprs[0], 'or') ? exprs[0].args : [];
  if (equal && isCall(equal, '=') && isCall(unknown, 'isnull') && sameExpr(unknown.args[0], equal)) {
    const { keys, condition } = splitCondition({ ...plan, exprs: [equal] });
    if (!condition) return { keys, nullSafe: [true], isNotIn: true };
  }
  const [keys, nullSafe, rest]: [Expr[][], boolean[], Expr[]] = [[[], []], [], []];
  const sideOf = (arg: Expr): number =>
    referencesOf([arg]).length === 0 ? -1 : children.findIndex((child) => readsOnly(arg, outputOf(child)));
  for (const part of conjunctsOf(exprs[0])) {
    const sides = (isCall(part, '=') || isCall(part, '<=>')) && !isVolatile(part) ? part.args.map(sideOf) : [];
    if (sides.includes(LEFT) && sides.includes(RIGHT)) {
      const own = part.args.map((arg) => (isCall(part, '<=>') ? withoutNull(arg) : [arg]));
      sides.forEach((side, at) => keys[side].push(...own[at].map(normalized)));
      nullSafe.push(...own[0].map(() => isCall(part, '<=>')));
    } else rest.push(part);
  }
  return { keys, nullSafe, condition: allOf(rest) };
}

function joinOperator(name: Strategy, plan: PlanOf<'join'>, spec: JoinSpec, children: Physical[]): Physical {
  const { type, condition, holdsLeft, nullSafe } = spec;
  const { placement, sortedBy }: Partial<Physical> = type === 'full' ? {} : children[holdsLeft ? RIGHT : LEFT];
  // A filter below may have shown that a column is never NULL.
  const whole = children.filter((_, side) => !keepsUnmatched(type, side === LEFT ? 'right' : 'left'));
  const unpadded = new Map(whole.flatMap(({ output }) => output).map((column) => [column.id, column]));
  return {
    ...joinWording(name, spec),
    concern: nullSafe.length === 0 ? { kind: 'everyPair' } : undefined,
    output: outputOf(plan).map((column) => unpadded.get(column.id) ?? column),
    children,
    placement,
    sortedBy,
    code: () => (condition ? selection(condition, joinedColumns(spec)).text : ''),
    define: (stagehand, parents) => stagehand.define(joinPartitions(spec), parents),
  };
}

/** An inner join's rows are placed, and after a merge ordered, by the keys of either side. */
function shuffledJoin(plan: PlanOf<'join'>, spec: JoinSpec, placed: Physical[], keys: Expr[][]): Physical {
  const [{ type }, merges] = [plan, spec.method === 'merge'];
  const children = merges ? placed.map((side, at) => sorted(side, ascending(keys[at]))) : placed;
  const physical = joinOperator(merges ? 'SortMergeJoin' : 'ShuffledHashJoin', plan, spec, children);
  const splittable = [!keepsUnmatched(type, 'right') && type !== 'existence', isInner(type) || type === 'right'];
  const { placement } = physical;
  if (!isInner(type)) return { ...physical, splittable };
  return {
    ...physical,
    splittable,
    placement: placement && { ...placement, keySets: children.flatMap((child) => child.placement?.keySets ?? []) },
    sortedBy: merges ? keys.map(ascending) : physical.sortedBy,
  };
}

export function planJoin(plan: PlanOf<'join'>, sides: Physical[], conf: RuntimeConfig, measures: Measures): Physical {
  const split = splitCondition(plan);
  // Every task must know whether the right side of NOT IN has a NULL, so that side is broadcast at any size.
  const { method, held }: JoinChoice = split.isNotIn
    ? { method: 'broadcast', held: RIGHT }
    : chooseJoin(plan, split.nullSafe.length > 0, conf, measures);
  const { keys, nullSafe, condition }: SplitCondition =
    method === 'cartesian' ? { keys: [[], []], nullSafe: [], condition: plan.exprs[0] } : split;
  const side = (at: number): JoinSpec['held'] => ({ columns: sides[at].output, keys: keys[at] });
  const spec: JoinSpec = {
    type: plan.type,
    method: method === 'merge' ? 'merge' : split.isNotIn ? 'notIn' : 'hash',
    streamed: side(1 - held),
    held: side(held),
    holdsLeft: held === LEFT,
    nullSafe,
    condition,
  };
  switch (method) {
    case 'merge':
    case 'hash':
      return shuffledJoin(plan, spec, coPartitioned(sides, keys, conf.quantity('shuffle.partitions')), keys);
    case 'gather':
      return joinOperator('NestedLoopJoin', plan, spec, sides.map(gathered));
    case 'cartesian':
      return {
        ...joinOperator('CartesianProduct', plan, spec, sides),
        placement: undefined,
        sortedBy: undefined,
        separatesChildren: true,
        define: ({ define }, [left, right]) =>
          define(joinPartitions(spec), [left, right], { layout: () => cartesianLayout(left, right) }),
      };
    case 'broadcast': {
      // A side that is already shuffled is read from there, and not computed again.
      const inputs = plan.children.map((child, at) => ({ ...(measures.get(child)?.shuffle ?? sides[at]) }));
      const table = plan.children[held];
      const exchange: Physical = {
        name: 'BroadcastExchange',
        detail: broadcastMode(keys[held], inputs[held].output, Boolean(split.isNotIn)),
        output: inputs[held].output,
        children: [inputs[held]],
        broadcast: {
          keys: keys[held],
          bytes: estimateSize(table, measures),
          threshold: broadcastLimit(conf, measures.has(table)),
        },
      };
      // A NULL that matches NULL is in no list of keys.
      const plainKeys = nullSafe.includes(true) ? [] : keys[1 - held];
      inputs[1 - held] = withPrunedScans(inputs[1 - held], plainKeys, plan.type, table, exchange);
      const name = nullSafe.length > 0 ? 'BroadcastHashJoin' : 'BroadcastNestedLoopJoin';
      return {
        ...joinOperator(name, plan, spec, inputs.with(held, exchange)),
        define: (stagehand, [streamed]) => defineBroadcastJoin(stagehand, spec, streamed, stagehand.sentBy(exchange)),
      };
    }
  }
}
