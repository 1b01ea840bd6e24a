// compare: output
// The twin of sql_subqueries.py, which prints as Python does so that they share Spark's answer.

const repr = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map(repr).join(', ')}]` : typeof value === 'string' ? `'${value}'` : String(value ?? 'None');
spark.createDataFrame([
  [1, 'Ash', null, 'oven', 90], [2, 'Bo', 1, 'oven', 60], [3, 'Cy', 1, 'till', 40], [4, 'Di', 3, 'till', 50], [5, 'Eve', 4, 'van', 30],
], 'id int, name string, boss int, post string, pay int').createOrReplaceTempView('staff');
spark.createDataFrame([[2, 5], [2, 1], [4, 2]], 'id int, days int').createOrReplaceTempView('leave');

for (const [label, text] of Object.entries({
  'scalar': `SELECT name, pay - (SELECT min(pay) FROM staff) FROM staff WHERE pay > (SELECT avg(pay) FROM staff) ORDER BY 1`,
  'correlated scalar': `SELECT name FROM staff s WHERE pay = (SELECT max(pay) FROM staff WHERE post = s.post) ORDER BY 1`,
  'correlated count and sum': `SELECT name, (SELECT count(*) FROM leave l WHERE l.id = s.id),
        (SELECT sum(days) FROM leave l WHERE l.id = s.id) FROM staff s ORDER BY 1`,
  'scalar of no rows': `SELECT (SELECT days FROM leave WHERE id = 99)`,
  'IN': `SELECT name FROM staff WHERE id IN (SELECT boss FROM staff) ORDER BY 1`,
  'NOT IN meets NULL': `SELECT name FROM staff WHERE id NOT IN (SELECT boss FROM staff)`,
  'NOT EXISTS': `SELECT name FROM staff s WHERE NOT EXISTS (SELECT 1 FROM staff t WHERE t.boss = s.id) ORDER BY 1`,
  'EXISTS under OR': `SELECT name FROM staff s WHERE pay > 80 OR EXISTS (SELECT * FROM leave WHERE id = s.id AND days > 2) ORDER BY 1`,
  'IN with pairs': `SELECT name FROM staff WHERE (post, pay) IN (SELECT post, min(pay) FROM staff GROUP BY post) ORDER BY 1`,
  'in HAVING': `SELECT post FROM staff GROUP BY post HAVING sum(pay) >= (SELECT max(pay) FROM staff) ORDER BY post`,
  'in FROM': `SELECT t.name FROM (SELECT *, row_number() OVER (PARTITION BY post ORDER BY pay DESC) AS n FROM staff) t
        WHERE n = 2 ORDER BY id`,
  'two CTEs': `WITH bill(post, total) AS (SELECT post, sum(pay) FROM staff GROUP BY post), top AS (SELECT max(total) AS most FROM bill)
        SELECT post, round(total / most, 2) FROM bill CROSS JOIN top ORDER BY total`,
  'a CTE hides a view': `WITH staff AS (SELECT * FROM staff WHERE post = 'van') SELECT name FROM staff`,
  'recursive CTE': `WITH RECURSIVE chain(id, depth) AS (SELECT id, 0 FROM staff WHERE boss IS NULL
        UNION ALL SELECT s.id, depth + 1 FROM staff s JOIN chain c ON s.boss = c.id) SELECT * FROM chain ORDER BY id`,
})) {
  const df = spark.sql(text);
  const cell = (value: unknown, at: number) => (df.dtypes[at][1] === 'double' && Number.isInteger(value) ? `${value}.0` : repr(value));
  const rows = await df.toDF(...df.columns.map((_, at) => `c${at}`)).collect();
  console.log(label, `[${rows.map((row) => `(${Object.values(row).map(cell).join(', ')}${df.columns.length === 1 ? ',' : ''})`).join(', ')}]`);
}
