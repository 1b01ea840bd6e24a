import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { disk } from '../../host/node/disk.ts';
import { runProgram } from '../../host/node/run-program.ts';

const scratch = () => mkdtempSync(join(tmpdir(), 'warehouse-'));

async function run(code: string, warehouse = scratch()): Promise<string[]> {
  const rows =
    'const rows = async (text) => console.log((await spark.sql(text).collect()).map(Object.values).join(" "));';
  const { output, error } = await runProgram(`${rows}\n${code}`, { conf: { 'spark.sql.warehouse.dir': warehouse } });
  expect(error).toBeNull();
  return output.trimEnd().split('\n');
}

afterEach(() => vi.restoreAllMocks());

test('statements that are not awaited act in order', async () => {
  const lines = await run(`
    spark.sql('CREATE TABLE t USING json AS SELECT 1 a');
    spark.sql('INSERT INTO t VALUES (2)');
    spark.sql('DROP TABLE t');
    spark.sql('CREATE TABLE t (a INT) PARTITIONED BY (k INT)');
    spark.sql('INSERT INTO t VALUES (3, 1), (4, 2)');
    await rows('SHOW PARTITIONS t');
    spark.sql('INSERT INTO t VALUES (5, 2)');
    spark.sql('ALTER TABLE t RENAME TO u');
    await spark.table('u').write.saveAsTable('copy');
    await rows('SELECT * FROM copy ORDER BY a');`);
  expect(lines).toEqual(['k=1 k=2', '3,1 4,2 5,2']);
});

test("the catalog's methods, and a second session", async () => {
  const lines = await run(`
    await spark.range(4).write.bucketBy(2, 'id').sortBy('id').saveAsTable('t');
    spark.range(1).createTempView('mine');
    const other = spark.newSession();
    other.catalog.createTable('e', 'csv', 'a int', { path: 'elsewhere' });
    for (const { catalog } of [spark, other])
      console.log((await catalog.listTables().collect()).map((each) => each.tableType).join());
    console.log((await other.catalog.listColumns('default', 't').first()).isBucket, other.catalog.tableExists('default', 't'));`);
  expect(lines).toEqual(['EXTERNAL,MANAGED,TEMPORARY', 'EXTERNAL,MANAGED', 'true true']);
});

test.each([
  ["spark.range(7, 8).toDF('n').write.mode('overwrite').saveAsTable('t')", 'n 7'],
  ["spark.sql('INSERT OVERWRITE t PARTITION (k = 0) VALUES (7)').collect()", 'id,k 1,1 7,0'],
  ["spark.sql('TRUNCATE TABLE t').collect()", 'id,k'],
])('whichever rename fails, %s leaves the table whole', { timeout: 60_000 }, async (change, after) => {
  const { rename } = disk;
  let outcome = '';
  for (let step = 0; outcome !== 'saved'; step++) {
    const [warehouse, countdown] = [scratch(), { left: -1 }];
    vi.spyOn(disk, 'rename').mockImplementation((from, to) => {
      if (countdown.left-- === 0) throw new Error('injected');
      rename(from, to);
    });
    vi.stubGlobal('arm', () => (countdown.left = step));
    const lines = await run(
      `await spark.range(2).selectExpr('id', 'id k').write.partitionBy('k').saveAsTable('t');
       arm();
       console.log(await ${change}.then(() => 'saved', (error) => error.message));
       const table = spark.table('t');
       console.log([table.columns, ...(await table.collect()).map(Object.values).sort()].join(' '));`,
      warehouse,
    );
    outcome = lines[0];
    expect(lines).toEqual(step > 0 && outcome === 'saved' ? ['saved', after] : ['injected', 'id,k 0,0 1,1']);
    expect(disk.list(join(warehouse, 't')).filter((name) => name.startsWith('.'))).toEqual([]);
  }
});
