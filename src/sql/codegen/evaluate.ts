// Computes constant expressions on the driver.
import { SqlError } from '../errors.ts';
import { literal, type Expr, type Literal } from '../expressions/expression.ts';
import { contains } from '../expressions/traverse.ts';
import { declarationOf, FUNCTIONS } from '../functions/registry.ts';
import { Batch } from '../operators/batch.ts';
import { casterOf } from '../values/cast.ts';
import type { Value } from '../values/value.ts';
import { projection } from './programs.ts';

export const isVolatile = (expr: Expr): boolean =>
  contains(expr, (node) => node.kind === 'function' && Boolean(declarationOf(node).volatile));

/** It has one value throughout an action, which the optimizer fills in. */
export const isClock = (expr: Expr): boolean =>
  expr.kind === 'function' && declarationOf(expr) === FUNCTIONS.current_timestamp;

function isConstant(expr: Expr): boolean {
  if (expr.kind === 'literal') return true;
  if (expr.kind !== 'function') return expr.kind === 'cast' && isConstant(expr.args[0]);
  const { volatile, generate, window } = declarationOf(expr);
  return !volatile && !generate && !window && expr.args.every(isConstant);
}

export function evaluate(expr: Expr): Value {
  if (expr.kind === 'literal') return expr.value;
  if (expr.kind !== 'cast') return projection([expr], []).instantiate(0)(new Batch(1, [])).valueAt(0, 0);
  const value = evaluate(expr.args[0]);
  return value === null ? null : casterOf(expr.args[0].type, expr.type, expr.mode, expr.timeZone)(value);
}

/** Gives nothing for an expression that fails, since it may stand in a branch that no row takes. */
export function evaluateIfConstant(expr: Expr): Literal | undefined {
  try {
    return isConstant(expr) ? literal(evaluate(expr), expr.type) : undefined;
  } catch (error) {
    if (error instanceof SqlError) return undefined;
    throw error;
  }
}
