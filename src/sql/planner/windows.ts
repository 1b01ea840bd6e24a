// A window needs its rows grouped and sorted. Where only the first ranks are wanted, the rest go before the shuffle.
import { listText } from '../expressions/expression-text.ts';
import { unaliased, windowParts, type Expr, type WindowCall } from '../expressions/expression.ts';
import { limitGroups } from '../operators/group-limit.ts';
import { windowRows } from '../operators/window.ts';
import { cutOff } from '../optimizer/rank-limits.ts';
import { ordersText, windowText } from '../plan/plan-text.ts';
import { outputOf, type Plan } from '../plan/plan.ts';
import { ascending, clustered, sorted } from './exchanges.ts';
import { narrow, type Physical } from './physical.ts';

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
