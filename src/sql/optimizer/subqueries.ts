// Turns subqueries into joins. One that stands alone and gives a value is instead run before the query.
import { message } from '../../engine/events/message.ts';
import { evaluateIfConstant, isVolatile } from '../codegen/evaluate.ts';
import { unsupported } from '../errors.ts';
import { allOf, conjunctsOf, isCall, predicate, typedAggregate, typedCall } from '../expressions/build.ts';
import { alias, attributeOf, newAttribute, type Expr, type Subquery } from '../expressions/expression.ts';
import { contains, mapArgs, readsOnly, referencesOf, subqueriesIn, substitute } from '../expressions/traverse.ts';
import {
  aggregate,
  isInner,
  join,
  namedOf,
  outputOf,
  planNode,
  project,
  type Plan,
  type PlanOf,
} from '../plan/plan.ts';
import { mapChildren, outerColumns, renew, transformDown, transformUp } from '../plan/traverse.ts';
import { arrayOf, BOOLEAN } from '../types/data-type.ts';
import { Decorrelator, resultOfNoRows } from './decorrelate.ts';
import { inJoinOrder } from './join-order.ts';
import { fitsInJoin } from './pushdown.ts';
import { definitionsOf, filterBy, partitioned, type Rule } from './rule.ts';
import { removeAliases } from './structure.ts';

function matching({ form, plan, args }: Subquery, input: Plan, isNullAware: boolean): [Plan, Expr | undefined] {
  const pulled = new Decorrelator(plan, input).pull(plan);
  const equalities = (form === 'in' ? outputOf(plan) : []).map((column, at) => {
    const equal = predicate('=', args[at], column);
    return isNullAware && equal.nullable ? predicate('or', equal, predicate('isnull', equal)) : equal;
  });
  const condition = allOf([...equalities, ...pulled.ties]);
  return [condition ? pulled.plan : planNode('limit', [pulled.plan], { limit: 1, offset: 0 }), condition];
}

/** Whether a value that is computed from a total is NULL where the total is of no rows. */
function isNullOfNoRows(value: Expr, total: Plan): boolean {
  const results = new Map(namedOf(total).map((named) => [named.id, resultOfNoRows(named)]));
  return evaluateIfConstant(substitute(value, results))?.value === null;
}

/** Joins a scalar subquery's value to the input. */
function joinScalar({ plan }: Subquery, input: Plan): [Plan, Expr] {
  let node = plan;
  let value: Expr = outputOf(plan)[0];
  for (; node.kind === 'project'; node = node.children[0]) value = substitute(value, definitionsOf(node));
  if (node.kind === 'scan' && node.produces.length === 0) return [input, value];
  const mayHaveMany = node.kind !== 'aggregate' || node.keyCount > 0;
  if (mayHaveMany) {
    // The rows are counted only after the join, since too many for a key that no outer row has is no error.
    const rows = alias(typedAggregate('first_rows', arrayOf(value.type), [value], false), 'rows');
    node = aggregate(node, [], [rows]);
    value = typedCall('only_value', value.type, [attributeOf(rows)], true);
  }
  const decorrelator = new Decorrelator(node, input);
  if (!mayHaveMany && isNullOfNoRows(value, node)) {
    const result = alias(value, outputOf(plan)[0].name);
    return [decorrelator.joinResult(node, result), { ...attributeOf(result), nullable: true }];
  }
  const [joined, values] = decorrelator.joinTotal(input, node);
  return [joined, substitute(value, new Map(outputOf(node).map(({ id }, at) => [id, values[at]])))];
}

/** Whether it is left for the driver to run first and put in as a constant. */
const runsFirst = ({ form, plan }: Subquery): boolean =>
  form !== 'exists' && outputOf(plan).length === 1 && outerColumns(plan).length === 0;

/** Such an IN stays a condition while filters are moved and inferred. */
const isList = (expr: Expr): expr is Subquery =>
  expr.kind === 'subquery' &&
  expr.form === 'in' &&
  runsFirst(expr) &&
  expr.args.every((arg) => subqueriesIn(arg).length === 0);

const withoutSubqueries = (plan: Plan): Plan => rewriteAll(removeAliases.apply(plan), false);
const prepared = (subquery: Subquery): Subquery => ({ ...subquery, plan: withoutSubqueries(subquery.plan) });

/** Turns a join whose right side uses columns of its left into one that does not. */
export function joinLaterally(node: PlanOf<'join'>): Plan {
  const [left, right] = node.children;
  const inner = withoutSubqueries(right);
  const { plan, ties } = new Decorrelator(inner, left).pull(inner);
  return project(join(node.type, left, plan, allOf([...ties, ...node.exprs])), outputOf(node));
}

/** A subquery about one side of an inner join is asked of that side, so that fewer rows are joined. */
function askedOfSides(plan: Plan): Plan | undefined {
  const { kind, exprs, children, tag } = plan;
  const [below] = children;
  if (kind !== 'filter' || below.kind !== 'join' || !isInner(below.type) || fitsInJoin(exprs[0])) return undefined;
  const ordered = inJoinOrder(plan);
  if (ordered) return askedOfSides(ordered) ?? ordered;
  const conditions = conjunctsOf(exprs[0]);
  const sideOf = (condition: Expr): number =>
    !fitsInJoin(condition) && !isVolatile(condition) && referencesOf([condition]).length > 0
      ? below.children.findIndex((side) => readsOnly(condition, outputOf(side)))
      : -1;
  const on = (side: number): Expr[] => conditions.filter((condition) => sideOf(condition) === side);
  if (on(-1).length === conditions.length) return undefined;
  const joined = mapChildren(below, (side, at) => transformDown(filterBy(side, on(at)), askedOfSides));
  const rest = filterBy(joined, on(-1));
  return { ...rest, tag: tag ?? rest.tag };
}

function rewriteNode(given: Plan, keepsLists: boolean): Plan | undefined {
  if (!given.exprs.some((expr) => contains(expr, ({ kind }) => kind === 'subquery'))) return undefined;
  if (given.kind === 'join' && given.type === 'inner')
    return rewriteNode(filterBy(join('inner', given.children[0], given.children[1]), given.exprs), keepsLists);
  const inputs = [...given.children];
  // As in Spark, IN is never unknown where it is not the whole of a filter's condition.
  const replace = (expr: Expr, isNegated = false): Expr => {
    const isConnective = isCall(expr, 'and') || isCall(expr, 'or');
    const node = mapArgs(expr, (arg) => replace(arg, isCall(expr, 'not') ? !isNegated : isConnective && isNegated));
    if (node.kind !== 'subquery') return node;
    const subquery = prepared(node);
    if (runsFirst(subquery) && (subquery.form === 'scalar' || isNegated || given.children.length > 1)) return subquery;
    const side = inputs.findIndex((input) => readsOnly(subquery, outputOf(input)));
    if (side < 0) throw unsupported("A subquery that uses both sides of an outer join's condition");
    const input = inputs[side];
    let value: Expr;
    if (subquery.form === 'scalar') [inputs[side], value] = joinScalar(subquery, input);
    else {
      value = newAttribute('exists', BOOLEAN, false);
      inputs[side] = { ...join('existence', input, ...matching(subquery, input, isNegated)), produces: [value] };
    }
    return value;
  };
  /** A whole condition of a filter that is EXISTS, NOT EXISTS or IN is a semi or an anti join. */
  const becomesJoin = (condition: Expr): boolean => {
    const test = isCall(condition, 'not') ? condition.args[0] : condition;
    if (test.kind !== 'subquery' || test.form === 'scalar') return false;
    const subquery = prepared(mapArgs(test, (arg) => replace(arg)));
    const [right, matches] = matching(subquery, inputs[0], test !== condition);
    inputs[0] = { ...join(test === condition ? 'semi' : 'anti', inputs[0], right, matches), isSubquery: true };
    return true;
  };
  const stays = (part: Expr): boolean => keepsLists && isList(part);
  const exprs =
    given.kind === 'filter'
      ? conjunctsOf(given.exprs[0])
          .filter((part) => stays(part) || !becomesJoin(part))
          .map((part) => (stays(part) ? part : replace(part)))
      : given.exprs.map((expr) => replace(expr));
  const result = given.kind === 'filter' ? filterBy(inputs[0], exprs) : { ...given, exprs, children: inputs };
  return outputOf(result).length === outputOf(given).length ? result : project(result, outputOf(given));
}

const rewriteAll = (root: Plan, keepsLists: boolean): Plan =>
  transformUp(transformDown(root, askedOfSides), (plan) => rewriteNode(plan, keepsLists));

export const rewriteSubqueries: Rule = {
  name: 'RewriteSubquery',
  reason: message('plans.rewriteSubquery'),
  apply: (root) => rewriteAll(root, true),
};

/** Makes semi joins of the lists that were left. `improved` optimizes a list's own plan. */
export const joinLists = (improved: (plan: Plan) => Plan): Rule => ({
  name: 'RewritePredicateSubquery',
  reason: message('plans.rewriteSubquery'),
  apply: (root) =>
    transformUp(root, (plan) => {
      const [lists, rest] = partitioned(plan.kind === 'filter' ? conjunctsOf(plan.exprs[0]) : [], isList);
      if (lists.length === 0) return undefined;
      const joined = (lists as Subquery[]).reduce(
        (input, list): Plan => {
          const sides = matching({ ...list, plan: improved(renew(list.plan)) }, input, false);
          return { ...join('semi', input, ...sides), isSubquery: true };
        },
        filterBy(plan.children[0], rest),
      );
      return { ...joined, tag: plan.tag };
    }),
});
