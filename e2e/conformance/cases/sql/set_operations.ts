// compare: output
// The twin of set_operations.py, which prints as Python does so that they share Spark's answer.
import { type DataFrame } from 'shuffleboard/sql';

const repr = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map(repr).join(', ')}]` : typeof value === 'string' ? `'${value}'` : String(value ?? 'None');
const tuple = (row: object) => `(${Object.values(row).map(repr).join(', ')}${Object.keys(row).length === 1 ? ',' : ''})`;
async function rows(label: string, df: DataFrame) {
  const all = await df.toDF(...df.columns.map((_, at) => `c${at}`)).collect();
  console.log(label, repr(df.columns), `[${all.map(tuple).sort().join(', ')}]`);
}

const named = (row: object) => `Row(${Object.entries(row).map(([name, value]) => `${name}=${repr(value)}`).join(', ')})`;
const listed = async (df: DataFrame) => `[${(await df.collect()).map(named).join(', ')}]`;
const monday = spark.createDataFrame([['oat', 1], ['oat', 1], ['oat', 1], ['rye', 2], [null, 3]], ['loaf', 'size']);
const friday = spark.createDataFrame([['oat', 1], ['oat', 1], [null, 3], ['rye', 5]], ['bread', 'size']);

console.log('union keeps order and duplicates', await listed(monday.union(friday)));
console.log('unionAll', repr(friday.union(monday).columns), await friday.union(monday).count());
await rows('distinct', monday.union(friday).distinct());
await rows('intersect', monday.intersect(friday));
await rows('intersectAll', monday.intersectAll(friday));
await rows('subtract', monday.except(friday));
await rows('exceptAll', monday.exceptAll(friday));
await rows('dropDuplicates', monday.dropDuplicates());
await rows('dropDuplicates by column', monday.dropDuplicates('loaf'));

// Python prints a whole double with its point, as a cast to string does.
const withPoints = (text: string) => text.replace(/'([\d.]+)'/g, '$1');
const sizeAsText = (df: DataFrame) => df.withColumn('size', df.col('size').cast('string'));
const swapped = spark.createDataFrame([[0.5, 'bun']], ['size', 'loaf']);
const widened = monday.filter('size = 2').unionByName(swapped);
console.log('unionByName widens', `[${widened.dtypes.map(tuple).join(', ')}]`, withPoints(await listed(sizeAsText(widened))));
const padded = sizeAsText(swapped.unionByName(friday.filter('size = 5'), true));
console.log('missing columns', repr(padded.columns), withPoints(`[${(await padded.collect()).map(tuple).sort().join(', ')}]`));

monday.createOrReplaceTempView('monday');
friday.createOrReplaceTempView('friday');
await rows('UNION', spark.sql('SELECT size FROM monday UNION SELECT size FROM friday'));
await rows('INTERSECT binds tighter', spark.sql('SELECT 2 AS n UNION ALL SELECT size FROM monday INTERSECT SELECT size FROM friday'));
console.log('ORDER BY applies to the whole', await listed(spark.sql('SELECT size FROM monday EXCEPT SELECT size FROM friday UNION ALL SELECT 7 ORDER BY size DESC')));
