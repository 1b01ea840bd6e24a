// Order and equality of values. NaN equals itself and is the largest number, and NULL comes first.
import { innerTypes, isFloating, isNested, type DataType } from '../types/data-type.ts';
import { definitionOf } from '../types/user-types.ts';
import type { MapValue, Value } from './value.ts';

export type Comparator = (a: Value, b: Value) => number;

/** Whether values are primitives, which a Map or a Set tells apart as SQL does. */
export const isPrimitive = (type: DataType): boolean =>
  !isNested(type) && type.kind !== 'binary' && type.kind !== 'interval';

/** Whether JavaScript's own `===` gives SQL's answer. */
export const comparesNatively = (type: DataType): boolean => isPrimitive(type) && !isFloating(type);

// Strings are in the order of their code points. JavaScript's order of UTF-16 units differs only among these.
const HIGH_UNIT = /[\uD800-\uFFFF]/g;
const rankOfUnit = (unit: number): number => (unit < 0xd800 ? unit : unit < 0xe000 ? unit + 0x2000 : unit - 0x800);

/** A string that JavaScript puts where SQL puts this one. Nearly always it is the same string. */
export const sortableText = (text: string): string =>
  text.search(HIGH_UNIT) < 0
    ? text
    : text.replace(HIGH_UNIT, (unit) => String.fromCharCode(rankOfUnit(unit.charCodeAt(0))));

export function compareStrings(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let at = 0; at < shared; at++) {
    if (a.charCodeAt(at) !== b.charCodeAt(at)) return rankOfUnit(a.charCodeAt(at)) - rankOfUnit(b.charCodeAt(at));
  }
  return a.length - b.length;
}

function comparePrimitives(a: Value, b: Value): number {
  if (typeof a === 'string' && typeof b === 'string') return compareStrings(a, b);
  if (a === b) return 0;
  if (a === null || b === null) return a === null ? -1 : 1;
  if ((a as number) < (b as number)) return -1;
  return (a as number) > (b as number) ? 1 : Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

export function comparatorOf(type: DataType): Comparator {
  if (isPrimitive(type)) return comparePrimitives;
  if (type.kind === 'udt') {
    const { sqlType, toSql } = definitionOf(type);
    const compare = comparatorOf(sqlType);
    return (a, b) => compare(a === null ? a : toSql(a), b === null ? b : toSql(b));
  }
  const inner = innerTypes(type).map(comparatorOf);
  return (a, b) => {
    if (a === null || b === null) return comparePrimitives(a, b);
    const [left, right] = [a as Value[], b as Value[]];
    for (let at = 0; at < left.length && at < right.length; at++) {
      const order = (inner[at] ?? inner[0] ?? comparePrimitives)(left[at], right[at]);
      if (order !== 0) return order;
    }
    return left.length - right.length;
  };
}

export function directedComparator(type: DataType, order: { ascending: boolean; nullsFirst: boolean }): Comparator {
  const [compare, { ascending, nullsFirst }] = [comparatorOf(type), order];
  return (a, b) => ((a === null || b === null ? nullsFirst : ascending) ? compare(a, b) : compare(b, a));
}

function keyText(type: DataType): (value: Value) => string {
  if (isPrimitive(type)) return (value) => (typeof value === 'string' ? JSON.stringify(value) : String(value));
  if (type.kind === 'udt') {
    const { sqlType, toSql } = definitionOf(type);
    const stored = keyText(sqlType);
    return (value) => stored(value === null ? value : toSql(value));
  }
  const inner = innerTypes(type).map(keyText);
  return (value) => {
    if (value === null) return 'null';
    if (type.kind !== 'map')
      return `[${Array.from(value as Value[], (each, at) => (inner[at] ?? inner[0] ?? String)(each))}]`;
    const { keys, values } = value as MapValue;
    return `{${keys.map((key, at) => `${inner[0](key)}:${inner[1](values[at])}`).sort()}}`;
  };
}

/** Gives equal values, and only those, the same key in a Map. */
export function keyMakerOf(type: DataType): (value: Value) => unknown {
  if (isPrimitive(type)) return (value) => value;
  const text = keyText(type);
  return (value) => (value === null ? null : text(value));
}

/** For a type that can hold -0.0, the function that makes it 0.0, as Spark shows it in a key. */
export function zeroNormalizerOf(type: DataType): ((value: Value) => Value) | undefined {
  if (isFloating(type)) return (value) => (value === 0 ? 0 : value);
  const inner = innerTypes(type).map(zeroNormalizerOf);
  if (type.kind === 'map' || !inner.some(Boolean)) return undefined;
  return (values) => (values as Value[] | null)?.map((each, at) => inner[at % inner.length]?.(each) ?? each) ?? null;
}

/** Up to this many values, looking through them is quicker than making a Set. */
export const FEW_VALUES = 16;

/** Keeps the first of equal values. */
export function withoutRepeats(type: DataType): (values: Value[]) => Value[] {
  const [keyOf, isPlain] = [keyMakerOf(type), comparesNatively(type)];
  return (values) => {
    if (isPlain && values.length <= FEW_VALUES) return values.filter((value, at) => values.indexOf(value) === at);
    const seen = new Set<unknown>();
    return values.filter((value) => seen.size < seen.add(keyOf(value)).size);
  };
}

/** As `toSorted`, which takes longer to start than a few values take to be put in their places. */
export function sortedBy(compare: Comparator, values: Value[]): Value[] {
  if (values.length > FEW_VALUES) return values.toSorted(compare);
  const sorted = values.slice();
  for (let next = 1; next < sorted.length; next++) {
    let at = next;
    for (; at > 0 && compare(sorted[at - 1], values[next]) > 0; at--) sorted[at] = sorted[at - 1];
    sorted[at] = values[next];
  }
  return sorted;
}
