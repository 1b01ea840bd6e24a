// The twin of sql.py, with the same arguments, names and checksums.
import type { DataFrame } from 'shuffleboard/sql';
import { isWanted, size, time } from './timing.ts';

const keys = Math.floor(size / 10);
const wideColumns = Array.from({ length: 100 }, (_, n) => `id * ${n + 1} % 1009 as c${n}`).join(', ');
const firstValue = async (result: DataFrame): Promise<number> => Object.values((await result.collect())[0] ?? {})[0];
let saves = 0;

async function cache(table: DataFrame): Promise<number> {
  const rows = (await table.cache().count()) + (await table.where('price < 50').count());
  table.unpersist();
  return rows;
}

async function save(table: DataFrame, form: string): Promise<string> {
  const path = `${form}-${String(saves++).padStart(3, '0')}`;
  await table.write.format(form).option('header', true).save(path);
  return path;
}

async function timeFormat(table: DataFrame, form: string): Promise<void> {
  await time(`write-${form}`, async () => (await save(table, form)).length);
  if (!isWanted(`read-${form}`) && !isWanted(`infer-${form}`)) return;
  const path = await save(table, form);
  const total = form === 'text' ? 'sum(length(value))' : 'sum(length(customer) + price + key)';
  const reader = spark.read.format(form).option('header', true);
  if (form === 'csv' || form === 'json')
    await time(`infer-${form}`, async () => reader.option('inferSchema', true).load(path).columns.length);
  await time(`read-${form}`, () => firstValue(reader.schema(table.schema).load(path).selectExpr(total)));
}

spark.udf.register('triple', (n: number) => n * 3, 'long');
const script = args[2].replaceAll('SIZE', `${size}`).replaceAll('KEYS', `${keys}`).replace('WIDE_COLUMNS', wideColumns);
for (const statement of script.split(';')) {
  const [, name, text] = /^\s*([\w-]+): (.*)\s*$/.exec(statement) ?? [];
  if (name) await time(name, () => firstValue(spark.sql(text)));
  else spark.sql(statement);
}

const sales = spark.table('sales');
const tenth = sales.where('id % 10 = 0');
const rows = Array.from({ length: keys }, (_, n) => [n, `customer-${n}`, n / 4]);
await time('cache', () => cache(sales));
await time('collect', async () => (await tenth.collect()).length);
await time('to-rdd', () => tenth.rdd.map((row) => row.key as number).sum());
await time('from-list', () => spark.createDataFrame(rows, ['key', 'customer', 'price']).where('price > 9').count());
await time('from-rdd', () =>
  spark
    .createDataFrame(
      sc.range(0, keys).map((n) => [n, String(n)]),
      'n long, s string',
    )
    .count(),
);
for (const form of ['csv', 'json', 'parquet']) await timeFormat(sales, form);
await timeFormat(sales.selectExpr('customer as value'), 'text');
