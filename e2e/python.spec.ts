import { existsSync, readFileSync } from 'node:fs';
import { expect, plainLink, test } from './playground.ts';

const examples: { id: string; title: string }[] = JSON.parse(readFileSync('src/content/examples/index.json', 'utf8'));

test('the first load shows progress, and every example runs and is drawn', async ({ playground }) => {
  test.slow();
  await playground.visit(plainLink('', 'python'));
  await expect(playground.status).toContainText('Python');
  await playground.ended();
  for (const { id, title } of examples.filter(({ id }) => existsSync(`src/content/examples/${id}.py`))) {
    await test.step(id, async () => {
      await playground.runExample(title, readFileSync(`src/content/examples/${id}.py`, 'utf8'));
      await expect(playground.editor.getByRole('combobox', { name: 'Language' })).toHaveValue('python');
      await expect(playground.output).not.toBeEmpty();
      await expect(playground.lineage.getByText(/^(Stage|\d+ stages|Event time)/).first()).toBeAttached();
    });
  }
});

test('Python and Spark see the same files, on the driver and in tasks', async ({ playground }) => {
  await playground.open(readFileSync('e2e/fixtures/python-files.py', 'utf8'), 'python', 'Failed');
  expect(await playground.stdout()).toBe(readFileSync('e2e/fixtures/python-files.out', 'utf8'));
  await expect(playground.output).toContainText('Did you mean data/lighthouse.txt?');
});

test('tasks that write to one database at the same time lose no row', async ({ playground }) => {
  const code = `import sqlite3
def save(numbers):
    with sqlite3.connect("all.db") as db:
        db.execute("create table if not exists seen(n)")
        db.executemany("insert into seen values (?)", [(n,) for n in numbers])
    db.close()
sc.range(0, 12, 1, 4).foreachPartition(save)
print(sqlite3.connect("all.db").execute("select count(*), sum(n) from seen").fetchone())`;
  await playground.open(code, 'python');
  expect(await playground.stdout()).toBe('(12, 66)\n');
});

test('a script of cells shows the last value of each cell, and a run inherits nothing', async ({ playground }) => {
  const cells = [
    'import findspark, math\nfindspark.init()',
    'hasattr(math, "mark")',
    'math.mark = 1\n"hidden";',
    '1\nsc.range(3).collect()',
  ];
  await playground.open(cells.map((cell) => `# %%\n${cell}\n`).join(''), 'python');
  await playground.run();
  expect(await playground.stdout()).toBe('False\n[0, 1, 2]\n');
});

test('an interpreter that dies is an error, in a task and on the driver', async ({ playground }) => {
  const code = `import os
try:
    sc.range(2).foreach(lambda _: os.abort())
except Exception as error:
    print("died" in str(error), sc.range(4).sum())
os.abort()`;
  await playground.open(code, 'python', 'Failed');
  expect(await playground.stdout()).toBe('True 6\n');
  await expect(playground.output).toContainText('The Python interpreter died');
});

test('the editor completes the API and marks a syntax error', async ({ playground, page }) => {
  await playground.open('words = sc.parallelize(["a"])\n', 'python');
  await playground.monacoLoaded();
  await playground.editor.locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('words.reduceByK');
  await expect(page.locator('.suggest-widget')).toContainText('reduceByKey');
  await page.keyboard.type('ey(1 2)');
  await expect(page.locator('.squiggly-error').first()).toBeAttached();
});
