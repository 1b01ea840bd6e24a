import { isCollection } from './hash.ts';

/** Keys are equal by value, as Scala's tuples and case classes are. A class may have its own `equals` and `hashCode`. */
export function keysEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object') return Object.is(a, b);
  return a !== null && b !== null && objectsEqual(a, b);
}

function objectsEqual(a: object, b: object): boolean {
  if (Array.isArray(a)) return Array.isArray(b) && itemsEqual(a, b);
  // By name, because a class that has travelled is a copy.
  if (a.constructor !== b.constructor && a.constructor?.name !== b.constructor?.name) return false;
  if ('equals' in a && typeof a.equals === 'function') return Boolean(a.equals(b));
  if (ArrayBuffer.isView(a)) return itemsEqual(a as Uint8Array, b as Uint8Array);
  if (a instanceof Date) return Object.is(a.getTime(), (b as Date).getTime());
  return isCollection(a) ? membersEqual([...a], [...(b as Set<unknown>)]) : fieldsEqual(a as Fields, b as Fields);
}

type Fields = Record<string, unknown>;

function fieldsEqual(a: Fields, b: Fields): boolean {
  for (const name in a) if (!keysEqual(a[name], b[name]) || !(name in b)) return false;
  return Object.keys(a).length === Object.keys(b).length;
}

function membersEqual(a: unknown[], b: unknown[]): boolean {
  if (a.length !== b.length) return false;
  return a.every((member, at) => keysEqual(member, b[at]) || b.some((other) => keysEqual(member, other)));
}

function itemsEqual(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (!keysEqual(a[at], b[at])) return false;
  return true;
}
