// Splits the items of a grouped query into an Aggregate node and expressions over its output.
import { errors } from '../../messages/en/errors/sql.ts';
import { AnalysisException } from '../errors.ts';
import { isCall, typedCall, typedCast } from '../expressions/build.ts';
import { textOf } from '../expressions/expression-text.ts';
import {
  alias,
  attributeOf,
  literal,
  newAttribute,
  unaliased,
  type Expr,
  type Named,
} from '../expressions/expression.ts';
import { contains, idsOf, keyOf, mapArgs, readsOnly, replaceIn, sameExpr } from '../expressions/traverse.ts';
import { aggregate, namedOf, outputOf, planNode, project, type Plan, type PlanOf } from '../plan/plan.ts';
import { mapExprs, transformUp } from '../plan/traverse.ts';
import { INT, LONG } from '../types/data-type.ts';
import { toNamed } from './resolver.ts';

/** The function of a window call does not count: it runs over the window, not the group. */
export function hasAggregate(expr: Expr): boolean {
  if (expr.kind === 'window') return [...expr.args[0].args, ...expr.args.slice(1)].some(hasAggregate);
  return expr.kind === 'aggregate' || expr.args.some(hasAggregate);
}

export const isGroupingCall = (expr: Expr): boolean => isCall(expr, 'grouping') || isCall(expr, 'grouping_id');

/** As in Spark, the keys are copied from the last columns. */
function withKeysLast(input: Plan, keys: Expr[]): Plan {
  const columns = outputOf(input);
  const last = keys.flatMap((key) => columns.filter((column) => sameExpr(column, key)));
  const ordered = [...columns.filter((column) => !last.includes(column)), ...last];
  return ordered.every((column, at) => column === columns[at]) ? input : project(input, ordered);
}

/** A bit for each key that a set leaves out, the first key highest. */
const groupingId = (set: number[], keys: number): number =>
  Array.from({ length: keys }, (_, key) => key).reduce((bits, key) => 2 * bits + Number(!set.includes(key)), 0);

/** With grouping sets, each row is first copied for every set, with NULL in the keys that the set leaves out. */
export function groupBy(input: Plan, groupedBy: Expr[], sets?: number[][]): PlanOf<'aggregate'> {
  const nested = groupedBy.find(hasAggregate);
  if (nested)
    throw new AnalysisException(
      'GROUP_BY_AGGREGATE',
      `Aggregate functions are not allowed in GROUP BY, but found "${textOf(nested)}".`,
    );
  const keys = groupedBy.map(toNamed);
  if (!sets) return { ...aggregate(input, keys), groupedBy };
  const columns = [
    ...keys.map(({ name, type }) => newAttribute(name, type)),
    newAttribute('spark_grouping_id', LONG, false),
  ];
  // A set that occurs twice gives its rows twice, so the copies are kept apart by their place.
  const isNumbered = hasRepeats(sets);
  if (isNumbered) columns.push(newAttribute('_gen_grouping_pos', INT, false));
  const exprs = sets.flatMap((set, place) => [
    ...outputOf(input),
    ...groupedBy.map((key, at) => (set.includes(at) ? key : literal(null, key.type))),
    literal(groupingId(set, keys.length), LONG),
    ...(isNumbered ? [literal(place, INT)] : []),
  ]);
  const expand = planNode('expand', [withKeysLast(input, groupedBy)], {
    exprs,
    produces: [...outputOf(input), ...columns],
    isUnordered: true,
  });
  return { ...aggregate(expand, columns), groupedBy, hasSets: true };
}

/** Rewrites expressions over an aggregate's input into ones over its output, adding the aggregates that they need. */
export class Groups {
  private readonly node: PlanOf<'aggregate'>;
  private readonly columns: Named[];
  private readonly keys: string[];
  private readonly inputIds: Set<number>;

  constructor(node: PlanOf<'aggregate'>) {
    this.node = node;
    this.columns = [...namedOf(node)];
    this.keys = (node.groupedBy ?? []).map((key) => keyOf(key));
    this.inputIds = idsOf(outputOf(node.children[0]));
  }

  get plan(): Plan {
    return { ...this.node, exprs: this.columns };
  }

  rewrite<Item extends Expr>(item: Item): Item {
    const result = this.replace(item);
    if (item.kind === 'alias')
      return { ...result, type: result.args[0].type, nullable: item.nullable || result.args[0].nullable } as Item;
    return (item.kind === 'attribute' ? { ...result, name: item.name } : result) as Item;
  }

  private readonly replace = (expr: Expr): Expr => {
    const key = expr.kind === 'literal' || expr.kind === 'alias' ? -1 : this.keys.indexOf(keyOf(expr));
    if (key >= 0) return attributeOf(this.columns[key]);
    if (expr.kind === 'aggregate') return this.aggregateColumn(expr);
    if (expr.kind === 'window')
      return mapArgs(expr, (arg, at) => (at === 0 ? mapArgs(arg, this.replace) : this.replace(arg)));
    if (isGroupingCall(expr)) return this.groupingBits(expr);
    if (expr.kind === 'attribute' && this.inputIds.has(expr.id) && !this.columns.some(({ id }) => id === expr.id)) {
      throw this.notGrouped(expr.name);
    }
    const rewritten = mapArgs(expr, this.replace);
    if (rewritten.kind !== 'subquery') return rewritten;
    const outer = (node: Expr): Expr | undefined =>
      node.kind === 'attribute' && this.inputIds.has(node.id) ? this.replace(node) : undefined;
    return {
      ...rewritten,
      plan: transformUp(rewritten.plan, (node) => mapExprs(node, (each) => replaceIn(each, outer))),
    };
  };

  private aggregateColumn(call: Expr): Expr {
    if (call.args.some((arg) => contains(arg, ({ kind }) => kind === 'aggregate' || kind === 'window'))) {
      const message = errors.nestedAggregate(textOf(call));
      throw new AnalysisException('NESTED_AGGREGATE_FUNCTION', message);
    }
    const known = this.columns.find((column) => sameExpr(unaliased(column), call));
    return attributeOf(known ?? this.columns[this.columns.push(alias(call, textOf(call))) - 1]);
  }

  /** A later sort or filter names a key by the column that the aggregate gives for it. */
  private placeOfKey(expr: Expr): number {
    return this.keys.findIndex((key, at) => key === keyOf(expr) || sameExpr(attributeOf(this.columns[at]), expr));
  }

  private groupingBits(call: Expr): Expr {
    const key = isCall(call, 'grouping') ? this.placeOfKey(call.args[0]) : 0;
    if (!this.node.hasSets || key < 0) {
      throw new AnalysisException('UNSUPPORTED_GROUPING_EXPRESSION', errors.needsGroupingKey(textOf(call)));
    }
    const id = attributeOf(this.columns[this.keys.length]);
    if (isCall(call, 'grouping_id')) return id;
    const shifted = typedCall('shiftright', LONG, [id, literal(this.keys.length - 1 - key, INT)]);
    return typedCast(typedCall('&', LONG, [shifted, literal(1, LONG)]), call.type);
  }

  private notGrouped(name: string): AnalysisException {
    const remedy = errors.groupIt();
    return this.keys.length === 0
      ? new AnalysisException('MISSING_GROUP_BY', errors.noGroupBy(name, remedy))
      : new AnalysisException('MISSING_AGGREGATION', errors.notGrouped(name, remedy));
  }
}

function hasLooseSubquery(expr: Expr, keys: Expr[]): boolean {
  if (expr.kind === 'aggregate' || keys.some((key) => sameExpr(key, expr))) return false;
  return expr.kind === 'subquery'
    ? expr.form === 'scalar' && expr.args.length > 0
    : expr.args.some((arg) => hasLooseSubquery(arg, keys));
}

const hasRepeats = (sets: number[][]): boolean =>
  new Set(sets.map((set) => String([...new Set(set)].sort()))).size < sets.length;

/** Refuses the grouped queries that could be answered, but that Spark does not answer. */
export function checkGrouped(input: Plan, items: Expr[], keys: Expr[], sets: number[][] = [], having?: Expr): void {
  if (![...items, ...keys].every((item) => readsOnly(item, outputOf(input)))) {
    const message = errors.outerInAggregate();
    throw new AnalysisException('UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.CORRELATED_REFERENCE', message);
  }
  if (items.some((item) => hasLooseSubquery(item, keys))) {
    const message =
      'A correlated scalar subquery in a grouped query must be a key, or inside an aggregate such as first.';
    throw new AnalysisException('SCALAR_SUBQUERY_IS_IN_GROUP_BY_OR_AGGREGATE_FUNCTION', message);
  }
  if (having && hasRepeats(sets) && contains(having, isGroupingCall))
    throw new AnalysisException(
      'UNSUPPORTED_GROUPING_EXPRESSION',
      'HAVING cannot use grouping() where a grouping set occurs twice.',
    );
}
