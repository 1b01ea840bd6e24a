// compare: output
// The twin of sql_queries.py, which prints as Python does so that they share Spark's answer.
import { expr, type DataFrame } from 'shuffleboard/sql';

const repr = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map(repr).join(', ')}]` : typeof value === 'string' ? `'${value}'` : String(value ?? 'None');
const named = (row: object) => `Row(${Object.entries(row).map(([name, value]) => `${name}=${repr(value)}`).join(', ')})`;
spark.createDataFrame([[1, 'Noor', 'cello,piano'], [2, 'Bram', 'oboe'], [3, 'Yuki', null]], 'id long, name string, plays string')
  .createOrReplaceTempView('pupils');
spark.sql(`CREATE OR REPLACE TEMP VIEW lessons AS SELECT * FROM VALUES
  (1, 1, 30), (1, 2, 45), (1, 3, 60), (2, 1, 20), (9, 2, 90) AS t(pupil, week, minutes)`);

async function query(label: string, text: string) {
  console.log(label);
  await spark.sql(text, { bonus: 5, who: 'Bram' }).show();
}
const first = async (df: DataFrame) => named((await df.first())!).replace('false', 'False');

await query('join and group', `SELECT p.name, COUNT(l.week), coalesce(SUM(minutes), 0) total, count(*) FILTER (WHERE minutes > 40) AS long
    FROM pupils p LEFT JOIN lessons AS l ON p.id = l.pupil GROUP BY p.name ORDER BY total DESC -- busiest first`);
await query('HAVING', `select week, avg(minutes) as mean from Lessons group by 1 having mean > 30 and max(pupil) < 99 order by mean`);
await query('CASE', `SELECT CASE WHEN minutes < 45 THEN 'short' ELSE 'long' END AS kind, count(DISTINCT pupil) pupils,
    max(CASE week WHEN 3 THEN 'yes' END) AS \`in week 3\`, IF(min(minutes) = 20, 1, 0) FROM lessons GROUP BY kind ORDER BY kind;`);
await query('comma join', `SELECT DISTINCT name FROM pupils, lessons WHERE id = pupil AND minutes BETWEEN 20 AND 45 ORDER BY name LIMIT 5`);
await query('USING', `SELECT * FROM pupils FULL OUTER JOIN (SELECT pupil id, week FROM lessons WHERE week = 2) USING (id) ORDER BY id`);
await query('windows', `SELECT pupil, week, sum(minutes) OVER w AS running, dense_rank() OVER (ORDER BY week DESC) AS recent,
    avg(minutes) OVER (PARTITION BY pupil ORDER BY week ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) AS smooth
    FROM lessons WINDOW w AS (PARTITION BY pupil ORDER BY week) ORDER BY pupil, week`);
await query('LATERAL VIEW', `SELECT name, item FROM pupils LATERAL VIEW OUTER explode(split(plays, ',')) e AS item ORDER BY name, item`);
await query('alias reuse and parameters', `SELECT id * 2 AS twice, twice + :bonus AS more FROM pupils WHERE name = :who`);
await query('GROUP BY ALL', `SELECT pupil % 2 AS odd, sum(minutes) FROM lessons GROUP BY ALL ORDER BY ALL`);
console.log('selectExpr', await first(spark.table('pupils').selectExpr('upper(name)', 'id + 1 AS next', 'plays IS NULL')));
console.log('expr', `[${await first(spark.table('lessons').withColumn('hours', expr('minutes / 60')).where('hours >= 1.5'))}]`);

await query('DESCRIBE', 'DESCRIBE pupils');
console.log('views', repr((await spark.sql('SHOW TABLES').collect()).map((row) => row.tableName)));
console.log('dropped', ...[1, 2].map(() => (spark.catalog.dropTempView('pupils') ? 'True' : 'False')));
spark.sql('CREATE GLOBAL TEMP VIEW pair AS SELECT * FROM range(2)');
console.log('global', await first(spark.sql('SELECT sum(id) FROM global_temp.pair')));
