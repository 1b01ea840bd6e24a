// Turns subqueries into joins. One that stands alone and gives a value or a list is instead run before the query.
import { message } from '../../engine/events/message.ts';
import { foldOf } from '../codegen/programs.ts';
import { unsupported } from '../errors.ts';
import { allOf, conjunctsOf, isCall, predicate, typedAggregate, typedCall } from '../expressions/build.ts';
import {
  alias,
  attributeOf,
  literal,
  newAttribute,
  TRUE,
  unaliased,
  type AggregateCall,
  type Attribute,
  type Expr,
  type Subquery,
} from '../expressions/expression.ts';
import {
  contains,
  distinctColumns,
  idsOf,
  mapArgs,
  readsOnly,
  referencesOf,
  substitute,
} from '../expressions/traverse.ts';
import { aggregate, join, namedOf, outputOf, planNode, project, type Plan, type PlanOf } from '../plan/plan.ts';
import { outerColumns, transformUp, withChild } from '../plan/traverse.ts';
import { BOOLEAN, DOUBLE, INT } from '../types/data-type.ts';
import { definitionsOf, filterBy, partitioned, type Rule } from './rule.ts';
import { removeAliases } from './structure.ts';

/** A plan that no longer mentions the outer query, and the conditions that tie it to that query's rows. */
interface Pulled {
  plan: Plan;
  ties: Expr[];
}

/** Whether the ties fix the value of each of the plan's columns that they use, so that it can be grouped by those. */
function areEqualities({ plan, ties }: Pulled): boolean {
  const own = idsOf(outputOf(plan));
  const isOuter = (expr: Expr): boolean => referencesOf([expr]).every(({ id }) => !own.has(id));
  const isEquality = (tie: Expr): boolean =>
    (isCall(tie, '=') || isCall(tie, '<=>')) &&
    tie.args.some(isOuter) &&
    tie.args.every((arg) => isOuter(arg) || arg.kind === 'attribute');
  return ties.every((tie) => isOuter(tie) || isEquality(tie));
}

/** Turns any ties into equalities, by joining the plan to each distinct set of the outer values that they use. */
function overOuterValues({ plan, ties }: Pulled, input: Plan): Pulled {
  const outer = distinctColumns(referencesOf(ties)).filter((column) => !readsOnly(column, outputOf(plan)));
  const copies = outer.map((column) => alias(column, column.name));
  const columns = copies.map(attributeOf);
  const renamed = new Map(outer.map(({ id }, at) => [id, columns[at]]));
  return {
    plan: join('inner', plan, aggregate(input, copies), allOf(ties.map((tie) => substitute(tie, renamed)))),
    ties: outer.map((column, at) => predicate('<=>', column, columns[at])),
  };
}

/** A limit holds for each outer row, so the rows are numbered within each value of the columns that tie them to it. */
function limitEach(plan: PlanOf<'limit'>, input: Plan): Pulled {
  const [child] = plan.children;
  if (child.kind === 'project') return decorrelate(withChild(child, withChild(plan, child.children[0])), input);
  const pulled = decorrelate(child, input);
  const { plan: rows, ties } = areEqualities(pulled) ? pulled : overOuterValues(pulled, input);
  const keys = distinctColumns(referencesOf(ties)).filter((column) => readsOnly(column, outputOf(rows)));
  const [orderBy, directions] = child.kind === 'sort' ? [child.exprs, child.directions] : [[], []];
  const args = [typedCall('row_number', INT, []), ...keys, ...orderBy];
  const frame = { unit: 'rows' as const, lower: -Infinity, upper: 0 };
  const place = alias({ kind: 'window', args, directions, frame, type: INT, nullable: false }, 'rn');
  const isPast = (count: number): Expr => predicate('>', attributeOf(place), literal(count, DOUBLE));
  const kept = [isPast(plan.offset), predicate('not', isPast(plan.offset + plan.limit))];
  return { plan: filterBy(planNode('window', [rows], { exprs: [place] }), kept), ties };
}

/** `input` gives the rows of the outer query. */
function decorrelate(plan: Plan, input: Plan): Pulled {
  if (outerColumns(plan).length === 0) return { plan, ties: [] };
  if (plan.kind === 'limit') return limitEach(plan, input);
  const pulled = plan.children.map((child) => decorrelate(child, input));
  const below = plan.kind === 'aggregate' && !areEqualities(pulled[0]) ? overOuterValues(pulled[0], input) : pulled[0];
  const inner = pulled.flatMap((each) => outputOf(each.plan));
  if (plan.kind === 'filter' || (plan.kind === 'join' && (plan.type === 'inner' || plan.type === 'cross'))) {
    const [own, ties] = partitioned(conjunctsOf(plan.exprs[0]), (condition) => readsOnly(condition, inner));
    const source = plan.kind === 'filter' ? below.plan : join('inner', below.plan, pulled[1].plan);
    return { plan: filterBy(source, own), ties: [...pulled.flatMap((each) => each.ties), ...ties] };
  }
  if (!plan.exprs.every((expr) => readsOnly(expr, inner)))
    throw unsupported("A column of the outer query outside a subquery's WHERE");
  if (plan.kind === 'sort' || plan.kind === 'hint') return below;
  if (plan.kind !== 'project' && plan.kind !== 'aggregate')
    throw unsupported(`A ${plan.kind} in a correlated subquery`);
  const added = distinctColumns(referencesOf(below.ties)).filter(
    (column) => readsOnly(column, outputOf(below.plan)) && !readsOnly(column, outputOf(plan)),
  );
  if (plan.kind === 'project') return { ...below, plan: project(below.plan, [...namedOf(plan), ...added]) };
  return {
    ...below,
    plan: aggregate(
      below.plan,
      [...added, ...namedOf(plan).slice(0, plan.keyCount)],
      namedOf(plan).slice(plan.keyCount),
    ),
  };
}

function matching({ form, plan, args }: Subquery, input: Plan, isNullAware: boolean): [Plan, Expr | undefined] {
  const pulled = decorrelate(plan, input);
  const equalities = (form === 'in' ? outputOf(plan) : []).map((column, at) => {
    const equal = predicate('=', args[at], column);
    return isNullAware && equal.nullable ? predicate('or', equal, predicate('isnull', equal)) : equal;
  });
  const condition = allOf([...equalities, ...pulled.ties]);
  return [condition ? pulled.plan : planNode('limit', [pulled.plan], { limit: 1, offset: 0 }), condition];
}

/** Joins a scalar subquery's value to the input. An outer row with no match sees the aggregates of no rows. */
function joinScalar({ plan }: Subquery, input: Plan): [Plan, Expr] {
  let node = plan;
  let value: Expr = outputOf(plan)[0];
  for (; node.kind === 'project'; node = node.children[0]) value = substitute(value, definitionsOf(node));
  if (node.kind !== 'aggregate' || node.keyCount > 0) {
    const only = alias(typedAggregate('only_value', value.type, [value]), 'value');
    node = aggregate(node, [], [only]);
    value = attributeOf(only);
  }
  const { plan: grouped, ties } = decorrelate(node, input);
  const mark = alias(TRUE, 'alwaysTrue');
  const orEmpty = namedOf(node).map((named): [number, Expr] => {
    const { zero, result = (state: unknown) => state } = foldOf(unaliased(named) as AggregateCall);
    const [column, empty] = [attributeOf(named), literal(result(zero()), named.type)];
    return [
      named.id,
      empty.value === null
        ? column
        : typedCall('if', named.type, [predicate('isnull', attributeOf(mark)), empty, column]),
    ];
  });
  return [
    join('left', input, project(grouped, [...outputOf(grouped), mark]), allOf(ties)),
    substitute(value, new Map(orEmpty)),
  ];
}

/** Whether it is left for the driver to run first and put in as a constant. */
const runsFirst = ({ form, plan }: Subquery): boolean =>
  form !== 'exists' && outputOf(plan).length === 1 && outerColumns(plan).length === 0;

const prepared = (subquery: Subquery): Subquery => ({
  ...subquery,
  plan: rewriteAll(removeAliases.apply(subquery.plan)),
});

function rewriteNode(given: Plan): Plan | undefined {
  if (!given.exprs.some((expr) => contains(expr, ({ kind }) => kind === 'subquery'))) return undefined;
  if (given.kind === 'join' && given.type === 'inner')
    return rewriteNode(filterBy(join('inner', given.children[0], given.children[1]), given.exprs));
  let [input] = given.children;
  const markOf = (subquery: Subquery, isNullAware: boolean): Attribute => {
    const mark = newAttribute('exists', BOOLEAN, false);
    input = { ...join('existence', input, ...matching(subquery, input, isNullAware)), produces: [mark] };
    return mark;
  };
  // As in Spark, IN is never unknown where it is not the whole of a filter's condition.
  const replace = (expr: Expr, isNegated = false): Expr => {
    const node = mapArgs(expr, (arg) => replace(arg, isCall(expr, 'not')));
    if (node.kind !== 'subquery') return node;
    const subquery = prepared(node);
    if (runsFirst(subquery) && (subquery.form === 'scalar' || isNegated || given.children.length > 1)) return subquery;
    if (given.children.length > 1) throw unsupported("A correlated subquery in an outer join's condition");
    if (subquery.form !== 'scalar') return markOf(subquery, isNegated);
    const [joined, value] = joinScalar(subquery, input);
    input = joined;
    return value;
  };
  /** A whole condition of a filter that is EXISTS, NOT EXISTS or IN is a semi or an anti join. */
  const becomesJoin = (condition: Expr): boolean => {
    const test = isCall(condition, 'not') ? condition.args[0] : condition;
    if (test.kind !== 'subquery' || test.form === 'scalar' || (test !== condition && runsFirst(test))) return false;
    const [right, on] = matching(prepared(mapArgs(test, (arg) => replace(arg))), input, test !== condition);
    input = join(test === condition ? 'semi' : 'anti', input, right, on);
    return true;
  };
  const exprs = (
    given.kind === 'filter' ? conjunctsOf(given.exprs[0]).filter((part) => !becomesJoin(part)) : given.exprs
  ).map((expr) => replace(expr));
  const result =
    given.kind === 'filter'
      ? filterBy(input, exprs)
      : { ...given, exprs, children: [input, ...given.children.slice(1)] };
  return outputOf(result).length === outputOf(given).length ? result : project(result, outputOf(given));
}

const rewriteAll = (root: Plan): Plan => transformUp(root, rewriteNode);

export const rewriteSubqueries: Rule = {
  name: 'RewriteSubquery',
  reason: message('plans.rewriteSubquery'),
  apply: rewriteAll,
};
