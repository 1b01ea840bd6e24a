import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { runProgram } from '../host/node/run-program.ts';
import { ParseException } from './errors.ts';
import { OPTIONAL_RULES } from './optimizer/optimize.ts';
import { parseStatement } from './parser/statements.ts';

const SETUP = `spark.range(0, 60, 1, 3).selectExpr('id', 'nullif(id % 7, 3) AS k').createOrReplaceTempView('t');
  const rows = async (text) => (await spark.sql(text).collect()).map((row) => JSON.stringify(Object.values(row))).sort();`;

async function evaluate(code: string, options = {}) {
  const { output, error, events } = await runProgram(`${SETUP}\nconsole.log(JSON.stringify(${code}))`, options);
  expect(error).toBeNull();
  return { value: JSON.parse(output), events };
}

test('a limit stops before a later row can fail, and a row within it still fails', async () => {
  const text = `SELECT cast(s AS int) FROM (SELECT if(id = 9, 'x', string(id)) AS s FROM range(0, 60, 1, 1)) LIMIT`;
  const code = `[(await rows("${text} 9")).length, await rows("${text} 10").catch((error) => error.message)]`;
  expect((await evaluate(code)).value).toEqual([9, expect.stringContaining('CAST_INVALID_INPUT')]);
});

test('a registered function replaces a built-in one only where the query names it', async () => {
  const register = `['coalesce', 'struct'].map((name) => spark.udf.register(name, () => -1, 'int'))`;
  const code = `(${register}, await rows('SELECT coalesce(id, 7), nvl(NULL, 7), struct(id).id FROM range(1)'))`;
  expect((await evaluate(code)).value).toEqual(['[-1,7,0]']);
});

test('integers and strings are joined in buffers as they are one by one', async () => {
  const joined = (n, s) => `concat(${s}, '分', string(${n}), ${s})`;
  const numbers = 'explode(array(0, -1, 9, 10, -2147483648, 2147483647, k, id * 1000000007, -id)) AS n';
  const text = `SELECT count(*), count_if(${joined('n', 's')} <=> transform(array(n), m -> ${joined('m', 's')})[0])
    FROM (SELECT if(n = 9, NULL, repeat('é', id % 7)) AS s, if(abs(n) < 1e10 OR id > 50, n, 1) AS n FROM (SELECT id, ${numbers} FROM t))`;
  expect((await evaluate(`await rows(${JSON.stringify(text)})`)).value).toEqual(['[540,540]']);
});

test.each([
  ['HashAggregate', 'SELECT sum(id) FROM t GROUP BY k HAVING k = 1', '[261]'],
  ['SortMergeJoin', 'SELECT /*+ MERGE(a) */ count(*) FROM t a JOIN t b ON a.id = b.k', '[51]'],
  ['Window', 'SELECT max(n) FROM (SELECT row_number() OVER (PARTITION BY k ORDER BY id) n FROM t)', '[9]'],
  ['Sort', 'SELECT first(id) FROM (SELECT id FROM t ORDER BY k DESC, id)', '[6]'],
])(
  '%s runs in tasks across a shuffle, and survives a dead executor',
  async (operation, text, expected) => {
    const faults = [{ when: { afterTasks: 2 }, fault: { kind: 'killExecutor', executor: 0 } }];
    const { value, events } = await evaluate(`await rows(${JSON.stringify(text)})`, { faults });
    expect(value).toEqual([expected]);
    const ids = events.flatMap((event) =>
      event.type === 'rddDefined' && event.rdd.operation === operation ? [event.rdd.id] : [],
    );
    const tasks = events.filter((event) => event.type === 'taskEnded');
    expect(
      tasks.some(
        ({ partitions, shuffleRead }) => shuffleRead.records > 0 && partitions.some(({ rdd }) => ids.includes(rdd)),
      ),
    ).toBe(true);
    expect(events.some(({ type }) => type === 'executorRemoved')).toBe(true);
  },
  30_000,
);

test('optimized and unoptimized plans agree', async () => {
  const test = fc.constantFrom(
    'a.k > 2',
    'b.k IS NULL',
    'a.id < b.id',
    'b.id % 2 = 0',
    '1 + 1 = 2',
    'a.k NOT IN (SELECT k FROM t WHERE id < 3)',
  );
  const queries = fc
    .tuple(
      fc.constantFrom('INNER', 'LEFT', 'RIGHT', 'FULL'),
      fc.constantFrom('a.k > 1', 'b.id > 3', 'true'),
      test,
      fc.constantFrom('AND', 'OR'),
      test,
    )
    .map(
      ([type, on, a, word, b]) =>
        `SELECT a.k, count(b.id) FROM t a ${type} JOIN t b ON a.k = b.id AND ${on} WHERE ${a} ${word} ${b} GROUP BY 1`,
    );
  const all = `await Promise.all(${JSON.stringify(fc.sample(queries, { seed: 5, numRuns: 30 }))}.map(rows))`;
  const { value } = await evaluate(
    `[${all}, spark.conf.set('spark.sql.optimizer.excludedRules', '${OPTIONAL_RULES}'), ${all}]`,
  );
  expect(value[0].flat().length).toBeGreaterThan(30);
  expect(value[2]).toEqual(value[0]);
}, 60_000);

test('a limit keeps only the best rows, even where the key is then dropped', async () => {
  const { value } = await evaluate(`await rows('EXPLAIN SELECT id FROM t ORDER BY k LIMIT 3')`);
  expect(value[0]).toContain('TakeOrderedAndProject');
  expect(value[0]).not.toContain('Exchange');
}, 30_000);

test('TypeScript has the statistics, missing values and tables that Python has', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'table-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { value } = await evaluate(`[
    await spark.table('t').stat.approxQuantile('id', [0.5]),
    await spark.table('t').stat.cov('id', 'id'),
    await spark.table('t').stat.sampleBy('k', new Map([[1, 1]])).count(),
    await spark.table('t').na.fill({ k: 9 }).na.replace('k', new Map([[9, 10]])).agg({ k: 'max' }).head(),
    await spark.table('t').repartitionByRange(2, 'id').persist().tail(1),
    await spark.table('t').limit(0).isEmpty(),
    await spark.table('t').limit(2).write.option('path', ${JSON.stringify(folder)}).saveAsTable('two')
      .then(() => spark.read.table('two').count()),
  ]`);
  expect(value).toEqual([[29], 305, 9, { 'max(k)': 10 }, [{ id: 59, k: null }], true, 2]);
}, 30_000);

test('names and literals stay text in generated code', async () => {
  const texts = ['"); throw 1; //', '`${1}`', '\\', '\u2028*/'];
  const { value } = await evaluate(
    `await Promise.all(${JSON.stringify(texts)}.map(async (text) => (await spark.sql('SELECT if(id >= 0, :text, null) FROM t', { text }).toDF(text).first())[text]))`,
  );
  expect(value).toEqual(texts);
}, 30_000);

test('a cube takes 12 keys, and refuses 13', async () => {
  const { value } = await evaluate(`[12, 13].map((count) => {
    const keys = Array.from({ length: count }, (_, at) => 'k' + at);
    const wide = spark.range(1).selectExpr(...keys.map((key) => 'id AS ' + key));
    try {
      return wide.cube(...keys).count().columns.length;
    } catch (error) {
      return error.message;
    }
  })`);
  expect(value).toEqual([13, expect.stringMatching(/GROUPING_SIZE_LIMIT_EXCEEDED.*at most 12 keys/)]);
}, 30_000);

test('the parser answers any text with a statement or a positioned error', () => {
  const word = fc.constantFrom(
    ..."SELECT FROM t ( ) , * 1 1.5e 'a' ' ` AS JOIN ON GROUP BY CASE WHEN INTERVAL DAY OVER - . CAST IN NOT /*+".split(
      ' ',
    ),
  );
  const answers = (words: string[]) => {
    try {
      return 'kind' in parseStatement(`SELECT ${words.join(' ')}`);
    } catch (error) {
      return error instanceof ParseException && error.position >= 0;
    }
  };
  expect(
    fc.check(fc.property(fc.array(fc.oneof(word, word, fc.string())), answers), { seed: 1, numRuns: 2000 })
      .counterexample,
  ).toBeNull();
});
