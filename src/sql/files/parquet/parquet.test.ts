// What Parquet reads as is in the conformance case file_formats, with Spark's answers.
import fc from 'fast-check';
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import '../../../codecs/packers.ts';
import { fuzzing } from '../../../engine/fuzzing.arbitrary.ts';
import { Batch } from '../../operators/batch.ts';
import * as T from '../../types/data-type.ts';
import { simpleString } from '../../types/type-text.ts';
import { toLong } from '../../values/long.ts';
import { readFooter } from './footer.ts';
import { readParquet } from './read.ts';
import { schemaIn } from './schema.ts';
import { PARQUET_CODECS, writeParquet } from './write.ts';

function open(bytes, options = {}) {
  const files = { read: (_, start, end) => bytes.subarray(start, end) };
  const split = { path: '/a', size: bytes.length, start: 0, end: bytes.length };
  const schema = schemaIn(readFooter(files, split), options);
  return { schema, rows: [...readParquet(files, split, schema.fields, options)].flatMap((batch) => batch.rows()) };
}

function fileOf(elements, data, kvMetadata?) {
  const writer = new ByteWriter();
  const file = new ParquetWriter({ writer, schema: [{ name: 'root', num_children: 1 }, ...elements], kvMetadata });
  void file.write({ columnData: [{ name: 'a', data }] });
  void file.finish();
  return new Uint8Array(writer.getBuffer());
}

const digits = (count) => fc.bigInt(1n - 10n ** count, 10n ** count - 1n);
const PLAIN = [
  [T.BOOLEAN, fc.boolean()],
  [T.INT, fc.integer()],
  [T.LONG, fc.oneof(fc.integer(), fc.maxSafeInteger(), digits(18n).map(toLong))],
  [T.TIMESTAMP_NTZ, fc.maxSafeInteger()],
  [T.DOUBLE, fc.oneof(fc.double(), fc.constantFrom(0, -0))],
  [T.STRING, fc.string({ unit: fc.constantFrom('a', 'é', '😀', '\uFEFF') })],
  [T.decimalOf(9, 2), digits(9n).map(toLong)],
  [T.decimalOf(38, 2), digits(38n).map(toLong)],
];
const orNull = (values) => fc.option(values, { freq: 3 });
const few = (values) => fc.array(values, { maxLength: 3 });

/** A type, with an arbitrary for its values. */
function typed(depth) {
  if (depth === 0) return fc.constantFrom(...PLAIN);
  return fc.tuple(typed(depth - 1), typed(depth - 1)).chain(([[a, as], [b, bs]]) =>
    fc.constantFrom(
      [a, as],
      [T.arrayOf(a), few(orNull(as))],
      [T.structOf([T.field('x', a), T.field('y', b)]), fc.tuple(orNull(as), orNull(bs))],
      [
        T.mapOf(a, b),
        few(fc.tuple(as, orNull(bs))).map((pairs) => ({
          keys: pairs.map(([key]) => key),
          values: pairs.map(([, value]) => value),
        })),
      ],
    ),
  );
}

test('values of any type are read back', () => {
  const tables = typed(3).chain(([type, values]) => fc.tuple(fc.constant(type), fc.array(fc.tuple(orNull(values)))));
  const property = fc.property(
    tables,
    fc.constantFrom('none', 'snappy', 'gzip', 'lz4', 'lz4_raw'),
    ([type, rows], codec) => {
      const schema = T.structOf([T.field('a', type)]);
      expect(open(writeParquet([Batch.ofRows(rows, 1)], schema, PARQUET_CODECS[codec]))).toEqual({ schema, rows });
    },
  );
  fc.assert(property, fuzzing(300));
});

test('rows that fill several pages and row groups are read back', () => {
  const schema = T.structOf([T.field('a', T.STRING), T.field('b', T.arrayOf(T.LONG))]);
  const rows = Array.from({ length: 110_000 }, (_, n) => [n % 7 ? `${n % 99}` : null, [n, null, 3].slice(0, n % 4)]);
  const file = writeParquet(Batch.ofRows(rows, 2).inSlices(), schema, PARQUET_CODECS.snappy);
  expect(JSON.stringify(open(file).rows)).toBe(JSON.stringify(rows));
}, 60_000);

const column = (type, converted_type) => [{ name: 'a', type, converted_type, repetition_type: 'REQUIRED' }];
const repeated = (name) => ({ name, type: 'INT32', repetition_type: 'REPEATED' });

test.each([
  ['bigint', column('INT32', 'UINT_32'), 4_294_967_295, 4_294_967_295],
  ['decimal(20,0)', column('INT64', 'UINT_64'), 2n ** 64n - 1n, 2n ** 64n - 1n],
  ['timestamp', column('INT64', 'TIMESTAMP_MILLIS'), -5n, -5000],
])("another writer's %s is read", (type, elements, stored, value) => {
  const { schema, rows } = open(fileOf(elements, [stored]));
  expect([simpleString(schema), rows]).toEqual([`struct<a:${type}>`, [[value]]]);
});

test.each([
  ['array<int>', [repeated('a')]],
  ['array<int>', [{ name: 'a', converted_type: 'LIST', num_children: 1 }, repeated('element')]],
  [
    'array<struct<x:int>>',
    [
      { name: 'a', converted_type: 'LIST', num_children: 1 },
      { name: 'array', repetition_type: 'REPEATED', num_children: 1 },
      { name: 'x', type: 'INT32' },
    ],
  ],
])('an older list is an %s', (type, elements) => {
  expect(simpleString(open(fileOf(elements, [])).schema)).toBe(`struct<a:${type}>`);
});

test('nanoseconds are refused as on Spark, with a remedy that works', () => {
  const logical_type = { type: 'TIMESTAMP', unit: 'NANOS', isAdjustedToUTC: false };
  const file = fileOf([{ ...column('INT64')[0], logical_type }], [7n]);
  expect(() => open(file)).toThrow(/PARQUET_TYPE_ILLEGAL.*nanosAsLong/);
  expect(open(file, { nanosaslong: 'true' }).rows).toEqual([[7]]);
});

test("only the early dates of Spark 2's calendar are refused", () => {
  const written = (day) =>
    fileOf(column('INT32', 'DATE'), [day], [{ key: 'org.apache.spark.version', value: '2.4.8' }]);
  expect(open(written(0)).rows).toEqual([[0]]);
  expect(() => open(written(-200_000))).toThrow("Spark 2's calendar");
});
