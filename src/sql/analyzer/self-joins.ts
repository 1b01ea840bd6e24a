// Both sides of a self-join start with the same columns. As in Spark, the right side's get new ids, a column taken from
// a DataFrame always means the left's, and it is refused where it could have meant the copy.
import { errors } from '../../messages/en/errors/sql.ts';
import { evaluateIfConstant } from '../codegen/evaluate.ts';
import { AnalysisException } from '../errors.ts';
import { isCall } from '../expressions/build.ts';
import type { Attribute, Expr } from '../expressions/expression.ts';
import { idsOf, replaceIn } from '../expressions/traverse.ts';
import { outputOf, type Plan } from '../plan/plan.ts';
import { nodesOf, renew } from '../plan/traverse.ts';
import { sameName, type Namespace } from './environment.ts';
import { lookUp } from './names.ts';

const definedIds = (plan: Plan): Set<number> =>
  idsOf(nodesOf(plan).flatMap((node) => [...node.produces, ...node.exprs.filter((expr) => expr.kind === 'alias')]));

/** The right side, with new ids for the columns that the left also defines. */
export function apartFrom(left: Plan, right: Plan): Plan {
  const taken = definedIds(left);
  return [...definedIds(right)].some((id) => taken.has(id)) ? renew(right, taken) : right;
}

/** The copy of a DataFrame's column that a self-join has put among the columns of these plans. */
export function copyOf({ id, name, frame }: Attribute, plans: readonly Plan[]): Attribute | undefined {
  const twins = plans
    .flatMap(outputOf)
    .filter((column) => column.id !== id && sameName(column.name, name, { isCaseSensitive: false }));
  if (frame === undefined || twins.length === 0) return undefined;
  const owners = plans.flatMap(nodesOf).filter(({ tag }) => tag?.frame === frame);
  const copies = new Set(owners.map((owner) => outputOf(owner)[owner.tag?.ids.indexOf(id) ?? -1]?.id));
  return twins.find((twin) => copies.has(twin.id));
}

export function refuseAmbiguous(column: Attribute, plans: readonly Plan[], namespace: Namespace): void {
  if (!namespace.refusesAmbiguousSelfJoins || !copyOf(column, plans)) return;
  throw new AnalysisException('AMBIGUOUS_COLUMN_REFERENCE', errors.selfJoin(column.name));
}

const isEquality = (expr: Expr): boolean => isCall(expr, '=') || isCall(expr, '<=>');
const uncast = (expr: Expr): Expr => (expr.kind === 'cast' ? uncast(expr.args[0]) : expr);

/** Checks a join's condition, in which `df.id == df.id` can only be meant to compare the two sides. */
export function separateSides(condition: Expr, sides: [Plan, Plan], namespace: Namespace): Expr {
  const isDirect = sides[0].tag?.frame === sides[1].tag?.frame;
  return replaceIn(condition, (expr) => {
    if (expr.kind === 'attribute') refuseAmbiguous(expr, sides, namespace);
    if (!isEquality(expr)) return undefined;
    const [a, b] = expr.args.map(uncast);
    if (isDirect && [a, b].some(({ kind }) => kind === 'attribute') && [a, b].some(evaluateIfConstant)) return expr;
    if (a.kind !== 'attribute' || b.kind !== 'attribute' || a.id !== b.id) return undefined;
    if (expr.args.some(({ kind }) => kind === 'cast')) return expr;
    const args = sides.map((side) => lookUp([a.name], outputOf(side), namespace)?.column);
    return args.every((column) => column !== undefined) ? { ...expr, args } : expr;
  });
}
