// From a logical plan to physical operators.
import { coalesceLayout } from '../../engine/lineage/coalesce.ts';
import { unionLayout } from '../../engine/lineage/layouts.ts';
import { projection, selection } from '../codegen/programs.ts';
import { SqlError } from '../errors.ts';
import { conjunctsOf } from '../expressions/build.ts';
import { listText, textOf } from '../expressions/expression-text.ts';
import {
  stageOf,
  fieldsOf,
  unaliased,
  windowParts,
  type Expr,
  type FunctionCall,
  type WindowCall,
} from '../expressions/expression.ts';
import { Batch } from '../operators/batch.ts';
import { generateRows } from '../operators/generate.ts';
import {
  concatenateRows,
  expandRows,
  filterRows,
  limited,
  limitRows,
  projectRows,
  sampleRows,
} from '../operators/narrow.ts';
import type { Operator } from '../operators/operator.ts';
import { takeOrdered, topRows } from '../operators/sort.ts';
import { windowRows } from '../operators/window.ts';
import { ordersText } from '../plan/plan-text.ts';
import { namedOf, outputOf, type Plan, type PlanOf } from '../plan/plan.ts';
import { transformUp } from '../plan/traverse.ts';
import type { RuntimeConfig } from '../settings.ts';
import { planAggregate } from './aggregates.ts';
import { planBatchEval, planMapBatches } from './batch-functions.ts';
import { collectFrom } from './collect.ts';
import { ascending, carriedOver, clustered, exchange, gathered, inRanges, SINGLE, sorted } from './exchanges.ts';
import { planJoin } from './joins.ts';
import { planObserve } from './observer.ts';
import type { Physical, Stagehand } from './physical.ts';
import { batchSource } from './sources.ts';

/** An operator that leaves each row in its partition, and the rows in their order. */
function narrow(
  name: string,
  detail: string,
  child: Physical,
  operator: Operator,
  more: Partial<Physical> = {},
): Physical {
  const { output, placement, sortedBy } = child;
  return {
    name,
    detail,
    output,
    placement,
    sortedBy,
    children: [child],
    define: (stagehand, parents) => stagehand.define(operator, parents),
    ...more,
  };
}

function planScan({ source, ordinals, produces: columns }: PlanOf<'scan'>, filters: Expr[]): Physical {
  const { ranges } = source;
  const order =
    ranges && columns.length > 0
      ? { keys: columns, directions: [{ ascending: ranges.ascending, nullsFirst: ranges.ascending }] }
      : undefined;
  return {
    name: source.name,
    detail: `${listText(columns)} ${source.detail}`,
    output: columns,
    children: [],
    placement:
      ranges?.partitions === 1
        ? SINGLE
        : ranges &&
          order && { kind: 'range', partitions: ranges.partitions, keySets: [columns], directions: order.directions },
    sortedBy: order,
    define: (stagehand) => source.define(stagehand, { ordinals, columns, filters }),
  };
}

function planRepartition(
  { how, partitions: given, exprs: keys, directions }: PlanOf<'repartition'>,
  child: Physical,
  fallback: number,
): Physical {
  const partitions = given ?? fallback;
  if (how === 'coalesce') {
    const define: Physical['define'] = (stagehand, [parent]) =>
      stagehand.define(concatenateRows(), [parent], {
        layout: () =>
          parent.numPartitions === 0
            ? { partitions: 1, mappings: [{ kind: 'groups', groups: [[]] }] }
            : coalesceLayout(stagehand.application.locatedPartitions(parent), partitions),
      });
    return {
      name: 'Coalesce',
      detail: `${partitions}`,
      output: child.output,
      children: [child],
      placement: partitions === 1 ? SINGLE : undefined,
      separatesChildren: true,
      define,
    };
  }
  const kind = partitions === 1 ? 'single' : keys.length === 0 ? 'roundRobin' : how === 'range' ? 'range' : 'hash';
  return exchange(
    child,
    kind === 'single' ? { kind, partitions } : { kind, partitions, keys, directions },
    given !== undefined,
  );
}

async function runRounds(plan: PlanOf<'recursion'>, stagehand: Stagehand): Promise<Batch> {
  const [anchor, step] = plan.children;
  const [fields, most] = [fieldsOf(outputOf(plan)), stagehand.conf.quantity('cteRecursionLevelLimit')];
  const rounds = [await stagehand.rowsOf(anchor)];
  for (let [last] = rounds; last.length > 0; rounds.push(last)) {
    if (rounds.length > most)
      throw new SqlError(
        'SparkException',
        'RECURSION_LEVEL_LIMIT_EXCEEDED',
        `The recursion still gives rows after ${most} rounds. Raise spark.sql.cteRecursionLevelLimit if it does end.`,
      );
    const source = batchSource(fields, last);
    last = await stagehand.rowsOf(
      transformUp(step, (node) =>
        node.kind === 'scan' && node.source === plan.previous ? { ...node, source } : undefined,
      ),
    );
  }
  return Batch.concat(rounds, fields.length);
}

function best(child: Physical, { exprs: keys, directions }: PlanOf<'sort'>, limit: number): Physical {
  const sortedBy = { keys, directions };
  return narrow(
    'TakeOrderedAndProject',
    `(limit=${limit}, orderBy=${ordersText(keys, directions)})`,
    child,
    takeOrdered(limit, sortedBy, child.output),
    { sortedBy },
  );
}

/** The sort under a limit, if only its first rows are needed. */
const sortUnder = ({ limit, children: [child] }: PlanOf<'limit'>): PlanOf<'sort'> | undefined =>
  limit < Infinity && child.kind === 'sort' && child.isGlobal ? child : undefined;

export class Planner {
  private readonly partitions: number;

  constructor(private readonly conf: RuntimeConfig) {
    this.partitions = conf.quantity('shuffle.partitions');
  }

  /** Plans a query whose rows go to the driver, where a last limit needs no shuffle. */
  planForDriver(plan: Plan): Physical {
    const isPlain = plan.kind === 'project' && plan.exprs.every((expr) => unaliased(expr).kind === 'attribute');
    const node = isPlain ? plan.children[0] : plan;
    if (node.kind !== 'limit' || node.isLocal) return this.plan(plan);
    const { limit, offset } = node;
    const [local, sort] = [this.localLimit(node), sortUnder(node)];
    const { output } = local;
    const collect: Physical['collect'] = async (stagehand, parent) => {
      const rows = await collectFrom(stagehand, parent, output.length, sort ? Infinity : limit + offset);
      const ordered = sort
        ? topRows([rows], limit + offset, { keys: sort.exprs, directions: sort.directions }, output, 0)
        : rows;
      return projection(isPlain ? plan.exprs : output, output).instantiate(0)(
        Batch.concat(limited([ordered], limit, offset), output.length),
      );
    };
    return {
      name: 'CollectLimit',
      detail: `${limit}${offset ? `, offset ${offset}` : ''}`,
      output: outputOf(plan),
      children: [local],
      collect,
    };
  }

  plan(plan: Plan, filters: Expr[] = []): Physical {
    const physical = plan.kind === 'scan' ? planScan(plan, filters) : this.operatorFor(plan);
    return plan.tag && !(plan.kind === 'hint' && !plan.tag.variable) ? { ...physical, tag: plan.tag } : physical;
  }

  /** Each partition's share of a limit: its first rows, or under a sort its best ones. */
  private localLimit(plan: PlanOf<'limit'>): Physical {
    const [rows, sort] = [plan.limit + plan.offset, sortUnder(plan)];
    if (sort) return { ...best(this.plan(sort.children[0]), sort, rows), tag: sort.tag };
    const child = this.plan(plan.children[0]);
    return rows === Infinity
      ? child
      : narrow('LocalLimit', `${rows}`, child, limitRows(rows, 0), { traits: ['limiting'] });
  }

  private globalLimit(plan: PlanOf<'limit'>): Physical {
    const { limit, offset } = plan;
    const [local, sort] = [this.localLimit(plan), sortUnder(plan)];
    if (plan.isLocal) return local;
    const all = sort && gathered(local) !== local ? best(gathered(local), sort, limit + offset) : gathered(local);
    return sort && offset === 0 ? all : narrow('GlobalLimit', `${limit}, ${offset}`, all, limitRows(limit, offset));
  }

  private operatorFor(plan: Exclude<Plan, { kind: 'scan' }>): Physical {
    const { exprs } = plan;
    const output = outputOf(plan);
    if (plan.kind === 'limit') return this.globalLimit(plan);
    if (plan.kind === 'recursion') {
      const define: Physical['define'] = async (stagehand) =>
        batchSource(fieldsOf(output), await runRounds(plan, stagehand)).define(stagehand, {
          ordinals: [...output.keys()],
          columns: output,
          filters: [],
        });
      return { name: 'UnionLoop', detail: listText(output), output, children: [], define };
    }
    const children = plan.children.map((each) => this.plan(each, plan.kind === 'filter' ? conjunctsOf(exprs[0]) : []));
    const [child] = children;
    const input = child.output;
    switch (plan.kind) {
      case 'project':
        return narrow(stageOf(exprs) ?? 'Project', listText(exprs), child, projectRows(exprs, input), {
          output,
          ...carriedOver(child, namedOf(plan)),
          code: () => projection(exprs, input).text,
        });
      case 'filter':
        return narrow('Filter', textOf(exprs[0], 'plan'), child, filterRows(exprs[0], input), {
          code: () => selection(exprs[0], input).text,
        });
      case 'aggregate':
        return planAggregate(plan, child, this.partitions);
      case 'join':
        return planJoin(plan, children, this.conf);
      case 'expand':
        return narrow('Expand', listText(output), child, expandRows(exprs, input, plan.isUnordered), {
          output,
          placement: undefined,
          sortedBy: undefined,
        });
      case 'generate':
        return narrow(
          'Generate',
          textOf(exprs[0], 'plan'),
          child,
          generateRows(exprs[0] as FunctionCall, plan.isOuter, input),
          { output },
        );
      case 'batchEval':
        return planBatchEval(plan, child, this.conf);
      case 'mapBatches':
        return planMapBatches(plan, children, this.conf);
      case 'observe':
        return planObserve(plan, child);
      case 'sample': {
        const { lower, upper, withReplacement, seed } = plan;
        return narrow(
          'Sample',
          `${lower}, ${upper}, ${withReplacement}, ${seed}`,
          child,
          sampleRows({ lower, upper, withReplacement, seed }),
        );
      }
      case 'window': {
        const windows = exprs.map(unaliased) as WindowCall[];
        const { partitionBy, orderBy } = windowParts(windows[0]);
        const ordering = {
          keys: [...partitionBy, ...orderBy],
          directions: [...ascending(partitionBy).directions, ...windows[0].directions],
        };
        return narrow(
          'Window',
          listText(exprs),
          sorted(clustered(child, partitionBy, this.partitions), ordering),
          windowRows(windows, input),
          { output },
        );
      }
      case 'sort': {
        const ordering = { keys: exprs, directions: plan.directions };
        return sorted(plan.isGlobal ? inRanges(child, ordering, this.partitions) : child, ordering, plan.isGlobal);
      }
      case 'repartition':
        return planRepartition(plan, child, this.partitions);
      case 'union': {
        const define: Physical['define'] = (stagehand, parents) =>
          stagehand.define(concatenateRows(), parents, { layout: () => unionLayout(parents) });
        return { name: 'Union', detail: '', output, children, separatesChildren: true, define };
      }
      case 'alias':
      case 'hint':
        return child;
    }
  }
}
