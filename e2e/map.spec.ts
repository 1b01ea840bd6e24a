import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { CASES, conformanceCases } from './conformance-cases.ts';
import { mapFlaws } from './map-flaws.ts';
import { COMMAND } from './open-command.ts';
import { caption, card, drawnRecords, stageBoxes, stepUntil } from './picture.ts';
import { expect, test, type Playground } from './playground.ts';

/** A program of each kind. With `MAP_CASES=all`, every conformance case is drawn. */
const SAMPLE = /^(graph\/algorithms|rdd-typescript\/(joins|sorting|program)|sql\/joins|ml\/als|streaming\/windows)\b/;

const example = (name: string) => readFileSync(`src/content/examples/${name}`, 'utf8');
const map = ({ root }: Playground) => root.getByRole('region', { name: 'Map' });
const closeUp = ({ root }: Playground) => root.getByRole('region', { name: 'Close-up' });
const box = (playground: Playground, name: RegExp) => map(playground).getByRole('button', { name });

async function flawsInBothViews(playground: Playground): Promise<string[]> {
  const { page } = playground;
  const flaws = await mapFlaws(page);
  await page.setViewportSize({ width: 1280, height: 720 });
  await playground.button('Present').click();
  await expect(playground.button('Leave the presenter view')).toBeVisible();
  flaws.push(...(await mapFlaws(page)).map((flaw) => `Presenting: ${flaw}`));
  await playground.button('Leave the presenter view').click();
  await page.setViewportSize({ width: 1440, height: 900 });
  return flaws;
}

test('at rest the map is whole and at least 12 px, on a laptop and on a projector', async ({ playground }) => {
  const cases = conformanceCases.filter(({ name }) => process.env.MAP_CASES === 'all' || SAMPLE.test(name));
  test.setTimeout(60_000 * cases.length);
  const [cwd, trace] = [test.info().outputPath(), test.info().outputPath('run.trace')];
  cpSync(join(CASES, 'data'), join(cwd, 'data'), { recursive: true });
  await playground.open('');
  for (const { name, path } of cases) {
    execFileSync(process.execPath, [COMMAND, 'submit', '--master', 'local[2]', '--trace', trace, path], {
      cwd,
      stdio: 'ignore',
    });
    if (!readFileSync(trace, 'utf8').includes('"rddDefined"')) continue;
    await playground.afterRun(() => playground.openFile('run.trace', readFileSync(trace)));
    expect.soft(await flawsInBothViews(playground), name).toEqual([]);
  }
});

test('a word count shows everything at once, on a projector too', async ({ playground, page }) => {
  await playground.open(example('word-count.ts'));
  await page.setViewportSize({ width: 1280, height: 720 });
  await playground.button('Present').click();
  await expect(playground.button('Leave the presenter view')).toBeVisible();
  expect(await mapFlaws(page)).toEqual([]);
  await expect(map(playground).locator('.record')).toHaveCount(3 + 9 + 9 + 7 + 4);
  await expect(closeUp(playground)).toHaveCount(0);
});

test('PageRank’s rounds are a pile that opens, over the ranks of every round', async ({ playground }) => {
  await playground.open(example('pagerank.ts'));
  const firstRow = closeUp(playground).locator('.rounds-column > g:nth-of-type(1)');
  await expect(firstRow).toHaveText([
    '1.850',
    '1.429',
    '1.582',
    '1.531',
    '1.528',
    '1.548',
    '1.523',
    '1.546',
    '1.527',
    '1.542',
  ]);
  await playground.button('Show as text').click();
  await expect(playground.lineage).toContainText(
    /Map.*Shuffle of 9 records from Stage 0 to Rounds 1–9.*'home': 1.850, 1.429/,
  );
  await playground.button('Show as text').click();

  await playground.button('ranks after round 5').press('Enter');
  await expect(box(playground, /^Rounds 1–5/)).toBeVisible();
  await expect
    .poll(async () => (await drawnRecords(card(playground, 'ranks'))).flat())
    .toContainEqual(['home', expect.closeTo(1.528, 3)]);
  await playground.button('Draw a later round').click();
  await expect(box(playground, /^Stage 7/)).toHaveAttribute('aria-pressed', 'true');
  await box(playground, /^Rounds 1–6/).press('Enter');
  await expect(box(playground, /^Stage 7/)).toHaveCount(0);
  expect(await mapFlaws(playground.page)).toEqual([]);
});

test('the close-up follows a click, the cursor and the replay, and is exported with the map', async ({
  playground,
  page,
}) => {
  await playground.open(example('shop-revenue.ts'));
  await playground.monacoLoaded();
  await box(playground, /^Shuffle of 7 records/).press('Enter');
  await expect(stageBoxes(playground)).toHaveText([/^Stage 0/, /^Stage 2/]);
  await playground.editor.locator('.view-line', { hasText: 'name, price]' }).click({ position: { x: 20, y: 5 } });
  await expect(box(playground, /^Stage 1/)).toHaveAttribute('aria-pressed', 'true');
  await expect(card(playground, 'products')).toContainText(`{name: 'mug', price: 6}`);
  const { violations } = await new AxeBuilder({ page }).include('.picture').analyze();
  expect(violations.map(({ id }) => id)).toEqual([]);

  await playground.button('Export the graph').click();
  const [file] = await Promise.all([page.waitForEvent('download'), playground.button('Save as SVG').click()]);
  expect(readFileSync(await file.path(), 'utf8')).toMatch(/Stage 0.*revenue.*'mug'/);

  await page.getByRole('combobox', { name: 'Step by' }).selectOption('stage');
  await stepUntil(playground, 'Stage 0 is done');
  await expect(box(playground, /^Stage 0/)).toHaveAttribute('aria-pressed', 'true');
  await expect(playground.output).toBeEmpty();
  await page.getByRole('slider', { name: 'Step' }).press('End');
  await expect(caption(playground)).toContainText('3 stages run');
  await expect(playground.output).toContainText('mug 228');
});

test('wide rows are wrapped in the picture, in any script, and never in Output', async ({ playground }) => {
  const note = '春眠不觉晓，处处闻啼鸟。夜来风雨声，花落知多少。'.repeat(3);
  await playground.open(`const names = Array.from({ length: 14 }, (_, n) => 'column_' + n);
await spark.createDataFrame([names.map((_, n) => n)], names).show();
await sc.parallelize(['${note}'], 1).map((line) => line).collect();`);
  const record = card(playground, 'map').locator('.record');
  await expect(record).toHaveText(`'${note}'`);
  const [text, frame] = await Promise.all([record.locator('text').boundingBox(), record.locator('rect').boundingBox()]);
  expect(text!.width).toBeLessThanOrEqual(frame!.width);
  await box(playground, /^Stage 0/).click();
  await expect(closeUp(playground).locator('.card-columns').first()).toContainText('column_12column_13');

  const heights = await playground.output
    .locator('.printed')
    .evaluateAll((rows) => rows.map((row) => row.clientHeight));
  expect(new Set(heights).size).toBe(1);
  const before = (await playground.output.boundingBox())!;
  await playground.button('Enlarge the output').click();
  await expect.poll(async () => (await playground.output.boundingBox())!.width).toBeGreaterThan(1.5 * before.width);
});

test('a real log opens at its slowest stage, with Timeline to scale', async ({ playground, page }) => {
  await playground.open('');
  await playground.afterRun(() => playground.openFile('app.zstd', readFileSync('src/logs/fixtures/mix-4.1.zstd')));
  await expect(box(playground, /^Stage 0 .* 4.9 s · slowest/)).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByLabel('To scale')).toBeChecked();
  expect(await mapFlaws(page)).toEqual([]);
});
