// A filter on a rank needs only the first rows of each of the window's partitions.
import { message } from '../../engine/events/message.ts';
import { conjunctsOf } from '../expressions/build.ts';
import { unaliased, windowParts, type Expr, type WindowCall } from '../expressions/expression.ts';
import type { GroupLimit } from '../operators/group-limit.ts';
import { namedOf, planNode, type Plan } from '../plan/plan.ts';
import { transformUp, withChild } from '../plan/traverse.ts';
import { mostRows } from './limits.ts';
import type { Rule } from './rule.ts';

const RANKINGS = new Set(['row_number', 'rank', 'dense_rank']);
/** Spark's `spark.sql.optimizer.windowGroupLimitThreshold`. */
const LARGEST_LIMIT = 1000;
/** What to add to the constant for the last rank that passes. */
const LAST_RANK: Record<string, number | undefined> = { '=': 0, '<=': 0, '<': -1 };

/** The ranking that a condition cuts off, if the window computes nothing that needs the later rows. */
export function cutOff(plan: Plan, condition: Expr | undefined): Pick<GroupLimit, 'ranking' | 'limit'> | undefined {
  const rankings = new Map(
    namedOf(plan).flatMap((own) => {
      const [call] = unaliased(own).args;
      return call.kind === 'function' && RANKINGS.has(call.name) ? [[own.id, call.name]] : [];
    }),
  );
  if (rankings.size < plan.exprs.length) return undefined;
  for (const test of conjunctsOf(condition)) {
    const [column, bound] = test.args;
    const [shift, ranking] = [
      test.kind === 'function' && LAST_RANK[test.name],
      column?.kind === 'attribute' && rankings.get(column.id),
    ];
    if (typeof shift !== 'number' || !ranking || bound.kind !== 'literal' || typeof bound.value !== 'number') continue;
    const limit = bound.value + shift;
    if (Number.isInteger(limit) && limit <= LARGEST_LIMIT && limit < mostRows(plan)) return { ranking, limit };
  }
  return undefined;
}

function limitInput(plan: Plan): Plan | undefined {
  const [window] = plan.children;
  const cut = plan.kind === 'filter' && window.kind === 'window' ? cutOff(window, plan.exprs[0]) : undefined;
  if (cut?.ranking !== 'row_number' || cut.limit < 1) return undefined;
  const call = unaliased(window.exprs[0]) as WindowCall;
  const { partitionBy, orderBy } = windowParts(call);
  if (partitionBy.length > 0) return undefined;
  const sort = planNode('sort', window.children, { exprs: orderBy, directions: call.directions, isGlobal: true });
  return withChild(plan, withChild(window, planNode('limit', [sort], { limit: cut.limit, offset: 0 })));
}

export const limitBeforeWindows: Rule = {
  name: 'LimitPushDownThroughWindow',
  reason: message('plans.limitBeforeWindow'),
  apply: (root) => transformUp(root, limitInput),
};
