// Rewrites conditions into the forms that joins and scans can use.
import { message } from '../../engine/events/message.ts';
import { isVolatile } from '../codegen/evaluate.ts';
import { allOf, conjunctsOf, isCall, predicate } from '../expressions/build.ts';
import { literal, type Expr } from '../expressions/expression.ts';
import { isNested, STRING } from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import type { Value } from '../values/value.ts';
import { everyExpression, isLiteral, without, type Rule } from './rule.ts';

const OPPOSITES: Record<string, string | undefined> = {
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
  isnull: 'isnotnull',
  isnotnull: 'isnull',
};

/** NOT of a condition, if that can be said more simply. */
function negated(condition: Expr): Expr | undefined {
  if (condition.kind !== 'function') return undefined;
  const { name, args } = condition;
  if (name === 'not') return args[0];
  if (name === 'and' || name === 'or')
    return predicate(name === 'and' ? 'or' : 'and', ...args.map((arg) => negated(arg) ?? predicate('not', arg)));
  const opposite = OPPOSITES[name];
  return opposite ? { ...condition, name: opposite, label: undefined } : undefined;
}

/** `(a AND b) OR (a AND c)` becomes `a AND (b OR c)`, which shows a join its key. */
function factored(choice: Expr): Expr {
  const [left, right] = choice.args.map(conjunctsOf);
  if (left.length + right.length === 2) return choice;
  const ownLeft = without(left, right);
  const common = left.filter((part) => !ownLeft.includes(part));
  if (common.length === 0 || isVolatile(choice)) return choice;
  const [a, b] = [allOf(ownLeft), allOf(without(right, left))];
  return allOf(a && b ? [...common, predicate('or', a, b)] : common) as Expr;
}

/** `n IN (3)` becomes `n = 3`. */
function asEquality({ args: [value, list] }: Expr): Expr | undefined {
  const items = list.kind === 'literal' && !isNested(value.type) ? ((list.value ?? []) as Value[]) : [];
  return items.length === 1 ? predicate('=', value, literal(items[0], value.type)) : undefined;
}

/** `b = true` becomes `b`, and `b = false` becomes `NOT b`. */
function asCondition({ args }: Expr): Expr | undefined {
  const at = args.findIndex((arg) => isLiteral(arg, true) || isLiteral(arg, false));
  if (at < 0 || args.some(({ type }) => type.kind !== 'boolean')) return undefined;
  return isLiteral(args[at], true) ? args[1 - at] : predicate('not', args[1 - at]);
}

function simplify(expr: Expr): Expr {
  const [first] = expr.args;
  if (expr.kind === 'cast' && simpleString(first.type) === simpleString(expr.type)) return first;
  if (isCall(expr, 'in_set')) return asEquality(expr) ?? expr;
  if (isCall(expr, '=')) return asCondition(expr) ?? expr;
  if (isCall(expr, 'not')) return negated(first) ?? expr;
  if (!isCall(expr, 'and') && !isCall(expr, 'or')) return expr;
  const decisive = isCall(expr, 'or');
  const neutral = expr.args.findIndex((arg) => isLiteral(arg, !decisive));
  const settled = expr.args.find((arg) => isLiteral(arg, decisive)) ?? (neutral >= 0 && expr.args[1 - neutral]);
  return settled || (decisive ? factored(expr) : expr);
}

export const simplifyExpressions: Rule = {
  name: 'BooleanSimplification',
  reason: message('plans.booleanSimplification'),
  apply: everyExpression(simplify),
};

function simplifyLike(expr: Expr): Expr {
  const [text, pattern, escape] = expr.args;
  if (!isCall(expr, 'like') || pattern.kind !== 'literal' || typeof pattern.value !== 'string') return expr;
  if (escape && !isLiteral(escape, '\\')) return expr;
  const [, before, part, after] = /^(%?)([^%_\\]+)(%?)$/.exec(pattern.value) ?? [];
  const name = before ? (after ? 'contains' : 'endswith') : after ? 'startswith' : '=';
  return part ? predicate(name, text, literal(part, STRING)) : expr;
}

export const simplifyLikes: Rule = {
  name: 'LikeSimplification',
  reason: message('plans.likeSimplification'),
  apply: everyExpression(simplifyLike),
};
