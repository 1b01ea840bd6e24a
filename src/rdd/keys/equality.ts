import { membersOf } from './hash.ts';

/** Keys are equal by value, as Scala's tuples and case classes are. A class may have its own `equals` and `hashCode`. */
export function keysEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object') return Object.is(a, b);
  return a !== null && b !== null && objectsEqual(a, b);
}

function objectsEqual(a: object, b: object): boolean {
  if (Array.isArray(a)) return Array.isArray(b) && itemsEqual(a, b);
  // By name, because a class that has travelled is a copy.
  if (a.constructor?.name !== b.constructor?.name) return false;
  if ('equals' in a && typeof a.equals === 'function') return Boolean(a.equals(b));
  if (ArrayBuffer.isView(a)) return itemsEqual(a as Uint8Array, b as Uint8Array);
  if (a instanceof Date) return Object.is(a.getTime(), (b as Date).getTime());
  const [ours, theirs] = [membersOf(a), membersOf(b)];
  if (ours.length !== theirs.length) return false;
  return ours.every((member, at) => keysEqual(member, theirs[at]) || theirs.some((other) => keysEqual(member, other)));
}

function itemsEqual(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (!keysEqual(a[at], b[at])) return false;
  return true;
}
