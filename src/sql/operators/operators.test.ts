import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toColumn } from '../../rdd/records/column.ts';
import { Vector } from '../columns/vector.ts';
import { newAttribute } from '../expressions/expression.ts';
import { DOUBLE, STRING } from '../types/data-type.ts';
import { Batch } from './batch.ts';
import { KeyTable } from './key-table.ts';
import { placeInRanges } from './ranges.ts';
import { rowComparator } from './row-order.ts';
import { sortOrder } from './sort.ts';

test('many strings are numbered in the order they first come, those with one hash too', () => {
  const texts = [...Array.from({ length: 200_000 }, (_, at) => (at * 2654435761).toString(36)), '', '\0', null];
  const table = new KeyTable([STRING]);
  const expected = Int32Array.from(texts.keys());
  for (const adds of [true, true, false])
    expect(
      table.numberRows([new Vector(texts)], texts.length, adds).every((number, at) => number === expected[at]),
    ).toBe(true);
  expect([...table.numberRows([new Vector(['\0\0'])], 1, false), table.size]).toEqual([-1, texts.length]);
});

test('rows are numbered by all their keys, and unknown ones by -1', () => {
  const rows = fc.array(fc.tuple(fc.option(fc.nat(4)), fc.constantFrom('a', 'é', null), fc.nat(2)), { maxLength: 40 });
  const property = fc.property(rows, rows, (added, sought) => {
    const table = new KeyTable([DOUBLE, STRING, DOUBLE]);
    const known = [...new Set(added.map(String))];
    for (const [given, adds] of [
      [added, true],
      [sought, false],
    ] as const) {
      const numbers = table.numberRows(Batch.ofRows(given, 3).slots, given.length, adds);
      expect([...numbers]).toEqual(given.map((row) => known.indexOf(String(row))));
    }
  });
  fc.assert(property, { seed: 1 });
});

test("a row's range is the number of bounds that it comes after", () => {
  const text = fc.string({ unit: fc.constantFrom('\0', 'a', 'þ', 'ÿ', 'Ā', 'я'), maxLength: 8 });
  const firsts = [
    [STRING, fc.option(text)],
    [STRING, text.map((rest) => `aÿ${rest}`)],
    [DOUBLE, fc.constantFrom(null, NaN, -0, 0, 1.5, -Infinity, Infinity)],
  ] as const;
  const direction = fc.record({ ascending: fc.boolean(), nullsFirst: fc.boolean() });
  for (const [type, first] of firsts) {
    const rows = fc.array(fc.tuple(first, fc.nat(2)), { maxLength: 30 }).map((each) => Batch.ofRows(each, 2));
    const keys = [newAttribute('first', type), newAttribute('second', DOUBLE)];
    const property = fc.property(rows, fc.nat(5), fc.tuple(direction, direction), (batch, count, directions) => {
      const ordering = { keys, directions };
      const sampled = batch.slice(0, Math.min(count, batch.length));
      const bounds = sampled.pick(sortOrder(sampled, ordering));
      const compare = rowComparator(ordering, batch.slots, bounds.slots);
      const expected = batch.rows().map((_, row) => bounds.rows().filter((_bound, at) => compare(row, at) > 0).length);
      expect([...placeInRanges(batch, ordering, bounds)]).toEqual(expected);
    });
    fc.assert(property, { seed: 1 });
  }
});

test('sorting by passes agrees with a stable sort that compares rows', () => {
  const row = fc.tuple(fc.option(fc.string({ maxLength: 1 })), fc.constantFrom(null, NaN, -0, 0, 1.5, -Infinity));
  const direction = fc.record({ ascending: fc.boolean(), nullsFirst: fc.boolean() });
  const keys = [newAttribute('text', STRING), newAttribute('number', DOUBLE)];
  const property = fc.property(
    fc.array(row, { maxLength: 300, size: 'max' }),
    fc.tuple(direction, direction),
    (rows, directions) => {
      const columns = [0, 1].map((at) => toColumn(rows.map((each) => each[at])));
      const compare = rowComparator({ keys, directions }, new Batch(rows.length, columns).slots);
      const expected = [...rows.keys()].sort((a, b) => compare(a, b));
      expect([...sortOrder(new Batch(rows.length, columns), { keys, directions })]).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 1 });
});
