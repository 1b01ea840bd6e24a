import { expect, test } from 'vitest';
import { runProgram } from '../host/node/run-program.ts';

test('a row keeps both columns of one name, also on its way back to a DataFrame', async () => {
  const { output } = await runProgram(`const df = spark.sql('SELECT 1 AS id, 2 AS id_1, 3 AS id');
    console.log(await df.first(), await spark.createDataFrame(df.rdd, df.schema).first());`);
  expect(output).toBe('{ id_2: 1, id_1: 2, id: 3 } { id_2: 1, id_1: 2, id: 3 }\n');
});

test('a decimal keeps every digit, through tasks too', async () => {
  const { output, error } =
    await runProgram(`const df = spark.sql('SELECT 12345678901234567890.123 AS a, CAST(1.5 AS DECIMAL(38, 18)) AS b');
    const [row] = await df.rdd.repartition(2).collect();
    console.log(row, row.a > 1e19, row.a.toFixed(1), await spark.createDataFrame([row]).selectExpr('a + 1 AS c').first());`);
  expect(error).toBeNull();
  expect(output).toBe(
    '{ a: 12345678901234567890.123, b: 1.5 } true 12345678901234567890.1 { c: 12345678901234567891.123 }\n',
  );
});

test('each mode of explain prints something else', async () => {
  const { output } = await runProgram(`const df = spark.range(3).filter('id > 1');
    for (const mode of ['simple', 'extended', 'codegen', 'cost', 'Formatted']) df.explain(mode), console.log('§');`);
  expect(new Set(output.trim().split('§\n')).size).toBe(5);
});

test('SQL text sets, reads and resets settings', async () => {
  const { output } = await runProgram(`spark.sql('SET least = 2');
    spark.sql("SET TIME ZONE '+08:00'");
    console.log(await spark.sql('SELECT \${least} AS n, current_timezone() AS zone').first());
    spark.sql('RESET');
    console.log(spark.conf.getOption('least'));`);
  expect(output).toBe("{ n: 2, zone: '+08:00' }\nnull\n");
});

test('all the calls of the clock in an action agree, and the next action reads it again', async () => {
  const { output } =
    await runProgram(`const df = spark.sql('SELECT now() AS a, (SELECT max(current_timestamp()) FROM range(9)) AS b');
    const first = await df.first();
    await new Promise((resolve) => setTimeout(resolve, 5));
    console.log(+first.a === +first.b, (await df.first()).a > first.a);`);
  expect(output).toBe('true true\n');
});

test.each([
  [`sc.parallelize([1]).sortBy((n) => n, { ascending: false })`, 'sortBy needs true or false'],
  [`spark.range(1).orderBy('id', { ascending: false })`, 'To sort downwards, use desc'],
  [`await spark.range(1).write.saveAsTable('t', { mode: 'append' })`, 'Set options with option(key, value)'],
  [`spark.range(1).explain('formated')`, 'Unknown explain mode: formated'],
  [`spark.read.csv('a.csv', { header: true })`, 'Set options with option(key, value)'],
  [`await spark.range(1).write.csv('out', 'overwrite')`, 'Set options with option(key, value)'],
  [`spark.conf.set('spark.sql.timestampType', 'TIMESTAMP_NTZ')`, 'spark.sql.timestampType=TIMESTAMP_NTZ is not'],
  [`spark.conf.set('spark.sql.mapKeyDedupPolicy', 'LAST')`, 'EXCEPTION, LAST_WIN'],
  [`spark.conf.set('spark.sql.session.timeZone', 'Mars/Olympus')`, 'Cannot resolve the given timezone'],
  [`spark.conf.set('spark.executor.memory', '2g')`, 'CANNOT_MODIFY_CONFIG'],
])('%s is refused', async (code, message) => {
  expect((await runProgram(code)).error?.message).toContain(message);
});
