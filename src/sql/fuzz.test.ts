// Damaged SQL, from the parser through to the tasks.
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { damagedTexts, fuzzing } from '../engine/fuzzing.arbitrary.ts';
import { runProgram } from '../host/node/run-program.ts';

const QUERIES = [
  'SELECT k, sum(id) total, count(DISTINCT s) FROM t WHERE id BETWEEN 1 AND 8 GROUP BY k HAVING total > 2 ORDER BY 2 DESC NULLS LAST LIMIT 3 OFFSET 1',
  'SELECT /*+ BROADCAST(b) */ a.*, b.s FROM t a LEFT JOIN t b ON a.k = b.id FULL JOIN t c USING (d)',
  'WITH u AS (SELECT * EXCEPT (s) FROM t) SELECT id FROM u UNION ALL SELECT k FROM t INTERSECT SELECT 1',
  'WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3) SELECT n FROM r',
  'SELECT id, rank() OVER w, sum(k) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM t WINDOW w AS (PARTITION BY k ORDER BY id)',
  'SELECT (SELECT max(id) FROM t b WHERE b.k = a.k) FROM t a WHERE EXISTS (SELECT 1 FROM t WHERE id = a.k) OR k NOT IN (SELECT 2)',
  'SELECT k, s, grouping(k), avg(id) FILTER (WHERE id > 1) FROM t GROUP BY ROLLUP (k, s)',
  'SELECT * FROM (SELECT id, k, s FROM t) PIVOT (sum(id) FOR k IN (0 AS none, 1))',
  'SELECT * FROM t UNPIVOT (v FOR name IN (id, k))',
  "SELECT p, w FROM t LATERAL VIEW OUTER posexplode(split(s, '')) x AS p, w DISTRIBUTE BY p SORT BY w",
  "SELECT CASE WHEN s LIKE '1%' THEN d + INTERVAL 1 DAY ELSE DATE '2024-01-02' END, CAST(id AS decimal(5, 2)), -k % 2 FROM t",
  "SELECT transform(array(id, 1), (x, i) -> x * i)[0], named_struct('a', s).a, map(id, s)[1], extract(YEAR FROM d) FROM t",
  "SELECT DISTINCT * FROM VALUES (1, 'a'), (2.5, NULL) AS v(n, s), range(2) ORDER BY n",
  'CREATE OR REPLACE TEMP VIEW v (a) AS SELECT id FROM t',
  'EXPLAIN EXTENDED SELECT id FROM t GROUP BY ALL',
  'DESCRIBE t',
];

const EXPRESSIONS = readFileSync(new URL('functions/spark-answers.txt', import.meta.url), 'utf8')
  .split('\n')
  .filter((line) => line.startsWith('SELECT '));

const word = fc.constantFrom(
  'NULL',
  "''",
  '0',
  '-1',
  '*',
  'id',
  's',
  'd',
  'array()',
  'sum(id)',
  '(SELECT 1)',
  'rank() OVER (ORDER BY id)',
  'explode(array(1))',
);

/** A name or a literal is swapped, so that the text still parses and the later steps see it. */
const reworded = (samples: string[]) =>
  fc.tuple(fc.noBias(fc.constantFrom(...samples)), fc.noBias(fc.nat()), word).map(([text, place, other]) => {
    const found = [...text.matchAll(/'[^']*'|\b(?:\d[\w.]*|[a-z]+\b(?!\())/g)];
    const { index = 0, 0: old = '' } = found[place % found.length] ?? {};
    return text.slice(0, index) + other + text.slice(index + old.length);
  });

test.each([
  ['queries with text damaged', damagedTexts(QUERIES, ['(', ')', ',', "'", '`', ' NULL ', '*'])],
  ['queries with a word swapped', reworded(QUERIES)],
  [
    'calls with a word swapped',
    reworded(EXPRESSIONS).map((text) => (text.includes(' FROM ') ? text : `${text} FROM t`)),
  ],
])('%s give rows or an error with a condition', { timeout: 900_000 }, async (_, texts) => {
  const { output, error } = await runProgram(
    `spark.range(0, 9, 1, 2).selectExpr('id', 'id % 3 k', 'string(id) s', 'date_from_unix_date(int(id)) d').createOrReplaceTempView('t');
    for (const text of args) {
      try {
        await spark.sql(text).collect();
      } catch ({ message }) {
        if (!/\\[[A-Z_.\\d]+\\] /.test(message)) console.log(text, '=>', message);
      }
    }`,
    { args: fc.sample(texts, fuzzing(200)) },
  );
  expect([error, output]).toEqual([null, '']);
});
