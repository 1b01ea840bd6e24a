// Queries and plans as trees of operators, in the words of Spark's `explain`.
import type { PlanTree } from '../../engine/events/schema.ts';
import { directionText, listText, textOf } from '../expressions/expression-text.ts';
import type { Direction, Expr } from '../expressions/expression.ts';
import type { Syntax } from '../expressions/syntax.ts';
import { subqueriesIn } from '../expressions/traverse.ts';
import type { JoinType, Plan } from './plan.ts';
import type { Query } from './query.ts';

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
  name: string;
  detail: string;
  children: readonly Node[];
}

/** Operators are numbered from 0 in the order that they are printed. `onNumbered` hears of each. */
export function treeOf<Node>(
  root: Node,
  describe: (node: Node) => Described<Node>,
  onNumbered?: (node: Node, id: number) => void,
): PlanTree {
  const tree: PlanTree = [];
  const visit = (node: Node, parent: number | null): void => {
    const [{ name, detail, children }, id] = [describe(node), tree.length];
    tree.push({ id, parent, name, detail: detail.replaceAll('\n', '\\n').slice(0, LONGEST_LINE) });
    onNumbered?.(node, id);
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

function planLine(plan: Plan): string {
  const { exprs, produces } = plan;
  switch (plan.kind) {
    case 'scan':
      return `${plan.source.name} ${listText(produces)} ${plan.source.detail}`;
    case 'project':
      return `Project ${listText(exprs)}`;
    case 'filter':
      return `Filter ${shown(exprs[0])}`;
    case 'aggregate':
      return `Aggregate ${listText(exprs.slice(0, plan.keyCount))}, ${listText(exprs.slice(plan.keyCount))}`;
    case 'expand':
      return `Expand ${exprs.length / produces.length} rows, ${listText(produces)}`;
    case 'window':
      return `Window ${listText(exprs)}`;
    case 'generate':
      return `Generate ${joined(shown(exprs[0]), plan.isOuter, listText(produces))}`;
    case 'mapBatches':
      return `${plan.name} ${joined(shown(exprs[0]), listText(produces))}`;
    case 'batchEval':
      return `BatchEvalPython ${listText(exprs)}`;
    case 'sort':
      return `Sort ${ordersText(exprs, plan.directions)}, ${plan.isGlobal}`;
    case 'limit':
      return `${plan.isLocal ? 'Local' : 'Global'}Limit ${joined(plan.limit, plan.offset ? `offset ${plan.offset}` : '')}`;
    case 'join':
      return `Join ${joined(JOIN_NAMES[plan.type], shown(exprs[0]))}`;
    case 'union':
      return 'Union';
    case 'alias':
      return `SubqueryAlias ${plan.name}`;
    case 'hint':
      return `ResolvedHint (strategy=${plan.hint})`;
    case 'repartition':
      return `Repartition ${joined(plan.how, exprs.length > 0 ? listText(exprs) : '', plan.partitions)}`;
    case 'sample':
      return `Sample ${joined(plan.lower, plan.upper, plan.withReplacement, plan.seed)}`;
    case 'observe':
      return `CollectMetrics ${plan.observer.name}, ${listText(exprs)}`;
    case 'recursion':
      return 'UnionLoop';
  }
}

const describePlan = (plan: Plan): Described<Plan> =>
  describeLine(planLine(plan), [
    ...plan.exprs.flatMap(subqueriesIn).map((subquery) => subquery.plan),
    ...plan.children,
  ]);

export const planTree = (plan: Plan, onNumbered?: (node: Plan, id: number) => void): PlanTree =>
  treeOf(plan, describePlan, onNumbered);

function queryLine(node: Exclude<Query, { kind: 'analyzed' }>): string {
  const list = (items: Syntax[] | 'all'): string => (items === 'all' ? 'ALL' : listText(items));
  switch (node.kind) {
    case 'table':
      return `UnresolvedRelation [${node.parts.join(', ')}]`;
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
      return `Sort ${list(node.orders)}, ${node.isGlobal}`;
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

/** A quote marks what is not resolved yet. */
export function queryTree(root: Query): PlanTree {
  const describe = (node: Query | Plan): Described<Query | Plan> => {
    if ('children' in node) return describePlan(node);
    if (node.kind === 'analyzed') return describe(node.parsed ?? node.plan);
    return describeLine(`'${queryLine(node)}`, [
      ...(node.kind === 'with' ? node.tables.map((table) => table.query) : []),
      ...node.inputs,
    ]);
  };
  return treeOf<Query | Plan>(root, describe);
}
