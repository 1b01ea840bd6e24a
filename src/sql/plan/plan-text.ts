// Queries and plans as trees of operators, in the words of Spark's `explain`.
import type { PlanTree } from '../../engine/events/schema.ts';
import { directionText, listText, textOf } from '../expressions/expression-text.ts';
import {
  ASCENDING,
  attributeOf,
  literal,
  unaliased,
  windowParts,
  type Direction,
  type Expr,
  type WindowCall,
} from '../expressions/expression.ts';
import type { Syntax } from '../expressions/syntax.ts';
import { replaceIn, subqueriesIn, substitute } from '../expressions/traverse.ts';
import { DOUBLE } from '../types/data-type.ts';
import {
  groupingUnder,
  namedOf,
  outputOf,
  project,
  type JoinType,
  type Plan,
  type PlanOf,
  type Sampling,
} from './plan.ts';
import type { Query } from './query.ts';
import { mapChildren, mapExprs, transformUp, withChild } from './traverse.ts';

export const JOIN_NAMES: Record<JoinType, string> = {
  inner: 'Inner',
  cross: 'Cross',
  left: 'LeftOuter',
  right: 'RightOuter',
  full: 'FullOuter',
  semi: 'LeftSemi',
  anti: 'LeftAnti',
  existence: 'ExistenceJoin',
};

const LONGEST_LINE = 2000;

export interface Described<Node> {
  /** By default, its place in the order of printing. */
  id?: number;
  name: string;
  detail: string;
  children: readonly Node[];
}

export function treeOf<Node>(root: Node, describe: (node: Node) => Described<Node>): PlanTree {
  const tree: PlanTree = [];
  const visit = (node: Node, parent: number | null): void => {
    const { name, detail, children, id = tree.length } = describe(node);
    tree.push({ id, parent, name, detail: detail.replaceAll('\n', '\\n').slice(0, LONGEST_LINE) });
    for (const child of children) visit(child, id);
  };
  visit(root, null);
  return tree;
}

/** A line's first word is its operator's name. */
function describeLine<Node>(line: string, children: Node[]): Described<Node> {
  const [name] = line.split(' ', 1);
  return { name, detail: line.slice(name.length + 1), children };
}

export const ordersText = (keys: readonly Expr[], directions: readonly Direction[]): string =>
  `[${keys.map((key, at) => `${textOf(key, 'plan')} ${directionText(directions[at])}`).join(', ')}]`;

const joined = (...parts: (string | number | boolean | undefined)[]): string =>
  parts.filter((part) => part !== undefined && part !== '').join(', ');

const shown = (node: Syntax | undefined): string | undefined => node && textOf(node, 'plan');

const SIZE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB'];

/** Spark takes a size that it does not know to be the largest long. */
export function bytesText(given: number): string {
  const bytes = Math.floor(Math.min(given, 2 ** 63));
  const unit = Math.max(
    0,
    SIZE_UNITS.findLastIndex((_, at) => bytes >= 2 * 1024 ** at),
  );
  return `${(bytes / 1024 ** unit).toFixed(1)} ${SIZE_UNITS[unit]}`;
}

export function expandText({ exprs, produces }: Plan): string {
  const width = produces.length;
  const rows = Array.from({ length: exprs.length / width }, (_, row) => exprs.slice(row * width, (row + 1) * width));
  return `[${rows.map(listText).join(', ')}], ${listText(produces)}`;
}

export function windowText({ exprs }: Plan): string {
  const first = unaliased(exprs[0]) as WindowCall;
  const { partitionBy, orderBy } = windowParts(first);
  const clauses = [listText(partitionBy), ordersText(orderBy, first.directions)];
  return joined(listText(exprs), ...clauses.filter((clause) => clause !== '[]'));
}

export const sampleText = ({ lower, upper, withReplacement, seed }: Sampling): string =>
  joined(...[lower, upper].map((bound) => shown(literal(bound, DOUBLE))), withReplacement, seed);

function scanLine({ source, produces }: PlanOf<'scan'>): string {
  if (source.relation) return source.relation(produces);
  if (source.standsFor) return `EmptyRelation ${planLine(source.standsFor)}`;
  if (source.isLocal) return `LocalRelation ${joined(source.isEmpty ? '<empty>' : '', listText(produces))}`;
  if (produces.length === 0 && source.rows === 1) return 'OneRowRelation';
  return source.ranges ? `Range ${source.detail}` : `LogicalRDD ${listText(produces)}, false`;
}

function repartitionLine({ how, exprs, directions, partitions }: PlanOf<'repartition'>): string {
  if (exprs.length === 0) return `Repartition ${joined(partitions, how !== 'coalesce')}`;
  return `RepartitionByExpression ${joined(how === 'range' ? ordersText(exprs, directions) : listText(exprs), partitions)}`;
}

/** `results` are those of a projection that an aggregate takes in. */
function planLine(plan: Plan, results?: Expr[]): string {
  const { exprs, produces } = plan;
  switch (plan.kind) {
    case 'scan':
      return scanLine(plan);
    case 'project':
      return exprs.length > 0 ? `Project ${listText(exprs)}` : 'Project';
    case 'filter':
      return `Filter ${shown(exprs[0])}`;
    case 'aggregate':
      return `Aggregate ${joined(plan.keyCount > 0 ? listText(exprs.slice(0, plan.keyCount).map(unaliased)) : '', listText(results ?? exprs))}`;
    case 'expand':
      return `Expand ${expandText(plan)}`;
    case 'window':
      return `Window ${windowText(plan)}`;
    case 'generate':
      return `Generate ${joined(shown(exprs[0]), plan.isOuter, listText(produces))}`;
    case 'mapBatches':
      return `${plan.name} ${joined(shown(exprs[0]), listText(produces))}`;
    case 'batchEval':
      return `BatchEvalPython ${listText(exprs.map(unaliased))}, ${listText(namedOf(plan).map(attributeOf))}`;
    case 'sort':
      return `Sort ${ordersText(exprs, plan.directions)}, ${plan.isGlobal}`;
    case 'limit':
      return `${plan.isLocal ? 'Local' : 'Global'}Limit ${joined(plan.limit, plan.offset ? `offset ${plan.offset}` : '')}`;
    case 'join': {
      const hints = (plan.hints ?? []).map(
        (hint, at) => hint && `${at === 0 ? 'left' : 'right'}Hint=(strategy=${hint})`,
      );
      return `Join ${joined(JOIN_NAMES[plan.type], shown(exprs[0]), ...hints)}`;
    }
    case 'union':
      return 'Union';
    case 'alias':
      return plan.isView ? `View (\`${plan.name}\`, ${listText(outputOf(plan))})` : `SubqueryAlias ${plan.name}`;
    case 'hint':
      return `ResolvedHint (strategy=${plan.hint})`;
    case 'repartition':
      return repartitionLine(plan);
    case 'sample':
      return `Sample ${sampleText(plan)}`;
    case 'observe':
      return `CollectMetrics ${plan.observer.name}, ${listText(exprs)}`;
    case 'recursion':
      return 'UnionLoop';
  }
}

/** Spark's aggregate includes the projection of its results, and its limit is a global one above a local one. */
function describePlan(plan: Plan): Described<Plan> {
  const [grouping, subqueries] = [groupingUnder(plan), plan.exprs.flatMap(subqueriesIn).map((own) => own.plan)];
  if (grouping) {
    const calls = new Map(namedOf(grouping).map((named) => [named.id, unaliased(named)]));
    const results = namedOf(plan).map((named) =>
      named.kind === 'alias'
        ? substitute(named, calls)
        : (namedOf(grouping).find(({ id }) => id === named.id) ?? named),
    );
    return describeLine(planLine(grouping, results), [...subqueries, ...grouping.children]);
  }
  const isGlobal = plan.kind === 'limit' && !plan.isLocal && plan.limit < Infinity;
  const children = isGlobal ? [{ ...plan, isLocal: true, limit: plan.limit + plan.offset, offset: 0 }] : plan.children;
  return describeLine(planLine(plan), [...subqueries, ...children]);
}

/** Spark's logical scan has all its columns, and a projection above its filter drops the others. */
function withWholeScans(plan: Plan, isProjected = false): Plan {
  const scan = plan.kind === 'filter' ? plan.children[0] : plan;
  if (scan.kind !== 'scan' || !scan.whole)
    return mapChildren(plan, (child) => withWholeScans(child, plan.kind === 'project'));
  const whole = { ...scan, produces: scan.whole, whole: undefined };
  const read = plan === scan ? whole : withChild(plan, whole);
  return isProjected ? read : project(read, scan.produces);
}

/** With the casts of constants, which Spark leaves to its optimizer. */
export const asAnalyzed = (root: Plan): Plan =>
  transformUp(root, (plan) =>
    mapExprs(plan, (expr) => replaceIn(expr, (node) => (node.kind === 'literal' ? node.foldedFrom : undefined))),
  );

/** `suffixOf` adds to each line. */
export const planTree = (root: Plan, suffixOf = (_plan: Plan): string => ''): PlanTree =>
  treeOf(withWholeScans(root), (plan) => {
    const described = describePlan(plan);
    return { ...described, detail: described.detail + suffixOf(plan) };
  });

const withDirection = (arg: Syntax): Syntax =>
  arg.kind === 'order' ? arg : { kind: 'order', arg, direction: ASCENDING };

function queryLine(node: Exclude<Query, { kind: 'analyzed' }>): string {
  const list = (items: Syntax[] | 'all'): string => (items === 'all' ? 'ALL' : listText(items));
  switch (node.kind) {
    case 'table':
      return `UnresolvedRelation [${node.parts.join(', ')}], [], false`;
    case 'values':
      return `UnresolvedInlineTable ${node.rows.slice(0, 20).map(list).join(', ')}`;
    case 'tableFunction':
      return `UnresolvedTableValuedFunction ${shown(node.call)}`;
    case 'select':
      if (!node.grouping) return `Project ${list(node.items)}`;
      return `Aggregate ${joined(list(node.grouping.keys), list(node.items), node.having && `having ${shown(node.having)}`)}`;
    case 'filter':
      return `Filter ${shown(node.condition)}`;
    case 'sort':
      return `Sort ${list(node.orders === 'all' ? 'all' : node.orders.map(withDirection))}, ${node.isGlobal}`;
    case 'limit':
      return `GlobalLimit ${joined(shown(node.limit), node.offset && `offset ${shown(node.offset)}`)}`;
    case 'join':
      return `Join ${joined(JOIN_NAMES[node.type], shown(node.on), node.using && `using ${node.using}`)}`;
    case 'setOperation':
      return `${node.operator.replace(/./, (first) => first.toUpperCase())} ${node.keepsDuplicates ? 'all' : 'distinct'}`;
    case 'alias':
      return `SubqueryAlias ${joined(node.name, node.columns?.join(', '))}`;
    case 'lateralView':
      return `Generate ${shown(node.call)}`;
    case 'with':
      return `CTE [${node.tables.map(({ name }) => name).join(', ')}]`;
    case 'pivot':
      return `Pivot ${joined(shown(node.column), list(node.values), list(node.aggregates))}`;
    case 'hint':
      return `UnresolvedHint ${node.name}, ${list(node.args)}`;
    default:
      return node.kind.replace(/./, (first) => first.toUpperCase());
  }
}

/** A quote marks what is not resolved yet. Spark resolves a DataFrame's inputs first; `isAsWritten` shows them before that. */
export function queryTree(root: Query, isAsWritten = true): PlanTree {
  const locals = new Set<Query>();
  const describe = (node: Query | Plan): Described<Query | Plan> => {
    if ('children' in node) return describePlan(node);
    if (node.kind === 'analyzed') return describe((isAsWritten && node.parsed) || asAnalyzed(node.plan));
    if (node.kind === 'limit' && !node.offset && !locals.has(node)) {
      const local = { ...node };
      locals.add(local);
      return describeLine(`'${queryLine(node)}`, [local]);
    }
    return describeLine(`'${locals.has(node) ? queryLine(node).replace('Global', 'Local') : queryLine(node)}`, [
      ...(node.kind === 'with' ? node.tables.map((table) => table.query) : []),
      ...node.inputs,
    ]);
  };
  return treeOf<Query | Plan>(root, describe);
}
