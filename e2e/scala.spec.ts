import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { code, openNotebook } from './notebook-page.ts';
import { expect, test } from './playground.ts';

const WORD_COUNT = `val words = sc.parallelize(Seq("to be or", "not to be"), 2).flatMap(_.split(" "))
val counts = words.map((_, 1)).reduceByKey(_ + _)
println(counts.collect().sorted.mkString)
`;

test('a Scala link runs and is drawn, and the shell continues it', async ({ playground, page }) => {
  await playground.open(WORD_COUNT, 'scala');
  await expect(playground.output).toContainText('(be,2)(not,1)(or,1)(to,2)');
  await expect(playground.lineage).toContainText('counts');
  await playground.showPanel('Shell');
  await page.getByRole('textbox', { name: 'Shell prompt' }).fill('counts.values.mean() * 2');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('log', { name: 'Shell' })).toContainText('res0: Double = 3.0');
});

test('the editor knows the types of Scala', async ({ playground, page }) => {
  await playground.open(WORD_COUNT, 'scala');
  await page.getByRole('switch', { name: 'Auto-run' }).uncheck();
  await playground.monacoLoaded();
  await playground.editor.locator('.view-line').first().click();
  for (const key of [
    'ControlOrMeta+End',
    'ArrowUp',
    'Home',
    ...Array(10).fill('ArrowRight'),
    'ControlOrMeta+K',
    'ControlOrMeta+I',
  ])
    await page.keyboard.press(key);
  await expect(page.locator('.monaco-hover:visible')).toContainText('RDD[(String, Int)]');
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('counts.reduceB');
  await expect(page.locator('.suggest-widget')).toContainText('reduceByKey');
  await expect(page.locator('.squiggly-error')).toBeAttached();
});

test('nobody downloads the compiler until they choose Scala', async ({ playground, page }) => {
  const bodies: Promise<string>[] = [];
  page.on('response', (response) => bodies.push(response.text().catch(() => '')));
  await playground.open('console.log(await sc.range(3).count());');
  await playground.monacoLoaded();
  const offline = await (await page.request.get('sw.js')).text();
  const kept = await Promise.all(
    [...offline.matchAll(/"(assets\/[^"]+\.js)"/g)].map(([, path]) => page.request.get(path)),
  );
  bodies.push(...kept.map((response) => response.text()));
  expect((await Promise.all(bodies)).some((body) => body.includes('Scala213'))).toBe(false);
});

test('a Scala notebook answers each cell, and draws a table', async ({ playground }) => {
  const cells = [
    'val fruit = Seq(("fig", 3), ("pear", 2)).toDF("name", "price")',
    'display(fruit)',
    '%scala\nfruit.count',
  ];
  const { output } = await openNotebook(
    playground,
    cells.map((source) => code(source)),
    'scala',
  );
  await playground.button('Run').click();
  await expect(output(1)).toContainText('fruit: DataFrame = [name: string, price: int]');
  await expect(output(2).getByRole('cell', { name: 'pear' })).toBeVisible();
  await expect(output(3)).toHaveText('res0: Long = 2');
});

test('Export for Spark gives a Scala project', async ({ playground, page }) => {
  await playground.open(WORD_COUNT, 'scala');
  await playground.button('Share').click();
  const [download] = await Promise.all([page.waitForEvent('download'), playground.button('Export for Spark').click()]);
  const files = unzipSync(readFileSync(await download.path()));
  expect(strFromU8(files['src/main/scala/Script.scala'])).toMatch(/object Script .*val sc = .*counts.collect/s);
  expect(strFromU8(files['submit.sh'])).toMatch(/sh build.sh.*--class Script "\$@" app.jar/s);
  expect(files).toHaveProperty(['build.sbt']);
});
