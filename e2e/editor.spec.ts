import { expect, test, type Playground } from './playground.ts';

async function edit(playground: Playground, code: string) {
  await playground.open('');
  await playground.page.getByRole('switch', { name: 'Auto-run' }).uncheck();
  await playground.monacoLoaded();
  await playground.paste(code);
}

test('the editor completes and documents the API', async ({ playground, page }) => {
  await edit(playground, `sc.parallelize(['a']).map((w) => [w, 1])`);
  await page.keyboard.type('.reduceByK');
  await expect(page.getByRole('option', { name: /^reduceByKey/ }).first()).toBeVisible();
  await page.keyboard.press('Enter');
  const call = '(Math.max)';
  await page.keyboard.insertText(call);
  for (let left = 0; left <= call.length; left++) await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.press('ControlOrMeta+I');
  const hover = page.locator('.monaco-hover:visible');
  await expect(hover).toContainText('reduceByKey<string, number>');
  await expect(hover.locator('p').first()).toContainText(/key/);
});

test('a type error is marked', async ({ playground, page }) => {
  await edit(playground, 'sc.parallelize([1, 2]).map((n) => n.split(" "));');
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await page.keyboard.press('F8');
  await expect(playground.editor).toContainText(`Property 'split' does not exist on type 'number'`);
});

test('a missing await is marked, and its fix works', async ({ playground, page }) => {
  await edit(playground, 'console.log(sc.parallelize([1, 2]).count());');
  await expect(page.locator('.squiggly-warning')).toHaveCount(1);
  await page.keyboard.press('F8');
  await expect(playground.editor).toContainText('Missing await');
  await page.keyboard.press('ControlOrMeta+.');
  await expect(page.getByText('Add await before count()')).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(page.locator('.squiggly-warning')).toHaveCount(0);
  await playground.run();
  await expect(playground.output).toHaveText('2');
});

test('a task’s error names its line, partition and record, and its prints name their executor', async ({
  playground,
  page,
}) => {
  const code = `const texts = sc.parallelize(['1', '{oops'], 2);
    await texts.foreach((text) => console.log('saw', text));
    await texts
      .map((text) => JSON.parse(text))
      .collect();`;
  await playground.open(code, 'typescript', 'Failed');
  await expect(playground.output.getByText('saw {oops')).toHaveAttribute('data-executor', /^[01]$/);
  await expect(playground.output.locator('.error-card')).toContainText(/partition 1 .* the record '\{oops'/);
  await playground.monacoLoaded();
  await playground.button('line 4').click();
  await expect(page.locator('.active-line-number')).toHaveText('4');
  await expect(page.locator('.line-error')).toHaveCount(1);
});

test('what is typed before Monaco arrives is kept, with the cursor', async ({ playground, page }) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/mount-editor-*.js', (route) => held.then(() => route.continue()));
  await playground.open('');
  await playground.paste('console.log(12);');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  release();
  await playground.monacoLoaded();
  await page.keyboard.type('3');
  await expect(playground.output).toHaveText('123');
});
