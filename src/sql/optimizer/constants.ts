import { message } from '../../engine/events/message.ts';
import { evaluateIfConstant, isClock } from '../codegen/evaluate.ts';
import { isCall } from '../expressions/build.ts';
import type { Expr } from '../expressions/expression.ts';
import { rewriteUp } from '../expressions/traverse.ts';
import { mapExprs, transformUp } from '../plan/traverse.ts';
import { simpleString } from '../types/type-text.ts';
import type { Rule } from './rule.ts';

const everyExpression =
  (rewrite: (expr: Expr) => Expr): Rule['apply'] =>
  (root) =>
    transformUp(root, (plan) => mapExprs(plan, (expr) => rewriteUp(expr, rewrite)));

const isLiteral = (expr: Expr, value: boolean): boolean => expr.kind === 'literal' && expr.value === value;

export const readClock: Rule = {
  name: 'ComputeCurrentTime',
  reason: message('plans.computeCurrentTime'),
  apply(root) {
    let present: Expr | undefined;
    const replace: Rule['apply'] = everyExpression((expr) => {
      if (isClock(expr)) return (present ??= evaluateIfConstant(expr) ?? expr);
      const plan = expr.kind === 'subquery' && replace(expr.plan);
      return plan && plan !== expr.plan ? { ...expr, plan } : expr;
    });
    return replace(root);
  },
};

export const foldConstants: Rule = {
  name: 'ConstantFolding',
  reason: message('plans.constantFolding'),
  apply: everyExpression((expr) =>
    expr.kind !== 'literal' && expr.args.every(({ kind }) => kind === 'literal')
      ? (evaluateIfConstant(expr) ?? expr)
      : expr,
  ),
};

export const simplifyExpressions: Rule = {
  name: 'BooleanSimplification',
  reason: message('plans.booleanSimplification'),
  apply: everyExpression((expr) => {
    const [first] = expr.args;
    if (expr.kind === 'cast' && simpleString(first.type) === simpleString(expr.type)) return first;
    if (isCall(expr, 'not') && isCall(first, 'not')) return first.args[0];
    if (!isCall(expr, 'and') && !isCall(expr, 'or')) return expr;
    const decisive = isCall(expr, 'or');
    const neutral = expr.args.findIndex((arg) => isLiteral(arg, !decisive));
    return expr.args.find((arg) => isLiteral(arg, decisive)) ?? (neutral < 0 ? expr : expr.args[1 - neutral]);
  }),
};

export const pruneFilters: Rule = {
  name: 'PruneFilters',
  reason: message('plans.pruneFilters'),
  apply: (root) =>
    transformUp(root, (plan) =>
      plan.kind === 'filter' && isLiteral(plan.exprs[0], true) ? plan.children[0] : undefined,
    ),
};
