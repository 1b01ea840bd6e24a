// Rules that move a constant to where it can be computed once.
import { message } from '../../engine/events/message.ts';
import { evaluateIfConstant } from '../codegen/evaluate.ts';
import { isCall, isComparison, predicate, typedCall } from '../expressions/build.ts';
import { literal, TRUE, type Expr } from '../expressions/expression.ts';
import { BOOLEAN, INTEGRAL_BITS, isIntegral } from '../types/data-type.ts';
import { fitsBits, type Long } from '../values/long.ts';
import { everyExpression, isLiteral, type Rule } from './rule.ts';

/** The place of the other argument, where a comparison has one constant. */
function comparedWithConstant(expr: Expr): number {
  if (!isComparison(expr)) return -1;
  const constants = expr.args.map(({ kind }) => kind === 'literal');
  return constants.includes(true) ? constants.indexOf(false) : -1;
}

/** `cast(n as bigint) > 5` becomes `n > 5`. */
function unwrapCast(expr: Expr): Expr {
  const at = comparedWithConstant(expr);
  const [cast, constant] = [expr.args[at], expr.args[1 - at]];
  if (cast?.kind !== 'cast' || constant.kind !== 'literal' || constant.value === null) return expr;
  const [column] = cast.args;
  const [own, wider] = [column, cast].map(({ type }) => INTEGRAL_BITS[type.kind]);
  if (!own || !wider || own > wider || !fitsBits(constant.value as Long, own)) return expr;
  return { ...expr, args: expr.args.map((arg) => (arg === cast ? column : literal(constant.value, column.type))) };
}

export const unwrapCasts: Rule = {
  name: 'UnwrapCastInBinaryComparison',
  reason: message('plans.unwrapCast'),
  apply: everyExpression(unwrapCast),
};

/** `(n + 1) + 2` becomes `n + 3`. */
function gatherConstants(expr: Expr): Expr {
  const name = isCall(expr, '+') ? '+' : '*';
  const operandsOf = (node: Expr): Expr[] =>
    isCall(node, name) && node.type.kind === expr.type.kind ? node.args.flatMap(operandsOf) : [node];
  if (!isCall(expr, name) || !isIntegral(expr.type)) return expr;
  const operands = operandsOf(expr);
  const constants = operands.filter(({ kind }) => kind === 'literal');
  if (constants.length < 2) return expr;
  const combined = (all: Expr[]): Expr => all.reduce((a, b) => ({ ...expr, args: [a, b], label: undefined }));
  const constant = evaluateIfConstant(combined(constants));
  return constant ? combined([...operands.filter(({ kind }) => kind !== 'literal'), constant]) : expr;
}

export const reorderConstants: Rule = {
  name: 'ReorderAssociativeOperator',
  reason: message('plans.reorderAssociative'),
  apply: everyExpression(gatherConstants),
};

/** `CASE WHEN c THEN 'a' ELSE 'b' END = 'a'` becomes `c <=> true`. */
function compareBranches(expr: Expr): Expr {
  const at = comparedWithConstant(expr);
  const choice = expr.args[at];
  if (!choice || !(isCall(choice, 'case') || isCall(choice, 'if')) || choice.args.length !== 3) return expr;
  const [test, ...branches] = choice.args;
  const [yes, no] = branches.map((branch) => evaluateIfConstant({ ...expr, args: expr.args.with(at, branch) }));
  if (!yes || !no || test.type.kind !== 'boolean') return expr;
  const holds = test.nullable ? typedCall('<=>', BOOLEAN, [test, TRUE], false) : test;
  if (isLiteral(yes, true) && isLiteral(no, false)) return holds;
  return isLiteral(yes, false) && isLiteral(no, true) ? predicate('not', holds) : expr;
}

export const compareInBranches: Rule = {
  name: 'PushFoldableIntoBranches',
  reason: message('plans.pushFoldableIntoBranches'),
  apply: everyExpression(compareBranches),
};
