import { message } from '../../engine/events/message.ts';
import { unsupported } from '../errors.ts';
import { allOf, conjunctsOf } from '../expressions/build.ts';
import { alias, attributeOf, type Alias, type Expr } from '../expressions/expression.ts';
import { contains, mapArgs, readsOnly, sameExpr } from '../expressions/traverse.ts';
import { outputOf, planNode, project, type Plan } from '../plan/plan.ts';
import { mapExprs, transformUp } from '../plan/traverse.ts';
import { filterBy, partitioned, type Rule } from './rule.ts';

const isBatched = (expr: Expr): boolean => expr.kind === 'udf' && expr.udf.perRow === undefined;
const hasBatched = (expr: Expr): boolean => contains(expr, isBatched);

/** Moves the innermost calls into nodes under `plan`, and goes on until none is left. */
function extract(plan: Plan): Plan {
  if (!plan.exprs.some(hasBatched)) return plan;
  const calls = plan.children.map((): Alias[] => []);
  const replace = (expr: Expr): Expr => {
    if (!isBatched(expr) || expr.args.some(hasBatched)) return mapArgs(expr, replace);
    const own = calls[plan.children.findIndex((child) => readsOnly(expr, outputOf(child)))];
    if (!own) throw unsupported('A Python UDF in a lambda, or over both sides of an outer join,');
    return attributeOf(
      own.find(({ args }) => sameExpr(args[0], expr)) ?? own[own.push(alias(expr, `pythonUDF${own.length}`)) - 1],
    );
  };
  const rewritten = mapExprs(plan, replace);
  const children = plan.children.map((child, at) =>
    calls[at].length > 0 ? planNode('batchEval', [child], { exprs: calls[at] }) : child,
  );
  return extract({ ...rewritten, children });
}

function separate(plan: Plan): Plan | undefined {
  if (plan.kind === 'mapBatches' || !plan.exprs.some(hasBatched)) return undefined;
  const [withCalls, plain] = partitioned(conjunctsOf(plan.exprs[0]), hasBatched);
  const isInner = plan.kind === 'join' && (plan.type === 'inner' || plan.type === 'cross');
  const rest = allOf(plain);
  const below =
    plan.kind === 'filter' ? filterBy(plan.children[0], plain) : isInner && { ...plan, exprs: rest ? [rest] : [] };
  const result = extract(below ? filterBy(below, withCalls) : plan);
  return outputOf(result).length === outputOf(plan).length ? result : project(result, outputOf(plan));
}

export const extractBatchUdfs: Rule = {
  name: 'ExtractPythonUDFs',
  reason: message('plans.extractPythonUDFs'),
  apply: (root) => transformUp(root, separate),
};
