import { errors } from '../../messages/en/errors/rdd.ts';
import { preview } from '../records/preview.ts';
import { BoxedNumber } from './boxed-number.ts';

/** Negative if `a` comes first, positive if `b` does, and zero for a tie. */
export type Ordering<T> = (a: T, b: T) => number;

/** Scala's natural order: numbers with NaN last, strings by code unit, tuples field by field, and null first. */
export function compareKeys(a: unknown, b: unknown): number {
  if (typeof a === 'number' && typeof b === 'number') {
    return a < b ? -1 : a > b ? 1 : a === b ? 0 : Number(Number.isNaN(a)) - Number(Number.isNaN(b));
  }
  if (typeof a === 'string' && typeof b === 'string') return a === b ? 0 : a < b ? -1 : 1;
  if (Array.isArray(a) && Array.isArray(b)) {
    for (let at = 0; at < a.length && at < b.length; at++) {
      const order = compareKeys(a[at], b[at]);
      if (order !== 0) return order;
    }
    return a.length - b.length;
  }
  return compareOthers(a, b);
}

const isQuantity = (key: unknown): key is number =>
  typeof key === 'number' || typeof key === 'bigint' || typeof key === 'boolean' || key instanceof Date;

function compareOthers(a: unknown, b: unknown): number {
  if (a == null || b == null) return Number(a != null) - Number(b != null);
  if (a instanceof BoxedNumber || b instanceof BoxedNumber) return compareKeys(a.valueOf(), b.valueOf());
  if (isQuantity(a) && isQuantity(b)) return a < b ? -1 : a > b ? 1 : 0;
  const { compareTo, compare = compareTo } = a as Record<string, unknown>;
  if (typeof compare === 'function') return compare.call(a, b);
  throw new TypeError(errors.noOrder(preview(a), preview(b)));
}

/** A function of one argument is taken to give the key to order by. */
export function orderingOf<T>(given: Ordering<T> | undefined): Ordering<T> {
  if (given?.length !== 1) return given ?? compareKeys;
  const keyOf = given as (record: T) => unknown;
  return (a, b) => compareKeys(keyOf(a), keyOf(b));
}
