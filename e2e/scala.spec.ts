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
