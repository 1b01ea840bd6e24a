// A window needs its rows grouped and sorted. Where only the first ranks are wanted, the rest go before the shuffle.
import { conjunctsOf } from '../expressions/build.ts';
import { listText } from '../expressions/expression-text.ts';
import { unaliased, windowParts, type Expr, type WindowCall } from '../expressions/expression.ts';
import { limitGroups, type GroupLimit } from '../operators/group-limit.ts';
import { windowRows } from '../operators/window.ts';
import { ordersText, windowText } from '../plan/plan-text.ts';
import { namedOf, outputOf, type Plan } from '../plan/plan.ts';
import { ascending, clustered, sorted } from './exchanges.ts';
import { narrow, type Physical } from './physical.ts';

const RANKINGS = new Set(['row_number', 'rank', 'dense_rank']);
/** Spark's `spark.sql.optimizer.windowGroupLimitThreshold`. */
const LARGEST_LIMIT = 1000;
/** What to add to the constant for the last rank that passes. */
const LAST_RANK: Record<string, number | undefined> = { '=': 0, '<=': 0, '<': -1 };

/** The ranking that a condition cuts off, if the window computes nothing that needs the later rows. */
function cutOff(plan: Plan, condition: Expr | undefined): Pick<GroupLimit, 'ranking' | 'limit'> | undefined {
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
    if (Number.isInteger(limit) && limit <= LARGEST_LIMIT) return { ranking, limit };
  }
  return undefined;
}

/** `condition` is that of a filter above the window. */
export function planWindow(plan: Plan, child: Physical, partitions: number, condition?: Expr): Physical {
  const windows = plan.exprs.map(unaliased) as WindowCall[];
  const [{ partitionBy, orderBy }, { directions }] = [windowParts(windows[0]), windows[0]];
  const ordering = {
    keys: [...partitionBy, ...orderBy],
    directions: [...ascending(partitionBy).directions, ...directions],
  };
  const cut = cutOff(plan, condition);
  const limited = (input: Physical, phase: string): Physical => {
    if (!cut) return input;
    const call = `${cut.ranking}(${cut.ranking === 'row_number' ? '' : listText(orderBy).slice(1, -1)})`;
    const groups = partitionBy.length > 0 ? [listText(partitionBy)] : [];
    const detail = [...groups, ordersText(orderBy, directions), call, cut.limit, phase].join(', ');
    const operator = limitGroups({ ...cut, ordering, keyCount: partitionBy.length }, child.output);
    return {
      ...narrow('WindowGroupLimit', detail, sorted(input, ordering), operator),
      logical: plan,
      step: detail.replace(/#\d+/g, ''),
    };
  };
  const placed = clustered(child, partitionBy, partitions);
  const input = placed.isReliedOn ? placed : clustered(limited(child, 'Partial'), partitionBy, partitions);
  return narrow(
    'Window',
    windowText(plan),
    sorted(limited(input, 'Final'), ordering),
    windowRows(windows, child.output),
    {
      output: outputOf(plan),
      concern: partitionBy.length === 0 && !placed.isReliedOn ? { kind: 'oneWindow' } : undefined,
    },
  );
}
