// Limits, and the sorts of which only the first rows are needed.
import { isVolatile } from '../codegen/evaluate.ts';
import { projection } from '../codegen/programs.ts';
import { columnsText } from '../expressions/expression-text.ts';
import type { Expr } from '../expressions/expression.ts';
import { contains } from '../expressions/traverse.ts';
import { Batch } from '../operators/batch.ts';
import { limited, limitRows } from '../operators/narrow.ts';
import { takeOrdered, topRows } from '../operators/sort.ts';
import { ordersText } from '../plan/plan-text.ts';
import { outputOf, type Plan, type PlanOf } from '../plan/plan.ts';
import { collectFrom } from './collect.ts';
import { gathered } from './exchanges.ts';
import { narrow, type Physical, type Wording } from './physical.ts';
import { planProject } from './row-operators.ts';

type Limit = PlanOf<'limit'>;
type Sort = PlanOf<'sort'>;
type PlanInput = (plan: Plan) => Physical;

const sortUnder = ({ limit, isLocal, children: [child] }: Limit): Sort | undefined =>
  limit < Infinity && !isLocal && child.kind === 'sort' && child.isGlobal ? child : undefined;

const hidden = (physical: Physical): Physical => ({ ...physical, isHidden: true });

function bestWording({ limit, offset }: Limit, { exprs, directions }: Sort, result: Plan): Wording {
  const [rows, orders] = [
    `limit=${limit + offset}${offset ? `, offset=${offset}` : ''}`,
    ordersText(exprs, directions),
  ];
  const detail = `(${rows}, orderBy=${orders.replace(/(?<=NULLS (FIRST|LAST),) /g, '')}, output=${columnsText(outputOf(result))})`;
  return { name: 'TakeOrderedAndProject', detail, isTight: true };
}

function best(child: Physical, plan: Limit, sort: Sort): Physical {
  const [order, wording] = [{ keys: sort.exprs, directions: sort.directions }, bestWording(plan, sort, plan)];
  const operator = takeOrdered(plan.limit + plan.offset, order, child.output);
  return narrow(wording.name, wording.detail, child, operator, { ...wording, sortedBy: [order] });
}

/** Each partition's share of a limit: its first rows, or under a sort its best ones. */
function localLimit(plan: Limit, planInput: PlanInput): Physical {
  const [rows, sort] = [plan.limit + plan.offset, sortUnder(plan)];
  const own = { logical: plan, step: 'local' };
  if (sort) return hidden({ ...best(planInput(sort.children[0]), plan, sort), ...own, tag: sort.tag });
  const child = planInput(plan.children[0]);
  if (rows === Infinity) return child;
  return narrow('LocalLimit', `${rows}`, child, limitRows(rows, 0), { ...own, traits: ['limiting'] });
}

export function planLimit(plan: Limit, planInput: PlanInput): Physical {
  const { limit, offset } = plan;
  const [local, sort] = [localLimit(plan, planInput), sortUnder(plan)];
  if (plan.isLocal) return local;
  const all = gathered(local);
  if (!sort)
    return narrow(
      'GlobalLimit',
      `${limit + offset}, ${offset}`.replace('Infinity', '-1'),
      all,
      limitRows(limit, offset),
    );
  const first = best(hidden(all), plan, sort);
  return offset === 0
    ? first
    : narrow(first.name, first.detail, hidden(first), limitRows(limit, offset), { isTight: true });
}

const runsAnywhere = (expr: Expr): boolean => !isVolatile(expr) && !contains(expr, ({ kind }) => kind === 'udf');

/** Plans a limit whose rows go to the driver, perhaps through a projection, and which so needs no shuffle. */
export function planLastLimit(root: Plan, planInput: PlanInput): Physical | undefined {
  const columns = root.kind === 'project' && root.exprs.every(runsAnywhere) ? root.exprs : undefined;
  const plan = columns ? root.children[0] : root;
  if (plan.kind !== 'limit' || plan.isLocal) return undefined;
  const { limit, offset } = plan;
  const [rows, sort, output] = [limit + offset, sortUnder(plan), outputOf(root)];
  const local = localLimit(plan, planInput);
  const input = local.output;
  const kept = (all: Batch, width: number): Batch => Batch.concat(limited([all], limit, offset), width);
  const own = { output, logical: root };
  if (sort) {
    const collect: Physical['collect'] = async (stagehand, parent) => {
      const candidates = await collectFrom(stagehand, parent, input.length);
      const first = topRows([candidates], rows, { keys: sort.exprs, directions: sort.directions }, input, 0);
      return projection(columns ?? input, input).instantiate(0)(kept(first, input.length));
    };
    return { ...bestWording(plan, sort, root), ...own, children: [local], collect };
  }
  const capped = rows === Infinity ? local : hidden(local);
  return {
    name: 'CollectLimit',
    detail: `${rows === Infinity ? -1 : rows}${offset ? `, ${offset}` : ''}`,
    ...own,
    children: [columns ? { ...planProject(root, capped), tag: root.tag } : capped],
    collect: async (stagehand, parent) =>
      kept(await collectFrom(stagehand, parent, output.length, rows), output.length),
  };
}
