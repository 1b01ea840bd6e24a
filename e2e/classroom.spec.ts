import { caption, card, cornersOf, drawnRecords, stepUntil, WORD_COUNT } from './picture.ts';
import { expect, test, type Playground } from './playground.ts';

const taskBars = ({ root }: Playground, name: RegExp) =>
  root.getByRole('group', { name: 'Executors' }).getByRole('img', { name });

test.describe('time travel', () => {
  test('steps forward and back by task, with records on the move and the line marked', async ({ playground }) => {
    await playground.open(WORD_COUNT);
    await playground.monacoLoaded();
    await playground.button('Step forward').click();
    await expect(caption(playground)).toContainText('parallelize defines lines with 3 partitions');
    await expect(playground.lineage.locator('.card')).toHaveCount(1);
    await expect(playground.editor.locator('.line-marked').first()).toBeVisible();
    await stepUntil(playground, 'of stage 0.');
    await expect(playground.lineage.locator('.traveller')).toHaveCount(3);
    expect((await drawnRecords(card(playground, 'words'))).flat()).toHaveLength(3);
    await playground.button('Step back').click();
    await expect(playground.lineage.locator('.record')).toHaveCount(0);
  });

  test('steps by stage, scrubs and plays to the end, without motion if that is asked for', async ({
    playground,
    page,
  }) => {
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await playground.open(WORD_COUNT);
    await page.getByRole('combobox', { name: 'Step by' }).selectOption('stage');
    await stepUntil(playground, 'Stage 1 is done');
    await expect(caption(playground)).toContainText('Its 3 tasks wrote 9 records to the shuffle.');
    await expect(playground.lineage.locator('.traveller')).toHaveCount(0);
    await page.getByRole('slider', { name: 'Step' }).fill('1');
    await expect(caption(playground)).toContainText('flatMap defines');
    await page.getByRole('combobox', { name: 'Speed' }).selectOption('16');
    await playground.button('Play').click();
    await expect(caption(playground)).toContainText('3 stages run');
  });

  test('in slow live mode the scheduler waits, and an executor can be killed meanwhile', async ({
    playground,
    page,
  }) => {
    await playground.open(WORD_COUNT);
    const pace = page.getByRole('combobox', { name: 'Scheduler pace' });
    await pace.selectOption('3000');
    await expect(taskBars(playground, /^Stage 0/)).toHaveCount(1);
    await expect(cornersOf(card(playground, 'words')).first()).toHaveText('stored · 3');
    await playground.button('Kill executor 0').click();
    await expect(cornersOf(card(playground, 'words')).first()).toHaveText('lost · 3');
    await pace.selectOption('0');
    await playground.ended();
    expect(await playground.stdout()).toBe('9\n7\n');
    await expect(cornersOf(card(playground, 'words')).first()).toHaveText('2nd time · 3');
  });
});

test('following a record lights its sources, and gives the reason for its partition', async ({ playground }) => {
  await playground.open(WORD_COUNT);
  await card(playground, 'counts').locator('.record', { hasText: `'be'` }).click();
  await expect(card(playground, 'lines').locator('.record[data-followed] text')).toHaveText([
    `'to be or'`,
    `'not to be'`,
  ]);
  await expect(playground.lineage.locator('.wires[data-kind="shuffle"] path[data-state="followed"]')).toHaveCount(2);
  await expect(caption(playground)).toContainText(`hash('be') % 2 = 3139 % 2 = 1`);
});

test.describe('faults', () => {
  test('a kill at a step recomputes only what was lost, and its link does the same', async ({ playground, page }) => {
    await playground.open(WORD_COUNT);
    await stepUntil(playground, 'Job 0 is finished');
    await playground.afterRun(() => playground.button('Kill executor 1').click());
    await expect(caption(playground)).toContainText('Executor 1 is dead. 1 cached partition went with it.');
    await playground.button('Share').click();
    const link = playground.dialog.getByRole('textbox', { name: 'Link' });
    await expect(link).toHaveValue(/#/);
    await playground.visit(new URL(await link.inputValue()).hash);
    await playground.ended();
    await page.getByRole('slider', { name: 'Step' }).press('End');
    await expect(cornersOf(card(playground, 'words'))).toHaveText(['cache hit · 3', '2nd time · 3', 'cache hit · 3']);
    expect(await playground.stdout()).toBe('9\n7\n');
    await playground.showPanel('Faults');
    await playground.afterRun(() => playground.button('Remove all faults').click());
    await expect(cornersOf(card(playground, 'words'))).toHaveText(Array(3).fill('cache hit · 3'));
  });

  test('a dropped block and a dropped map output are made again by the shell’s next job', async ({
    playground,
    page,
  }) => {
    await playground.open(WORD_COUNT);
    await playground.showPanel('Storage');
    await playground.button('Drop partition 2 of words').click();
    await playground.button('Drop map output 2 of shuffle 0').click();
    await expect(cornersOf(card(playground, 'words')).last()).toHaveText('dropped · 3');
    await playground.showPanel('Shell');
    await page.getByRole('tabpanel', { name: 'Shell' }).getByRole('textbox').fill('await counts.count()');
    await page.keyboard.press('Enter');
    await expect(cornersOf(card(playground, 'words'))).toHaveText(['cache hit · 3', 'cache hit · 3', '2nd time · 3']);
    await playground.showPanel('Timeline');
    await expect(taskBars(playground, /fetch failed/).first()).toBeVisible();
  });

  test('less memory evicts, and a new executor gets a row', async ({ playground, page }) => {
    await playground.open(WORD_COUNT);
    await playground.showPanel('Storage');
    await playground.button('Shrink memory').click();
    await expect(cornersOf(card(playground, 'words'))).toHaveText(['evicted · 3', 'cache hit · 3', 'cache hit · 3']);
    await playground.showPanel('Timeline');
    await playground.button('Add executor').click();
    await expect(page.getByRole('group', { name: 'Executor 2' })).toBeVisible();
  });

  test('with speculation, a slow executor’s task is copied', async ({ playground, page }) => {
    await playground.open(`await sc.range(0, 8, 1, 4).count();\nawait sc.range(0, 8, 1, 4).count();`);
    await playground.button('Slow executor 1').click();
    await playground.afterRun(() => playground.button('See it recover').click());
    await playground.showPanel('Faults');
    await playground.afterRun(() => page.getByRole('switch', { name: /^Speculation/ }).check());
    await playground.showPanel('Timeline');
    await expect(taskBars(playground, /^Stage 1.*copy/)).toHaveCount(1);
  });
});

test('advice names its line and cost, and a pinned run shows what taking it saves', async ({ playground, page }) => {
  const pairs = `const pairs = sc.range(0, 12, 1, 2).map((n) => [n % 2, 1]);`;
  await playground.open(`${pairs}\nawait pairs.groupByKey().mapValues((ones) => ones.length).collect();`);
  await playground.monacoLoaded();
  await expect(playground.editor.locator('.code-shipped').first()).toBeVisible();
  await playground.showPanel('Advice');
  await expect(page.getByRole('list', { name: 'Advice' })).toContainText(/groupByKey.*line 2.*12 records shuffled/);
  await playground.showPanel('Compare');
  await playground.button('Pin this run').click();
  await playground.paste(`${pairs}\nawait pairs.reduceByKey((a, b) => a + b).collect();`);
  await playground.run();
  await expect(
    page
      .getByRole('row', { name: /^Pinned/ })
      .getByRole('cell')
      .nth(4),
  ).toHaveText('12');
  await expect(
    page
      .getByRole('row', { name: /^This run/ })
      .getByRole('cell')
      .nth(4),
  ).toHaveText('4 −8');
  await expect(page.getByRole('tabpanel', { name: 'Advice' })).toContainText('No advice');
  await playground.button('Show both').click();
  const [pinned, current] = ['Pinned', 'This run'].map((name) => playground.dialog.getByRole('region', { name }));
  await expect(pinned.locator('.wire-total')).toHaveText('12 records');
  await expect(current.locator('.wire-total')).toHaveText('4 records');
  await expect(current.locator('mark')).toContainText('reduceByKey');
});
