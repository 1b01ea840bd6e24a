// A scan that is joined to a broadcast on a column in its folders' names reads only the folders of the broadcast's keys.
import { isVolatile } from '../codegen/evaluate.ts';
import { projection } from '../codegen/programs.ts';
import { isCall, predicate } from '../expressions/build.ts';
import { textOf } from '../expressions/expression-text.ts';
import { literal, type Expr } from '../expressions/expression.ts';
import { identityOf, mapSame } from '../expressions/traverse.ts';
import { isInner, type JoinType, type Plan } from '../plan/plan.ts';
import { nodesOf } from '../plan/traverse.ts';
import { arrayOf } from '../types/data-type.ts';
import type { Physical, Stagehand } from './physical.ts';

/** The scan's `key` must equal the key at `place` of a broadcast of `table`. */
export interface Pruning {
  key: Expr;
  place: number;
  table: Plan;
  exchange: Physical;
}

const SELECTIVE = new Set('= <=> < <= > >= in in_set like rlike startswith endswith contains'.split(' '));
/** Each of these gives a row only for a row of its streamed input. */
const STREAMING = /^(Project|Filter|BroadcastHashJoin)$/;

function isSelective(condition: Expr): boolean {
  if (isCall(condition, 'and')) return condition.args.some(isSelective);
  if (isCall(condition, 'or') || isCall(condition, 'not')) return condition.args.every(isSelective);
  return condition.kind === 'function' && SELECTIVE.has(condition.name);
}

function pruned(operator: Physical, pruning: Pruning): Physical {
  const scan = operator.prunedBy?.(pruning);
  if (scan) return { ...scan, tag: operator.tag };
  if (!STREAMING.test(operator.name) || operator.logical?.exprs.some(isVolatile)) return operator;
  const children = mapSame(operator.children, (child) => pruned(child, pruning));
  return children === operator.children ? operator : { ...operator, children };
}

/** As in Spark, that is done where the join drops unmatched rows and the broadcast side has a filter. */
export function withPrunedScans(
  streamed: Physical,
  keys: Expr[],
  type: JoinType,
  table: Plan,
  exchange: Physical,
): Physical {
  const isFiltered = (plan: Plan): boolean => plan.kind === 'filter' && isSelective(plan.exprs[0]);
  if (!(isInner(type) || type === 'semi') || !nodesOf(table).some(isFiltered)) return streamed;
  return keys.reduce((operator, key, place) => pruned(operator, { key, place, table, exchange }), streamed);
}

export const pruningName = ({ table }: Pruning): string => `dynamicpruning#${identityOf(table)}`;

export const pruningText = (pruning: Pruning): string =>
  `dynamicpruningexpression(${textOf(pruning.key, 'plan')} IN ${pruningName(pruning)})`;

/** The condition on the folders, once the broadcast has run. */
export function pruningFilter({ key, place, exchange }: Pruning, { sentBy }: Stagehand): Expr {
  const keys = projection(exchange.broadcast?.keys ?? [], exchange.output).instantiate(0)(sentBy(exchange).rows);
  return predicate('in_set', key, literal([...new Set(keys.column(place))], arrayOf(key.type)));
}
