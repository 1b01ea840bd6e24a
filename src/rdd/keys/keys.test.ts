import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toColumn } from '../records/column.ts';
import { keysEqual } from './equality.ts';
import { hashCode } from './hash.ts';
import { KeyIndex } from './key-index.ts';
import { compareKeys } from './ordering.ts';
import { sortedRows } from './sort.ts';

const SEEDED = { seed: 1, numRuns: 30 };
const many = <T>(item: fc.Arbitrary<T>) => fc.array(item, { minLength: 150, maxLength: 500, size: 'max' });
const word = fc.string({ unit: fc.constantFrom('a', 'b', '\0'), maxLength: 3 });

test.each<[string, fc.Arbitrary<unknown>]>([
  ['integers', fc.oneof(fc.integer(), fc.nat(3))],
  ['doubles', fc.oneof(fc.double(), fc.constantFrom(0, -0, NaN, 1))],
  ['strings with a long common start', word.map((end) => `a common start ${end}`)],
  ['strings that end where a leading part does', word.map((end) => `aaaaaa${end}`)],
  ['strings of any script', fc.string({ unit: 'binary', maxLength: 5 })],
  ['tuples', fc.tuple(fc.nat(1), word, fc.nat(2))],
  ['lists of uneven length', fc.array(fc.nat(1), { minLength: 1, maxLength: 3 })],
  ['numbers and nulls', fc.option(fc.nat(9))],
])('%s sort as a stable comparison sort orders them', (_, key) => {
  const property = fc.property(many(key), fc.boolean(), (keys, ascending) => {
    const expected = [...keys.keys()].sort((a, b) => compareKeys(keys[a], keys[b]) * (ascending ? 1 : -1));
    expect([...sortedRows(toColumn(keys), ascending)]).toEqual(expected);
  });
  fc.assert(property, SEEDED);
});

test('the index numbers keys as a search by equality does', () => {
  const key = fc.oneof(
    fc.integer({ min: -40, max: 120 }),
    fc.constantFrom('a', 'Aa', 'BB', NaN, null, -0),
    fc.tuple(word),
  );
  const property = fc.property(many(key), (keys) => {
    const distinct = keys.filter((each, row) => keys.findIndex((other) => keysEqual(each, other)) === row);
    const expected = keys.map((each) => distinct.findIndex((other) => keysEqual(each, other)));
    expect([...new KeyIndex().addAll(keys)]).toEqual(expected);
  });
  fc.assert(property, SEEDED);
});

test('a copy of any key equals it and hashes alike', () => {
  const key = fc.anything({ withMap: true, withSet: true, withDate: true, withBigInt: true, withTypedArray: true });
  const property = fc.property(key, (original) => {
    const copy = structuredClone(original);
    expect([keysEqual(original, copy), hashCode(original)]).toEqual([true, hashCode(copy)]);
  });
  fc.assert(property, { ...SEEDED, numRuns: 300 });
});

test('objects are equal whatever the order of their fields, and unequal in type or value', () => {
  expect(keysEqual({ a: 1, b: [2] }, { b: [2], a: 1 })).toBe(true);
  expect(hashCode({ a: 1, b: [2] })).toBe(hashCode({ b: [2], a: 1 }));
  expect([keysEqual({ a: 1 }, { a: '1' }), keysEqual([1], { 0: 1 }), keysEqual(null, undefined)]).not.toContain(true);
});

test('inside a tuple, a Long hashes as the Int that it fits', () => {
  for (const n of [-1, 7, -(2 ** 31)]) expect(hashCode([BigInt(n), 'a'])).toBe(hashCode([n, 'a']));
});
