// Small functions that the API's own operations send to tasks.
import { registerNames, shippable } from '../../engine/serialization/index.ts';
import type { Ordering } from '../keys/ordering.ts';
import { checkNumber } from '../stat-counter.ts';
import { directed } from '../tasks/actions.ts';

export const FUNCTIONS = {
  nothing: (): null => null,
  one: (): number => 1,
  first: <T>(first: T): T => first,
  add: (a: number, b: number): number => a + b,
  addNumber: (sum: number, record: unknown): number => sum + checkNumber(record),
  isOnBothSides: ([, [left, right]]: [unknown, unknown[][]]): boolean => left.length > 0 && right.length > 0,
};
registerNames('rdd.functions', FUNCTIONS);

/** Of two records, the one that comes first in the order. */
export const earlier = shippable('rdd.earlier', <T>(given: Ordering<T> | undefined, ascending: boolean) => {
  const ordering = directed(given, ascending);
  return (a: T, b: T): T => (ordering(a, b) <= 0 ? a : b);
});
