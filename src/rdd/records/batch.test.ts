import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeBatch, encodeBatch, recordsOf } from './batch.ts';
import { ColumnBuilder } from './column.ts';
import { preview } from './preview.ts';

const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('\ud83c', '\udf0a'));
const shapes: fc.Arbitrary<unknown>[] = [
  fc.integer(),
  fc.double(),
  text,
  fc.tuple(text, fc.tuple(fc.double(), fc.option(fc.nat()))),
  fc.array(fc.array(text)),
  fc.option(fc.tuple(fc.option(text), fc.option(fc.double(), { freq: 2 }))),
  fc.oneof({ weight: 20, arbitrary: fc.nat() }, fc.constantFrom(-0, undefined, true, [])),
  fc.record({ name: text, tags: fc.array(fc.nat()) }, { noNullPrototype: true }),
];

test('records come back from a column and its bytes unchanged', () => {
  const columns = fc.oneof(...shapes.map((shape) => fc.array(shape, { maxLength: 60, size: 'max' })));
  const property = fc.property(columns, (records) => {
    const builder = new ColumnBuilder();
    for (const record of records) builder.push(record);
    expect(recordsOf(decodeBatch(encodeBatch({ keys: null, values: builder.finish() })))).toEqual(records);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('a preview is short and runs none of the record’s code', () => {
  const fail = () => expect.unreachable();
  const trap = Object.defineProperty({ toString: fail }, 'size', { get: fail, enumerable: true });
  expect(preview(["it's", 'a\n', new Map([[1, trap]])])).toBe(
    `["it's", 'a\\n', Map {1 => {toString: function, size: …}}]`,
  );
  const cycle: unknown[] = new Array(1e6);
  expect(preview(cycle.fill(cycle)).length).toBeLessThanOrEqual(500);
});
