import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { caption, card, cornersOf, drawnRecords, stageBoxes, WORD_COUNT } from './picture.ts';
import { expect, plainLink, test, type Playground } from './playground.ts';

/** Runs a program, then checks that each RDD is drawn in a job's view with what `glom()` says it holds. */
async function expectDrawnAsGlom(playground: Playground, code: string, job: string, names: string[]) {
  await playground.open(
    `${code}\nconsole.log(JSON.stringify([${names.map((name) => `await ${name}.glom().collect()`)}]));`,
  );
  const glommed = JSON.parse((await playground.stdout()).trim().split('\n').at(-1)!);
  const chooser = playground.root.getByRole('combobox', { name: 'Job' });
  if (await chooser.isVisible()) await chooser.selectOption({ label: job });
  else await playground.button(job).click();
  for (const [index, name] of names.entries()) {
    expect(glommed[index].flat()).not.toEqual([]);
    await expect.poll(() => drawnRecords(card(playground, name))).toEqual(glommed[index]);
  }
}

test('word count: two stages, a map-side combine and a counted shuffle', async ({ playground }) => {
  const code = `const lines = sc.parallelize(['a b a', 'b c', 'a'], 3);
const pairs = lines.flatMap((line) => line.split(' ')).map((word) => [word, 1]);
const counts = pairs.reduceByKey((a, b) => a + b, 2);
await counts.collect();`;
  await expectDrawnAsGlom(playground, code, 'Job 0 · collect', ['lines', 'pairs', 'counts']);
  await expect(stageBoxes(playground)).toHaveText([/^Stage 0 · 3 tasks · [\d.]+ m?s/, /^Stage 1 · 2 tasks/]);
  expect((await drawnRecords(card(playground, 'combine'))).map(String)).toEqual(['a,2,b,1', 'b,1,c,1', 'a,1']);
  await expect(card(playground, 'counts').locator('.pill')).toHaveText('hash % 2');
  await expect(playground.lineage.locator('.wire-total')).toHaveText('5 records');
  await expect(playground.lineage.locator('.wire-count')).toHaveText(['1', '1', '1', '1', '1']);
  await expect(playground.lineage.locator('.wires[data-kind="lane"] path')).toHaveCount(9);
});

test('a join: a stage and a shuffle for each side', async ({ playground }) => {
  const code = `const people = sc.parallelize([[1, 'Ada'], [2, 'Bo'], [3, 'Cy']], 2);
const orders = sc.parallelize([[1, 'tea'], [2, 'jam'], [2, 'pen'], [5, 'ink']], 2);
const joined = people.join(orders);
await joined.collect();`;
  await expectDrawnAsGlom(playground, code, 'Job 0 · collect', ['people', 'orders', 'joined']);
  await expect(stageBoxes(playground)).toHaveText([/^Stage 0/, /^Stage 1/, /^Stage 2/]);
  await expect(playground.lineage.locator('.wire-total')).toHaveText(['3 records', '4 records']);
});

test('a cached RDD is stored by one job and hit by the next, which does not need its parent', async ({
  playground,
}) => {
  await expectDrawnAsGlom(playground, WORD_COUNT, 'Job 1 · collect', ['words', 'counts']);
  await expect(cornersOf(card(playground, 'words'))).toHaveText(Array(3).fill('cache hit · 3'));
  await expect(card(playground, 'lines')).toContainText('not needed');
  await expect(stageBoxes(playground)).toHaveText([/^Stage 1 · 3 tasks/, /^Stage 2 · 2 tasks/]);
  await playground.button('Job 0 · count').click();
  await expect(cornersOf(card(playground, 'words'))).toHaveText(Array(3).fill('stored · 3'));
  await playground.showPanel('Storage');
  await expect(playground.root.getByRole('row', { name: /^words/ })).toContainText(/MEMORY_ONLY.*P0 E0.*P1 E1.*P2 E0/);
});

test('a reused shuffle skips its stage, which is no cache hit', async ({ playground }) => {
  const code = `const pairs = sc.parallelize([[1, 1], [2, 1], [1, 5]], 2);
const sums = pairs.reduceByKey((a, b) => a + b);
await sums.count();
await sums.collect();`;
  await expectDrawnAsGlom(playground, code, 'Job 1 · collect', ['pairs', 'sums']);
  await expect(stageBoxes(playground)).toHaveText([/^Stage 2 · skipped/, /^Stage 3 · 2 tasks/]);
  await expect(stageBoxes(playground).first().locator('rect')).not.toHaveCSS('stroke-dasharray', 'none');
  await expect(playground.lineage).not.toContainText('cache hit');
  await expect(cornersOf(card(playground, 'sums'))).toHaveText(['2nd time · 1', '2nd time · 1']);
  await expect(caption(playground)).toContainText('Stage 2 is skipped: job 0 already wrote its shuffle output.');
});

test('an RDD appears empty when it is defined, and fills when a job runs', async ({ playground }) => {
  await playground.visit(
    plainLink(`const numbers = sc.parallelize([1, 2], 2);\nawait new Promise((wake) => setTimeout(wake, 1e6));`),
  );
  await expect(card(playground, 'numbers').locator('.cell[data-status="waiting"]')).toHaveCount(2);
  await expect(playground.status).toHaveText(/^Running/);
  await playground.paste(`const numbers = sc.parallelize([1, 2], 2);\nawait numbers.count();`);
  await playground.run();
  await expect.poll(() => drawnRecords(card(playground, 'numbers'))).toEqual([[1], [2]]);
});

test('a node and its line light each other', async ({ playground }) => {
  await playground.open(WORD_COUNT);
  await playground.monacoLoaded();
  await playground.editor.locator('.view-line', { hasText: 'flatMap' }).click({ position: { x: 20, y: 5 } });
  await expect(playground.lineage.locator('.card[data-linked]')).toHaveAttribute('data-rdd', 'words');
  await card(playground, 'counts').hover();
  await expect(playground.editor.locator('.line-marked').first()).toBeVisible();
});

test('a big partition has a size bar and opens its sample; a long loop folds', async ({ playground }) => {
  await playground.open(`const big = sc.range(0, 30_000, 1, 2).filter((n) => n >= 10_000);\nawait big.count();`);
  const bars = await card(playground, 'big')
    .locator('.cell-bar')
    .evaluateAll((all) => all.map((bar) => Number(bar.getAttribute('width'))));
  expect(bars[1] / bars[0]).toBeCloseTo(3);
  await card(playground, 'big').locator('.cell-name').last().click();
  const inspector = playground.lineage.getByRole('group', { name: 'Inspector' });
  await expect(inspector).toContainText('15,000 records');
  await expect(inspector.getByRole('listitem').nth(20)).toHaveText('15020');

  await playground.open(
    `let r = sc.parallelize([0], 1);\nfor (let i = 0; i < 50; i++) r = r.map((n) => n + 1);\nawait r.count();`,
  );
  await playground.button('Draw an earlier round').click();
  const loop = playground.root.getByRole('group', { name: 'Loop' });
  await expect(loop).toHaveText('Round 49 of 50');
  await playground.lineage.getByRole('button', { name: /^\d+ more RDDs/ }).click();
  await expect(playground.lineage.locator('.fold')).toHaveCount(2);
  const round = Number(/\d+/.exec(await loop.innerText()));
  expect(round).toBeLessThan(48);
  await expect(card(playground, 'r').locator('.record').getByText(String(round), { exact: true })).toBeVisible();
});

test('broadcasts and accumulators are listed with their traffic', async ({ playground }) => {
  await playground.open(`const step = sc.broadcast(10);
const total = sc.longAccumulator();
await sc.parallelize([1, 2, 3], 3).foreach((n) => total.add(n * step.value));`);
  await playground.showPanel('Variables');
  await expect(playground.root.getByRole('row', { name: /^total/ })).toContainText(/accumulator60.*\+30S0 P2/);
  await expect(playground.root.getByRole('row', { name: /^step/ }).locator('.chip')).toHaveText(['E0', 'E1']);
});

test('the graph is saved as SVG and PNG, and a record’s markup stays text', async ({ playground, page }) => {
  await playground.open(`await sc.parallelize(['<script>&'], 1).map((s) => s).collect();`);
  const save = async (format: string) => {
    await playground.button('Export the graph').click();
    const [file] = await Promise.all([page.waitForEvent('download'), playground.button(`Save as ${format}`).click()]);
    return readFile(await file.path());
  };
  const svg = String(await save('SVG'));
  expect(svg).toContain('&lt;script&gt;&amp;');
  expect(svg).toContain('Stage 0');
  expect(svg).not.toMatch(/<script|var\(--/);
  expect(String((await save('PNG')).subarray(1, 4))).toBe('PNG');
});

test('a record can be followed by keyboard, and the graph read as text', async ({ playground, page }) => {
  await playground.open(WORD_COUNT);
  await playground.lineage.getByRole('button', { name: /^lines/ }).press('Enter');
  for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expect(caption(playground)).toContainText(`Following 'to be or'`);
  await page.keyboard.press('Escape');
  await expect(playground.lineage.getByRole('button', { name: /^lines/ })).toBeFocused();
  await playground.button('Show as text').click();
  await expect(playground.lineage).toContainText(
    `Partition 1 · executor 1 · cache hit · cached in memory · 3 records: 'not', 'to', 'be'`,
  );
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing serious in the picture and its panels, ${colorScheme}`, async ({ playground, page }) => {
    await page.emulateMedia({ colorScheme });
    await playground.open(
      `${WORD_COUNT}\nconst seen = sc.longAccumulator();\nawait counts.foreach(() => seen.add(1));`,
    );
    await playground.button('Kill executor 1').click();
    await playground.afterRun(() => playground.button('See it recover').click());
    await playground.root.getByRole('slider', { name: 'Step' }).press('End');
    await card(playground, 'words').locator('.cell-name').first().click();
    await playground.showPanel('Advice');
    for (const panel of ['Timeline', 'Storage', 'Variables', 'Faults', 'Compare']) {
      await playground.showPanel(panel);
      await expect(page.getByRole('tabpanel', { name: panel }).locator('.panel')).toBeVisible();
      const { violations } = await new AxeBuilder({ page }).include(['.picture']).include(['.dock']).analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(serious.map(({ id, nodes }) => `${panel}: ${id} ${nodes[0].html}`)).toEqual([]);
    }
  });
}
