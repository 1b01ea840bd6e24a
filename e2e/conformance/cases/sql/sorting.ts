// compare: output
// The twin of sorting.py, which prints as Python does so that they share Spark's answer.
import { col, expr, functions as F, type DataFrame } from 'shuffleboard/sql';

const peaks = spark.createDataFrame([
  [1, 'Eiger', 30, 2.5], [2, 'alp', null, NaN], [3, 'Écrins', 30, -1], [4, null, 12, null], [5, 'Zirbitz', 45, Infinity], [6, '10th', 9, 0],
], ['id', 'name', 'hours', 'grade']);
peaks.createOrReplaceTempView('peaks');

for (const [label, df] of Object.entries<DataFrame>({
  strings: peaks.sort('name'),
  descending: peaks.orderBy(F.desc('name')),
  'two keys': peaks.sort(peaks.col('hours').desc(), peaks.col('name').asc()),
  'negating is not descending for NULL': peaks.orderBy(F.negative('hours'), 'name'),
  'ascending=False': peaks.orderBy(F.desc('hours'), F.desc('id')),
  'ascending list': peaks.orderBy('hours', F.desc('id')),
  'nulls last': peaks.orderBy(col('hours').asc(false), 'id'),
  'nulls first': peaks.orderBy(col('hours').desc(true), F.asc('id')),
  'NaN is the largest double': peaks.orderBy('grade'),
  expression: peaks.orderBy(F.length('name').desc(), col('id').multiply(-1)),
  boolean: peaks.orderBy(expr('hours > 20'), 'id'),
  struct: peaks.orderBy(F.struct('hours', 'grade').desc()),
  'dropped column': peaks.select('id').orderBy(F.desc('grade')),
  limit: peaks.orderBy('name').limit(3),
  offset: peaks.orderBy('name').offset(2).limit(2),
  'last sort wins': peaks.orderBy('name').orderBy(F.desc('id')),
  'within a partition': peaks.coalesce(1).sortWithinPartitions('grade'),
  SQL: spark.sql('SELECT hours AS h, id FROM peaks ORDER BY h DESC NULLS FIRST, 2 DESC LIMIT 4'),
})) {
  console.log(label, `[${(await df.collect()).map((row) => row.id).join(', ')}]`);
}
