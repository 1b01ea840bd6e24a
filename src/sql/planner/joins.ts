// Chooses how to join: by hint, then by size, as Spark does.
import { broadcastHandle } from '../../engine/driver/broadcasts.ts';
import { cartesianLayout } from '../../engine/lineage/layouts.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { isVolatile } from '../codegen/evaluate.ts';
import { selection } from '../codegen/programs.ts';
import { allOf, conjunctsOf, isCall } from '../expressions/build.ts';
import { listText, textOf } from '../expressions/expression-text.ts';
import type { Expr } from '../expressions/expression.ts';
import { readsOnly, referencesOf } from '../expressions/traverse.ts';
import { Batch } from '../operators/batch.ts';
import { joinBroadcast, joinedColumns, joinPartitions, type JoinSpec } from '../operators/join.ts';
import { collectRows } from '../operators/narrow.ts';
import { JOIN_NAMES } from '../plan/plan-text.ts';
import { outputOf, type JoinHint, type Plan, type PlanOf } from '../plan/plan.ts';
import type { RuntimeConfig } from '../settings.ts';
import { ascending, coPartitioned, gathered, sorted } from './exchanges.ts';
import type { Physical, Stagehand } from './physical.ts';
import { estimateSize } from './sizes.ts';

const LEFT: number = 0;
const RIGHT: number = 1;

/** Frees a broadcast once no RDD can read it. */
const cleaner = new FinalizationRegistry<[Stagehand['application'], number]>(
  ([application, id]) => application.isStopped || application.broadcasts.remove(id, true),
);

/** Splits the condition into pairs of equal keys, one from each side, and the rest. */
function splitCondition({ exprs, children }: PlanOf<'join'>): {
  keys: Expr[][];
  nullSafe: boolean[];
  condition?: Expr;
} {
  const [keys, nullSafe, rest]: [Expr[][], boolean[], Expr[]] = [[[], []], [], []];
  const sideOf = (arg: Expr): number =>
    referencesOf([arg]).length === 0 ? -1 : children.findIndex((child) => readsOnly(arg, outputOf(child)));
  for (const part of conjunctsOf(exprs[0])) {
    const sides = (isCall(part, '=') || isCall(part, '<=>')) && !isVolatile(part) ? part.args.map(sideOf) : [];
    if (sides.includes(LEFT) && sides.includes(RIGHT)) {
      sides.forEach((side, at) => keys[side].push(part.args[at]));
      nullSafe.push(isCall(part, '<=>'));
    } else rest.push(part);
  }
  return { keys, nullSafe, condition: allOf(rest) };
}

function hintOf(plan: Plan): JoinHint | undefined {
  if (plan.kind === 'hint') return plan.hint;
  return plan.children.length === 1 ? hintOf(plan.children[0]) : undefined;
}

/** The held rows are collected to the driver and sent whole to every executor. */
async function defineBroadcastJoin(
  stagehand: Stagehand,
  spec: JoinSpec,
  streamed: RddNode,
  held: RddNode,
): Promise<RddNode> {
  const { application } = stagehand;
  const width = spec.held.columns.length;
  const parts = await stagehand.runJob(held, collectRows(width, Infinity));
  const rows = Batch.concat(parts.map(Batch.unpack), width);
  const origin = { rdd: held.id, sizes: parts.map(({ length }) => length) };
  const preview = `${rows.length} ${rows.length === 1 ? 'row' : 'rows'} of ${spec.held.columns.map(({ name }) => name).join(', ')}`;
  const id = application.broadcasts.create(rows.pack(), preview, held.info.site);
  const node = stagehand.define(
    joinBroadcast(spec, broadcastHandle(id), origin),
    [streamed],
    {},
    { broadcastFrom: held.id },
  );
  cleaner.register(node, [application, id]);
  return node;
}

const broadcastExchange = (child: Physical): Physical => ({
  name: 'BroadcastExchange',
  detail: '',
  output: child.output,
  children: [child],
  define: (_stagehand, [parent]) => parent,
});

export function planJoin(plan: PlanOf<'join'>, sides: Physical[], conf: RuntimeConfig): Physical {
  const { type } = plan;
  const { keys, nullSafe, condition } = splitCondition(plan);
  const [hints, sizes] = [plan.children.map(hintOf), plan.children.map(estimateSize)];
  const isInner = type === 'inner' || type === 'cross';
  const hasKeys = nullSafe.length > 0;
  const usual = type === 'right' ? LEFT : RIGHT;
  // A side whose unmatched rows are kept must be streamed, for only one task sees each of its rows.
  const holdable = isInner
    ? sizes[RIGHT] <= sizes[LEFT]
      ? [RIGHT, LEFT]
      : [LEFT, RIGHT]
    : type === 'full'
      ? []
      : [usual];

  const make = (
    name: string,
    held: number,
    children: Physical[],
    method: JoinSpec['method'] = 'hash',
  ): [Physical, JoinSpec] => {
    const side = (at: number): JoinSpec['held'] => ({ columns: sides[at].output, keys: keys[at] });
    const spec = {
      type,
      method,
      streamed: side(1 - held),
      held: side(held),
      holdsLeft: held === LEFT,
      nullSafe,
      condition,
    };
    const builds = method === 'hash' && name !== 'CartesianProduct' && (held === LEFT ? 'BuildLeft' : 'BuildRight');
    const detail = [
      hasKeys && keys.map(listText).join(', '),
      JOIN_NAMES[type],
      builds,
      condition && textOf(condition, 'plan'),
    ];
    const physical: Physical = {
      name,
      detail: detail.filter(Boolean).join(', '),
      output: outputOf(plan),
      children,
      placement: type === 'full' ? undefined : children[1 - held].placement,
      code: () => (condition ? selection(condition, joinedColumns(spec)).text : ''),
      define: (stagehand, parents) => stagehand.define(joinPartitions(spec), parents),
    };
    return [physical, spec];
  };
  const broadcast = (held: number): Physical => {
    const [physical, spec] = make(
      hasKeys ? 'BroadcastHashJoin' : 'BroadcastNestedLoopJoin',
      held,
      sides.with(held, broadcastExchange(sides[held])),
    );
    physical.children[held].separatesChildren = true;
    return {
      ...physical,
      define: (stagehand, parents) => defineBroadcastJoin(stagehand, spec, parents[1 - held], parents[held]),
    };
  };
  const shuffled = (method: JoinSpec['method'], held: number): Physical => {
    const placed = coPartitioned(sides, keys, conf.quantity('shuffle.partitions'));
    const children = method === 'merge' ? placed.map((side, at) => sorted(side, ascending(keys[at]))) : placed;
    const [physical] = make(method === 'merge' ? 'SortMergeJoin' : 'ShuffledHashJoin', held, children, method);
    const { placement } = physical;
    return isInner && placement
      ? {
          ...physical,
          placement: { ...placement, keySets: children.flatMap((child) => child.placement?.keySets ?? []) },
        }
      : physical;
  };
  const cartesian = (): Physical => {
    const [physical, spec] = make('CartesianProduct', RIGHT, sides);
    const define: Physical['define'] = (stagehand, [left, right]) =>
      stagehand.define(joinPartitions(spec), [left, right], { layout: () => cartesianLayout(left, right) });
    return { ...physical, placement: undefined, separatesChildren: true, define };
  };

  const hinted = (hint: JoinHint): number | undefined => holdable.find((side) => hints[side] === hint);
  const [toBroadcast, toHash] = [hinted('broadcast'), hinted('shuffle_hash')];
  if (toBroadcast !== undefined) return broadcast(toBroadcast);
  if (hasKeys && hints.includes('merge')) return shuffled('merge', usual);
  if (hasKeys && toHash !== undefined) return shuffled('hash', toHash);
  if (isInner && hints.includes('shuffle_replicate_nl')) return cartesian();
  const small = holdable.find((side) => sizes[side] <= conf.quantity('autoBroadcastJoinThreshold'));
  if (small !== undefined) return broadcast(small);
  if (hasKeys) return shuffled('merge', usual);
  if (isInner) return cartesian();
  return type === 'full' ? make('NestedLoopJoin', RIGHT, sides.map(gathered))[0] : broadcast(usual);
}
