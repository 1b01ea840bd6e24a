import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../../engine/fuzzing.arbitrary.ts';
import { runProgram } from '../../host/node/run-program.ts';
import { rankingOf } from '../values/ranks.ts';

const CALLS = [
  'length(s)',
  'upper(s)',
  'lower(s)',
  'md5(s)',
  'sha1(s)',
  'sha2(s, 256)',
  'sha2(s, 512)',
  'hash(s, n, d, struct(s, n))',
  'xxhash64(s, n, d, struct(s, n))',
  'to_json(struct(s, n, d))',
  "to_json(struct(n, s), map('ignoreNullFields', 'false'))",
  'to_json(if(n > 0, struct(s, d), null))',
  'to_csv(struct(s, n, d))',
  "date_format(d, 'd MMM y')",
  'n + year(d)',
];

test('a function gives the same for a whole batch as row by row in a lambda', async () => {
  const texts = (unit) =>
    fc.sample(fc.option(fc.string({ unit: fc.constantFrom(...unit), maxLength: 70, size: 'max' })), {
      numRuns: 150,
      seed: 1,
    });
  const byRow = (call) =>
    `transform(array(s), s -> transform(array(n), n -> transform(array(d), d -> ${call})[0])[0])[0]`;
  const differences = CALLS.map((call) => `count_if(not (${call}) <=> ${byRow(call)})`);
  const { output, error } = await runProgram(`
    for (const texts of ${JSON.stringify([texts('aB'), texts('aB ,"\\\n'), texts('aßΣ😀')])}) {
      const rows = texts.map((s, at) => [s, at % 7 ? at * 1e8 - 3e8 : null, at % 5 ? at % 9 : null]);
      const table = spark.createDataFrame(rows, 's string, n long, d int').repartition(1);
      const dated = table.selectExpr('s', 'n', 'date_from_unix_date(d * 2 - 4) as d').localCheckpoint();
      const [row] = await (await dated).selectExpr(...${JSON.stringify(differences)}).collect();
      console.log(Object.values(row).join(''));
    }`);
  expect([error, output]).toEqual([null, `${'0'.repeat(CALLS.length)}\n`.repeat(3)]);
}, 60_000);

test('the value at each rank is that of a sort', () => {
  const numbers = fc.array(fc.oneof(fc.integer({ min: -3, max: 3 }), fc.double({ min: 1, noNaN: true })), {
    size: 'medium',
  });
  const property = fc.property(numbers, (values) => {
    const ranked = rankingOf(values);
    const ranks = values.map((_, at) => (at * 7 + 3) % values.length);
    expect(ranks.map(ranked)).toEqual(
      ranks.map((rank) => values.toSorted((a, b) => (a < b ? -1 : Number(a > b)))[rank]),
    );
  });
  fc.assert(property, fuzzing(200));
});
