// The classroom's tools on a Python program, in one visit, since each start of Python is slow.
import { caption, card, cornersOf, stepUntil } from './picture.ts';
import { expect, test } from './playground.ts';

const GROUPED = `lines = sc.parallelize(["to be to", "be be to", "it is so"], 3)
words = lines.flatMap(lambda line: line.split()).cache()
print(words.count())
counts = words.map(lambda word: (word, 1)).groupByKey(2).mapValues(sum)
print(len(counts.collect()))`;

test('a Python run can be stepped, followed, advised, compared, broken and continued', async ({ playground, page }) => {
  test.slow();
  await playground.open(GROUPED, 'python');
  await playground.monacoLoaded();
  await page.getByRole('switch', { name: 'Auto-run' }).uncheck();

  await test.step('advice', async () => {
    await expect(playground.editor.locator('.code-shipped').first()).toBeVisible();
    await playground.showPanel('Advice');
    await expect(page.getByRole('list', { name: 'Advice' })).toContainText(/groupByKey.*line 4.*9 records shuffled/);
  });

  await test.step('compare', async () => {
    await playground.showPanel('Compare');
    await playground.button('Pin this run').click();
    await playground.paste(GROUPED.replace('groupByKey(2).mapValues(sum)', 'reduceByKey(lambda a, b: a + b, 2)'));
    await playground.run();
    await expect(
      page
        .getByRole('row', { name: /^This run/ })
        .getByRole('cell')
        .nth(5),
    ).toContainText('−');
    await expect(page.getByRole('tabpanel', { name: 'Advice' })).toContainText('No advice');
  });

  await test.step('follow a record', async () => {
    await card(playground, 'counts').locator('.record', { hasText: `'be'` }).click();
    const sources = card(playground, 'lines').locator('.record[data-followed] text');
    await expect(sources).toHaveText([`'to be to'`, `'be be to'`]);
    await expect(caption(playground)).toContainText(/hash\('be'\) % 2 = -?\d+ % 2 = [01]/);
    await page.keyboard.press('Escape');
  });

  await test.step('step, and kill an executor there', async () => {
    await stepUntil(playground, 'parallelize defines lines with 3 partitions');
    await expect(playground.editor.locator('.line-marked').first()).toBeVisible();
    await stepUntil(playground, 'Job 0 is finished');
    await playground.showPanel('Timeline');
    await playground.afterRun(() => playground.button('Kill executor 1').click());
    await expect(caption(playground)).toContainText('Executor 1 is dead.');
    await page.getByRole('slider', { name: 'Step' }).press('End');
    await expect(cornersOf(card(playground, 'words')).first()).toHaveText('cache hit · 3');
    await expect(cornersOf(card(playground, 'words')).nth(1)).toHaveText('2nd time · 3');
    await playground.showPanel('Output');
    expect(await playground.stdout()).toBe('9\n5\n');
  });

  await test.step('the shell', async () => {
    await playground.showPanel('Shell');
    for (const entry of ['common = counts.filter(lambda kv: kv[1] > 1)', 'sorted(common.keys().collect())']) {
      await page.getByRole('textbox', { name: 'Shell prompt' }).fill(entry);
      await page.keyboard.press('Enter');
    }
    await expect(page.locator('.shell-value').last()).toHaveText(`['be', 'to']`);
    await expect(card(playground, 'common')).toBeAttached();
  });
});
