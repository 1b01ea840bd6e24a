import { message } from '../../engine/events/message.ts';
import { evaluateIfConstant, isClock } from '../codegen/evaluate.ts';
import type { Expr } from '../expressions/expression.ts';
import { everyExpression, type Rule } from './rule.ts';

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
