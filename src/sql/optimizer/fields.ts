import { message } from '../../engine/events/message.ts';
import { isCall } from '../expressions/build.ts';
import { unaliased, type Expr } from '../expressions/expression.ts';
import { everyExpression, isLiteral, type Rule } from './rule.ts';

/** `struct(a, b).b` becomes `b`, after which nothing needs `a`. */
function fieldTaken(expr: Expr): Expr {
  const [struct, name] = expr.args;
  if (!isCall(expr, 'get_field') || !isCall(struct, 'struct') || struct.type.kind !== 'struct') return expr;
  const value = struct.args[struct.type.fields.findIndex((field) => isLiteral(name, field.name))];
  return value ? unaliased(value) : expr;
}

export const takeFields: Rule = {
  name: 'SimplifyExtractValueOps',
  reason: message('plans.simplifyExtractValue'),
  apply: everyExpression(fieldTaken),
};
