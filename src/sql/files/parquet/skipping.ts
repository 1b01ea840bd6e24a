// Tells from the extents of a row group's columns that none of its rows can pass a pushed filter.
import type { Attribute, Expr, Literal } from '../../expressions/expression.ts';
import { comparatorOf, compareStrings } from '../../values/compare.ts';
import type { Value } from '../../values/value.ts';
import type { Extent } from './statistics.ts';

/** Conditions that `PushedFilters` prints, and the columns that are read, in their order. */
export interface PushedFilters {
  conditions: Expr[];
  columns: Attribute[];
}

/** For each comparison, whether it holds of a value that is below the constant, equal to it, and above it. */
const COMPARISONS: Record<string, boolean[] | undefined> = {
  '<': [true, false, false],
  '<=': [true, true, false],
  '=': [false, true, false],
  '<=>': [false, true, false],
  '>=': [false, true, true],
  '>': [false, false, true],
};

type Order = (value: Value, constant: Value) => number;

const byPrefix: Order = (text, prefix) =>
  compareStrings((text as string).slice(0, (prefix as string).length), prefix as string);

/** Whether a value may be below the constant, equal to it, and above it. */
function sidesOf({ mayHaveValue, bounds }: Extent, constant: Value, order: Order): boolean[] {
  if (!mayHaveValue || !bounds) return [mayHaveValue, mayHaveValue, mayHaveValue];
  const [low, high] = bounds.map((bound) => order(bound, constant));
  return [low < 0, low <= 0 && high >= 0, high > 0];
}

function mayTestGive(truth: boolean, name: string, args: Expr[], extentOf: (column: Attribute) => Extent): boolean {
  const at = args.findIndex(({ kind }) => kind === 'attribute');
  const [extent, order] = [extentOf(args[at] as Attribute), comparatorOf(args[at].type)];
  const constant = (args[1 - at] as Literal | undefined)?.value;
  if (name === 'isnull' || name === 'isnotnull')
    return truth === (name === 'isnull') ? extent.mayHaveNull : extent.mayHaveValue;
  if (constant === null || (name === '<=>' && !truth && extent.mayHaveNull)) return true;
  if (name === 'in_set')
    return !truth || (constant as Value[]).some((each) => each !== null && sidesOf(extent, each, order)[1]);
  const isPrefix = name === 'startswith' && typeof constant === 'string';
  const holds = COMPARISONS[isPrefix ? '=' : name];
  if (!holds) return extent.mayHaveValue;
  const sides = sidesOf(extent, constant, isPrefix ? byPrefix : order);
  return sides.some((isPossible, side) => isPossible && holds[at === 0 ? side : 2 - side] === truth);
}

/** Whether the condition may be `truth` for some row. NULL is neither true nor false. */
export function mayGive(truth: boolean, condition: Expr, extentOf: (column: Attribute) => Extent): boolean {
  if (condition.kind !== 'function')
    return sidesOf(extentOf(condition as Attribute), truth, comparatorOf(condition.type))[1];
  const { name, args } = condition;
  if (name === 'not') return mayGive(!truth, args[0], extentOf);
  if (name !== 'and' && name !== 'or') return mayTestGive(truth, name, args, extentOf);
  const parts = args.map((part) => mayGive(truth, part, extentOf));
  return truth === (name === 'and') ? !parts.includes(false) : parts.includes(true);
}
