// compare: output
// The twin of windows.py, which prints as Python does so that they share Spark's answer.
import { col, functions as F, Window, type Column } from 'shuffleboard/sql';

const repr = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map(repr).join(', ')}]` : typeof value === 'string' ? `'${value}'` : String(value ?? 'None');
const rain = spark.createDataFrame([
  ['dale', 1, 4], ['dale', 2, 9], ['dale', 3, 4], ['dale', 6, null], ['dale', 7, 1], ['fell', 1, null], ['fell', 4, 8],
], 'gauge string, day long, mm long');
const gauge = Window.partitionBy('gauge');
const [byDay, wettest] = [gauge.orderBy('day'), gauge.orderBy(F.desc('mm'))];

async function table(label: string, columns: Record<string, Column>) {
  console.log(label);
  await rain.withColumns(columns).orderBy('gauge', 'day').show();
}

await table('ranking', {
  row: F.row_number().over(gauge.orderBy(F.desc('mm'), 'day')), rank: F.rank().over(wettest), dense: F.dense_rank().over(wettest),
  percent: F.percent_rank().over(wettest), cume: F.cume_dist().over(wettest), third: F.ntile(3).over(byDay),
});
await table('offsets', {
  lag: F.lag('mm').over(byDay), lead: F.lead('mm', 2, -1).over(byDay), change: col('mm').minus(F.lag('mm', 1, 0).over(byDay)),
  first: F.first('mm').over(byDay), last: F.last('mm').over(byDay), filled: F.last('mm', true).over(byDay), second: F.nth_value('mm', 2).over(byDay),
});
await table('default frames', {
  whole: F.sum('mm').over(gauge), running: F.sum('mm').over(byDay), with_ties: F.sum('mm').over(wettest), so_far: F.collect_list('mm').over(byDay),
});
await table('explicit frames', {
  around: F.avg('mm').over(byDay.rowsBetween(-1, 1)).cast('decimal(4,2)'),
  two_days: F.sum('mm').over(byDay.rangeBetween(-1, Window.currentRow)),
  later: F.max('mm').over(byDay.rowsBetween(1, Window.unboundedFollowing)),
  before: F.count('mm').over(byDay.rowsBetween(Window.unboundedPreceding, -1)),
  near: F.count('*').over(wettest.rangeBetween(0, 3)),
});
await table('no partitions', { n: F.row_number().over(Window.orderBy('day', 'gauge')), top: F.max('mm').over() });
console.log('generated name', repr(rain.select(F.rank().over(wettest), F.sum('mm').over(gauge)).columns));
const { dtypes } = rain.select(F.rank().over(byDay).as('r'), F.count('mm').over(byDay).as('c'));
console.log('types', `[${dtypes.map((pair) => `(${pair.map(repr).join(', ')})`).join(', ')}]`);
