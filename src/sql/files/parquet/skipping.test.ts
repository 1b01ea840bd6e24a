import fc from 'fast-check';
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fuzzing } from '../../../engine/fuzzing.arbitrary.ts';
import { runProgram } from '../../../host/node/run-program.ts';
import { selection } from '../../codegen/programs.ts';
import { predicate } from '../../expressions/build.ts';
import { attributesOf, literal } from '../../expressions/expression.ts';
import { Batch } from '../../operators/batch.ts';
import * as T from '../../types/data-type.ts';
import { readParquet } from './read.ts';
import { PARQUET_CODECS, writeParquet } from './write.ts';

function scan(bytes, column, conditions) {
  const files = { read: (_, start, end) => bytes.subarray(start, end) };
  const split = { path: '/a', size: bytes.length, start: 0, end: bytes.length };
  const fields = [T.field(column.name, column.type)];
  return Batch.concat(readParquet(files, split, fields, {}, { conditions, columns: [column] }), 1);
}

const ours = (type) => (values) =>
  writeParquet([new Batch(values.length, [values])], T.structOf([T.field('a', type)]), PARQUET_CODECS.none);

/** Another writer, which leaves NaN out of its bounds and cuts long ones short. */
const theirs = (type, converted_type?) => (data) => {
  const [writer, leaf] = [new ByteWriter(), { name: 'a', type, converted_type, repetition_type: 'OPTIONAL' }];
  const file = new ParquetWriter({
    writer,
    schema: [{ name: 'root', num_children: 1 }, leaf],
    statisticsTruncateLength: 3,
  });
  void file.write({ columnData: [{ name: 'a', data }], rowGroupSize: 2 });
  void file.finish();
  return new Uint8Array(writer.getBuffer());
};

const DOUBLES = [NaN, -0, 0, 0.5, -1, Infinity, -Infinity];
const STRINGS = ['', 'a', 'ab', 'abcd', 'abé', 'b', 'é', '\uFFFD', '\uFFFF', '😀'];
const LONGS = [-(2n ** 63n), -1, 0, 1, 2 ** 53 - 1, 2n ** 53n, 2n ** 53n + 1n];
const UNSIGNED = [0, 1, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1];
const [CENTS, WIDE] = [T.decimalOf(18, 2), T.decimalOf(38, 2)];

/** How a column is written, its values, the type that it is read as, and any other constants to compare it with. */
const COLUMNS = [
  [ours(T.BOOLEAN), [true, false], T.BOOLEAN],
  [ours(T.DOUBLE), DOUBLES, T.DOUBLE],
  [ours(T.FLOAT), DOUBLES, T.DOUBLE],
  [theirs('DOUBLE'), DOUBLES, T.DOUBLE],
  [ours(T.STRING), STRINGS, T.STRING],
  [theirs('BYTE_ARRAY', 'UTF8'), STRINGS, T.STRING],
  [ours(T.BINARY), [[], [1], [1, 200], [200]].map((bytes) => new Uint8Array(bytes)), T.BINARY],
  [ours(T.LONG), LONGS, T.LONG],
  [ours(T.TIMESTAMP), LONGS, T.TIMESTAMP],
  [ours(WIDE), [...LONGS, -(10n ** 37n), 10n ** 37n + 1n], WIDE],
  [ours(CENTS), [-1, 0, 7, 10n ** 17n + 1n], T.decimalOf(20, 3), [-10, 0, 70, 10n ** 18n + 10n]],
  [ours(T.DATE), [-1, 0, 1], T.TIMESTAMP_NTZ, [0, 5, 86_400_000_000]],
  [ours(T.INT), [-200, 0, 100, 200, 300], T.BYTE, [-56, 0, 44, 56, 100]],
  [theirs('INT32', 'UINT_32'), UNSIGNED, T.LONG],
  [theirs('INT32', 'UINT_32'), UNSIGNED, T.INT, [-1, 0, 1, -(2 ** 31)]],
  [theirs('INT64', 'TIMESTAMP_MILLIS'), [-1n, 0n, 1n], T.TIMESTAMP, [-1000, 1, 1000]],
];

function conditionsOn(column, constants) {
  const constant = fc.constantFrom(...constants).map((value) => literal(value, column.type));
  const names = ['=', '<=>', '<', '<=', '>', '>='];
  const tests = fc.oneof(
    fc
      .tuple(fc.constantFrom(...names), constant, fc.boolean())
      .map(([name, value, isFirst]) => predicate(name, ...(isFirst ? [column, value] : [value, column]))),
    fc.constantFrom(predicate('isnull', column), predicate('isnotnull', column)),
    fc.subarray([null, ...constants]).map((list) => predicate('in_set', column, literal(list, T.arrayOf(column.type)))),
    ...(column.type === T.STRING ? [constant.map((value) => predicate('startswith', column, value))] : []),
    ...(column.type === T.BOOLEAN ? [fc.constant(column)] : []),
  );
  const orNegated = (each) =>
    fc.oneof(
      each,
      each.map((inner) => predicate('not', inner)),
    );
  const pairs = fc.tuple(fc.constantFrom('and', 'or'), orNegated(tests), orNegated(tests));
  return orNegated(
    fc.oneof(
      tests,
      pairs.map((parts) => predicate(...parts)),
    ),
  );
}

test('no row that passes a filter is skipped, and many that fail are', () => {
  const cases = fc
    .tuple(fc.constantFrom(...COLUMNS), fc.constantFrom('a', 'a', 'a', 'A', 'missing'))
    .chain(([[write, values, type, constants = values], name]) => {
      const [column] = attributesOf([T.field(name, type)]);
      const files = fc.array(fc.constantFrom(null, ...values), { minLength: 1, maxLength: 4 }).map(write);
      return fc.tuple(files, fc.constant(column), conditionsOn(column, constants));
    });
  let [runs, skips] = [0, 0];
  const property = fc.property(cases, ([bytes, column, condition]) => {
    const passing = (rows) => rows.pick(selection(condition, [column]).instantiate(0)(rows)).rows();
    const [all, some] = [scan(bytes, column, []), scan(bytes, column, [condition])];
    expect(passing(some)).toEqual(passing(all));
    runs++;
    if (some.length < all.length) skips++;
  });
  fc.assert(property, fuzzing(1000));
  expect(skips).toBeGreaterThan(runs / 5);
});

test.each([
  [true, 10],
  [false, 100],
])('with filterPushdown=%s, a scan gives %i rows', async (isOn, scanned) => {
  const code = `
    await spark.range(0, 100, 1, 10).write.parquet(args[0]);
    spark.conf.set('spark.sql.parquet.filterPushdown', ${isOn});
    console.log((await spark.read.parquet(args[0]).where('id = 42').collect()).length);`;
  const { events, output } = await runProgram(code, { args: [join(mkdtempSync(join(tmpdir(), 'skip-')), 'ids')] });
  const lastJob = events.slice(events.findLastIndex(({ type }) => type === 'jobStarted'));
  const traces = lastJob.flatMap((event) => event.partitions ?? []).filter(({ rdd }) => rdd !== undefined);
  const first = Math.min(...traces.map(({ rdd }) => rdd));
  const rows = traces.reduce((sum, { rdd, count }) => sum + (rdd === first ? count : 0), 0);
  expect([output, rows]).toEqual(['1\n', scanned]);
});
