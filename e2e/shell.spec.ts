import { expect, test, type Playground } from './playground.ts';

const shellOf = ({ page }: Playground) => ({
  prompt: page.getByRole('textbox', { name: 'Shell prompt' }),
  log: page.getByRole('log', { name: 'Shell' }),
  async enter(code: string) {
    await page.getByRole('textbox', { name: 'Shell prompt' }).fill(code);
    await page.keyboard.press('Enter');
  },
});

test('the shell continues in the run’s context, and grows its graph', async ({ playground }) => {
  await playground.open('const numbers = sc.parallelize([1, 2, 3], 2); await numbers.count();');
  await playground.showPanel('Shell');
  const { log, enter } = shellOf(playground);
  await enter('const doubled = numbers.map((n) => n * 2)');
  await enter('missing');
  await enter('doubled.collect()');
  await expect(log.locator('.error-card')).toContainText('missing is not defined');
  await expect(log.locator('.shell-value').last()).toHaveText('[ 2, 4, 6 ]');
  await expect(playground.status).toHaveText(/^Finished · 2 jobs/);
  await expect(playground.lineage).toContainText('numbers');
  await expect(playground.lineage).toContainText('doubled');
});

test('it has a fresh context after the program stopped its own', async ({ playground }) => {
  await playground.open('sc.stop();');
  await playground.showPanel('Shell');
  const { log, enter } = shellOf(playground);
  await enter('sc.parallelize([4, 5]).sum()');
  await expect(log.locator('.shell-value')).toHaveText('9');
});

test('Stop ends an entry, and the history survives a reload', async ({ playground, page }) => {
  await playground.open('');
  await playground.showPanel('Shell');
  const { prompt, log, enter } = shellOf(playground);
  await enter('while (true);');
  await playground.button('Stop').click();
  await enter('6 * 7');
  await expect(log.locator('.shell-value')).toHaveText('42');

  await page.reload();
  await playground.showPanel('Shell');
  await prompt.press('ArrowUp');
  await expect(prompt).toHaveValue('6 * 7');
  await prompt.press('ArrowUp');
  await expect(prompt).toHaveValue('while (true);');
});
