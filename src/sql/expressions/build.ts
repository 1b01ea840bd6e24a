// Makes calls whose arguments are known to fit, for the analyzer's and the optimizer's own rewrites.
import { BOOLEAN, isFloating, VOID, type DataType } from '../types/data-type.ts';
import { literal, type AggregateCall, type Expr } from './expression.ts';

const SEMANTICS = { ansi: true, timeZone: 'UTC' };

export function typedCall(
  name: string,
  type: DataType,
  args: Expr[],
  nullable = args.some((arg) => arg.nullable),
): Expr {
  return { kind: 'function', name, args, type, nullable, ...SEMANTICS };
}

export function typedAggregate(name: string, type: DataType, args: Expr[], nullable = true): AggregateCall {
  return { kind: 'aggregate', name, args, type, nullable, distinct: false, filtered: false, ...SEMANTICS };
}

export const predicate = (name: string, ...args: Expr[]): Expr => typedCall(name, BOOLEAN, args);

export const isNotNull = (expr: Expr): Expr => typedCall('isnotnull', BOOLEAN, [expr], false);

export function typedCast(arg: Expr, type: DataType): Expr {
  return { kind: 'cast', args: [arg], type, nullable: arg.nullable, mode: 'ansi', timeZone: SEMANTICS.timeZone };
}

export const nullOf = (type: DataType): Expr => typedCast(literal(null, VOID), type);

/** A key by which rows are grouped or joined. */
export const normalized = (key: Expr): Expr =>
  isFloating(key.type) ? typedCall('normalizenanandzero', key.type, [key]) : key;

export const isCall = (expr: Expr, name: string): boolean => expr.kind === 'function' && expr.name === name;

const COMPARISONS = new Set(['=', '<=>', '<', '<=', '>', '>=']);

export const isComparison = (expr: Expr): boolean => expr.kind === 'function' && COMPARISONS.has(expr.name);

export const conjunctsOf = (expr: Expr | undefined): Expr[] =>
  !expr ? [] : isCall(expr, 'and') ? expr.args.flatMap(conjunctsOf) : [expr];

export const allOf = (conditions: readonly Expr[]): Expr | undefined =>
  conditions.length === 0 ? undefined : conditions.reduce((left, right) => predicate('and', left, right));
