// Projections, filters and scans, and what a scan takes over from the filter above it.
import { projection, selection } from '../codegen/programs.ts';
import { allOf, conjunctsOf, isCall } from '../expressions/build.ts';
import { columnsText, countedText, listText, textOf } from '../expressions/expression-text.ts';
import { stageOf, type Expr } from '../expressions/expression.ts';
import { idsOf, referencesOf } from '../expressions/traverse.ts';
import { filterRows, projectRows } from '../operators/narrow.ts';
import { namedOf, outputOf, type Plan, type PlanOf } from '../plan/plan.ts';
import type { PushedScan, ScanRequest, Source } from '../plan/source.ts';
import { pruningFilter, pruningText, type Pruning } from './dynamic-pruning.ts';
import { carriedOver, SINGLE } from './exchanges.ts';
import { narrow, type Physical } from './physical.ts';

export function planProject(plan: Plan, child: Physical): Physical {
  const [{ exprs }, input] = [plan, child.output];
  return narrow(
    stageOf(exprs) ?? 'Project',
    exprs.length > 0 ? listText(exprs) : '',
    child,
    projectRows(exprs, input),
    {
      output: outputOf(plan),
      ...carriedOver(child, namedOf(plan)),
      lines: () => [countedText('Output', exprs), countedText('Input', input)],
      code: () => projection(exprs, input).text,
    },
  );
}

export function planFilter(condition: Expr, child: Physical): Physical {
  const [text, input] = [textOf(condition, 'plan'), child.output];
  const checked = conjunctsOf(condition).filter(
    (part) => isCall(part, 'isnotnull') && part.args[0].kind === 'attribute',
  );
  const present = idsOf(referencesOf(checked));
  return narrow('Filter', text, child, filterRows(condition, input), {
    output: input.map((column) => (present.has(column.id) ? { ...column, nullable: false } : column)),
    lines: () => [countedText('Input', input), `Condition : ${text}`],
    code: () => selection(condition, input).text,
  });
}

/** A source that takes no filters is a range, an RDD or rows on the driver. */
function plainScan(source: Source, { columns }: ScanRequest): Partial<Physical> {
  const { name, detail, ranges, isLocal, isEmpty, standsFor } = source;
  if (standsFor) return { name: 'EmptyRelation', standsFor };
  if (isLocal) return { detail: `${isEmpty ? '<empty>, ' : ''}${listText(columns)}` };
  if (!ranges) return { name, detail: columnsText(columns), isTight: true };
  const directions = [{ ascending: ranges.ascending, nullsFirst: ranges.ascending }];
  const { partitions } = ranges;
  return {
    detail,
    placement: partitions === 1 ? SINGLE : { kind: 'range', partitions, keySets: [columns], directions },
    sortedBy: [{ keys: columns, directions }],
  };
}

export function planScan(plan: PlanOf<'scan'>, condition?: Expr): Physical {
  const { source, ordinals, produces: columns } = plan;
  const scanOf = (request: ScanRequest, prunings: Pruning[] = []): [Physical, PushedScan | undefined] => {
    const pushed = source.pushDown?.({ ...request, laterFilters: prunings.map(pruningText) });
    const physical: Physical = {
      name: source.name,
      detail: '',
      ...(pushed?.operator ?? plainScan(source, request)),
      filters: pushed && request.filters,
      output: columns,
      children: [],
      logical: plan,
      tag: plan.tag,
      prunings,
      prunedBy: (more) => (pushed?.isInFolders?.(more.key) ? scanOf(request, [...prunings, more])[0] : undefined),
      define(stagehand) {
        const filters = [...request.filters, ...prunings.map((pruning) => pruningFilter(pruning, stagehand))];
        return source.define(stagehand, { ...request, filters });
      },
    };
    if (pushed?.operator.placement) physical.unbucketed = () => scanOf({ ...request, byBucket: false }, prunings)[0];
    return [physical, pushed];
  };
  const [scan, pushed] = scanOf({ ordinals, columns, filters: conjunctsOf(condition), byBucket: true });
  const rest = pushed ? allOf(pushed.remaining) : condition;
  if (!rest) return scan;
  return {
    ...planFilter(rest, scan),
    concern: pushed?.missed && { kind: 'notPushed', subject: textOf(pushed.missed) },
  };
}

/** A projection of a filtered scan, for a source that `filtersUnreadColumns`. */
export function planPrunedScan(plan: Plan, source: PlanOf<'scan'>, condition: Expr): Physical {
  const { ordinals, produces } = source;
  const { remaining } = source.source.pushDown!({ ordinals, columns: produces, filters: conjunctsOf(condition) });
  const needed = idsOf(referencesOf([...plan.exprs, ...remaining]));
  const isNeeded = (_: unknown, at: number): boolean => needed.has(produces[at].id);
  const rows = planScan(
    { ...source, ordinals: ordinals.filter(isNeeded), produces: produces.filter(isNeeded) },
    condition,
  );
  const isSame = (expr: Expr, at: number): boolean => expr.kind === 'attribute' && expr.id === rows.output[at]?.id;
  return plan.exprs.length === rows.output.length && plan.exprs.every(isSame) ? rows : planProject(plan, rows);
}
