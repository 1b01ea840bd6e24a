import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toColumn } from '../../rdd/records/column.ts';
import { newAttribute } from '../expressions/expression.ts';
import { DOUBLE, STRING } from '../types/data-type.ts';
import { Batch } from './batch.ts';
import { KeyTable } from './key-table.ts';
import { rowComparator, sortOrder } from './sort.ts';

test('many strings are numbered in the order they first come, those with one hash too', () => {
  const texts = [...Array.from({ length: 200_000 }, (_, at) => (at * 2654435761).toString(36)), '', '\0', null];
  const table = new KeyTable([STRING]);
  const expected = Int32Array.from(texts.keys());
  for (const adds of [true, true, false])
    expect(table.numberRows([texts], texts.length, adds).every((number, at) => number === expected[at])).toBe(true);
  expect([...table.numberRows([['\0\0']], 1, false), table.size]).toEqual([-1, texts.length]);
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
      const compare = rowComparator({ keys, directions });
      const expected = [...rows.keys()].sort((a, b) => compare(columns, a, columns, b));
      expect([...sortOrder(new Batch(rows.length, columns), { keys, directions })]).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 1 });
});
