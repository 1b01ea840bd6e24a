import { message } from '../../engine/events/message.ts';
import { evaluateIfConstant, isClock } from '../codegen/evaluate.ts';
import { allOf, conjunctsOf, isCall, isComparison } from '../expressions/build.ts';
import type { Expr } from '../expressions/expression.ts';
import { mapSame, substitute } from '../expressions/traverse.ts';
import type { Plan } from '../plan/plan.ts';
import { transformUp } from '../plan/traverse.ts';
import { containsType, isFloating } from '../types/data-type.ts';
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

/** The column and the constant of `n = 1`. Floating-point numbers can be equal and yet differ, as 0.0 and -0.0 do. */
function fixedBy(condition: Expr): [number, Expr][] {
  const [column, constant] = ['attribute', 'literal'].map((kind) => condition.args.find((arg) => arg.kind === kind));
  const isExact = column?.kind === 'attribute' && !containsType(column.type, isFloating);
  return isCall(condition, '=') && isExact && constant ? [[column.id, constant]] : [];
}

function propagate(plan: Plan): Plan | undefined {
  const conditions = plan.kind === 'filter' ? conjunctsOf(plan.exprs[0]) : [];
  const constants = new Map(conditions.flatMap(fixedBy));
  if (constants.size === 0) return undefined;
  const takesConstants = (node: Expr): boolean => isComparison(node) && fixedBy(node).length === 0;
  const known = mapSame(conditions, (part) => (takesConstants(part) ? substitute(part, constants) : part));
  return known === conditions ? undefined : { ...plan, exprs: [allOf(known) as Expr] };
}

export const propagateConstants: Rule = {
  name: 'ConstantPropagation',
  reason: message('plans.constantPropagation'),
  apply: (root) => transformUp(root, propagate),
};
