import { expect, plainLink, test } from './playground.ts';

test('Stop ends an endless loop, and the next run works', async ({ playground }) => {
  await playground.visit(plainLink(`for (let n = 1; n <= 500; n++) console.log('line', n); while (true);`));
  await expect(playground.output).toContainText('line 500');
  await expect(playground.status).toHaveText(/^Running/);
  await playground.button('Stop').click();
  await playground.ended('Stopped');
  await playground.paste(`console.log('after');`);
  await playground.run();
  await expect(playground.output).toHaveText('after');
});

test('Run replaces a run that is still going', async ({ playground }) => {
  await playground.visit(plainLink(`setInterval(() => console.log('old'), 1);`));
  await expect(playground.output).toContainText('old');
  await playground.paste(`await new Promise((wake) => setTimeout(wake, 100)); console.log('new');`);
  await playground.run();
  await expect(playground.output).toHaveText('new');
});

test('a program that prints without end leaves the page working', async ({ playground }) => {
  await playground.visit(plainLink(`for (let n = 0; ; n++) console.log(n);`));
  await expect(playground.output.locator('.run-notice').first()).toContainText('10,000 lines');
  await playground.button('Stop').click();
  await playground.ended('Stopped');
  expect((await playground.stdout()).split('\n').length).toBeLessThanOrEqual(10_001);
});

test('edits run by themselves until that is switched off; Ctrl-Enter always runs', async ({ playground, page }) => {
  await page.clock.install();
  await playground.open('console.log(1);');
  await playground.monacoLoaded();
  await playground.paste('console.log(2);');
  await expect(playground.output).toHaveText('2');

  await page.getByRole('switch', { name: 'Auto-run' }).uncheck();
  const run = await playground.status.getAttribute('data-run');
  await playground.paste('console.log(3);');
  await page.clock.runFor(5000);
  await expect(playground.status).toHaveAttribute('data-run', run!);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(playground.output).toHaveText('3');
});

test('arguments reach the program', async ({ playground, page }) => {
  await playground.open('console.log(args);');
  await playground.button('Settings').click();
  await playground.dialog.getByLabel('Program arguments').fill('one "two words"');
  await page.keyboard.press('Escape');
  await playground.run();
  await expect(playground.output).toHaveText(`[ 'one', 'two words' ]`);
});

test('pasted Scala gets a guide', async ({ playground }) => {
  await playground.open('val counts = lines.map(w => (w, 1)).reduceByKey(_ + _)', 'typescript', 'Failed');
  await expect(playground.output).toContainText('Scala');
});

test('what a program prints stays text', async ({ playground }) => {
  const markup = '<img src="x"><b>bold</b>';
  await playground.open(`console.log('${markup}'); throw new Error('${markup}');`, 'typescript', 'Failed');
  expect(await playground.stdout()).toBe(`${markup}\n`);
  await expect(playground.output.locator('img, b')).toHaveCount(0);
});

test('mending a loop that auto-run started replaces its run', async ({ playground }) => {
  await playground.open('');
  await playground.paste(`console.log('stuck'); for (let n = 0; n < 3; );`);
  await expect(playground.output).toHaveText('stuck');
  await playground.afterRun(() => playground.paste(`for (let n = 0; n < 3; n++); console.log('free');`));
  await expect(playground.output).toHaveText('free');
});

test('a huge error is cut short', async ({ playground }) => {
  await playground.open(`throw new Error('x '.repeat(1e6));`, 'typescript', 'Failed');
  await expect(playground.output).toContainText('… and 1,990,000 more characters');
});
