import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { cellsOf, code, openNotebook } from './notebook-page.ts';
import { COMMAND } from './open-command.ts';
import { expect, test } from './playground.ts';

test("a course's magics run in the page, and Stop ends a sleep", async ({ playground }) => {
  const cells = [
    '!pip install pyspark\n!wget https://example.com/cars.csv',
    '%%writefile fruit.csv\nname,price\nfig,3\npear,2',
    '!head -2 fruit.csv | tail -1\n!ls *.csv',
    'spark.read.csv("dbfs:/fruit.csv", header=True, inferSchema=True).createOrReplaceTempView("fruit")',
    '%sql\nSELECT * FROM fruit',
    'import asyncio\nfrom IPython.display import HTML\nHTML(await asyncio.sleep(0.01, f"<b>{sc.range(3).sum()}</b>"))',
    'import time\nn = 7\nprint("asleep")\ntime.sleep(1000)',
    'n',
  ];
  const { output, run } = await openNotebook(
    playground,
    cells.map((source) => code(source)),
    'python',
  );
  await playground.button('Run').click();
  await expect(output(7)).toHaveText('asleep');
  await playground.button('Stop').click();
  await playground.ended('Stopped');
  await run(8);
  await expect(output(8)).toHaveText('7');
  await expect(output(1)).toContainText('Get cars.csv from https://example.com/cars.csv, and drop it');
  await expect(output(3)).toHaveText('fig,3\nfruit.csv');
  await expect(output(5).getByRole('cell', { name: 'pear' })).toBeAttached();
  await expect(output(6).locator('b')).toHaveText('3');
});

test("Databricks' source opens as a notebook", async ({ playground }) => {
  await playground.open('');
  await playground.openFile('fruit.sql', readFileSync('e2e/notebooks/databricks.sql', 'utf8'));
  await expect(cellsOf(playground).cell(1).getByRole('heading')).toHaveText('Fruit');
});

test('submit runs every cell, and writes the executed notebook', () => {
  const [input, output] = ['lab.ipynb', 'done.ipynb'].map((name) => test.info().outputPath(name));
  const submit = (metadata: object) => {
    const cells = [code('console.log(1)'), { ...code('\nmissing'), metadata }, code('1 + 1')];
    const kernelspec = { language: 'typescript' };
    writeFileSync(input, JSON.stringify({ cells, metadata: { kernelspec }, nbformat: 4, nbformat_minor: 4 }));
    return spawnSync(process.execPath, [COMMAND, 'submit', '--output', output, input], { encoding: 'utf8' });
  };
  expect(submit({})).toMatchObject({ status: 1, stdout: '1\n2\n', stderr: expect.stringContaining('cell 2, line 2') });
  expect(JSON.parse(readFileSync(output, 'utf8')).cells).toMatchObject(
    ['stream', 'error', 'execute_result'].map((type, at) => ({
      execution_count: at + 1,
      outputs: [{ output_type: type }],
    })),
  );
  expect(submit({ tags: ['raises-exception'] }).status).toBe(0);
});
