// compare: output
// The twin of pivot_rollup_cube.py, which prints as Python does so that they share Spark's answer.
import { functions as F, type DataFrame } from 'shuffleboard/sql';

const loans = spark.createDataFrame([
  ['east', 'poetry', 2021, 4], ['east', 'crime', 2021, 9], ['east', 'crime', 2022, 6], ['quay', 'poetry', 2022, 1], ['quay', null, 2022, 2],
], ['branch', 'shelf', 'year', 'books']);
const byBranch = loans.groupBy('branch');
loans.createOrReplaceTempView('loans');

for (const [label, df] of Object.entries<DataFrame>({
  'pivot finds and sorts the values': (await byBranch.pivot('shelf')).sum('books').orderBy('branch'),
  'pivot with given values': byBranch.pivot('year', [2022, 2021, 2020]).count().orderBy('branch'),
  'pivot with two aggregates': byBranch.pivot('year', [2021, 2022]).agg(F.sum('books').as('all'), F.max('shelf')).orderBy('branch'),
  unpivot: loans.limit(2).unpivot(['shelf'], ['year', 'books'], 'measure', 'amount').orderBy('shelf', 'measure'),
  crosstab: (await loans.stat.crosstab('branch', 'shelf')).orderBy('branch_shelf'),
  rollup: loans.rollup('branch', 'year').sum('books').orderBy('branch', 'year'),
  'cube tells a total from a NULL key': loans.cube('branch', 'shelf')
    .agg(F.grouping('shelf'), F.grouping_id().as('level'), F.count('*').as('n')).orderBy('level', 'branch', 'shelf'),
  'grouping sets': spark.sql('SELECT branch, year, sum(books) AS books FROM loans GROUP BY GROUPING SETS ((branch), (year), ()) ORDER BY 1, 2'),
  PIVOT: spark.sql(`SELECT * FROM (SELECT branch, year, books FROM loans)
    PIVOT (sum(books) FOR year IN (2021 AS earlier, 2022 AS later)) ORDER BY branch`),
})) {
  console.log(label);
  await df.show();
}
