import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, plainLink, test } from './playground.ts';

async function expectNothingSerious(page: Page, screen: string) {
  // The sandbox's frame is hidden, and runs no script of axe's.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect.soft(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${screen}: ${id}: ${html}`))).toEqual([]);
}

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ playground, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await playground.visit();
    await playground.ended();
    await playground.monacoLoaded();
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    await expectNothingSerious(page, 'first visit');
    for (const dialog of [/^Examples and playgrounds/, /^Lessons$/, /^Share$/, /^Settings$/]) {
      await page.getByRole('button', { name: dialog }).click();
      await expect(playground.dialog).toBeVisible();
      await expectNothingSerious(page, String(dialog));
      await page.keyboard.press('Escape');
    }
    const failing = `await sc.parallelize([1]).foreach((n) => { console.log(n); throw new Error('no'); });`;
    await playground.afterRun(() => playground.paste(failing), 'Failed');
    await expectNothingSerious(page, 'a failure');
    for (const panel of ['Shell', 'Files']) {
      await playground.showPanel(panel);
      await expectNothingSerious(page, panel);
    }
    await playground.visit('#lesson=laziness');
    await playground.button('Predict').click();
    await playground.afterRun(() => playground.button('3 times: the whole first partition').click());
    await expectNothingSerious(page, 'a prediction');
    await playground.afterRun(() => playground.button('Exercise').click());
    await page.getByText('Solution', { exact: true }).click();
    await expectNothingSerious(page, 'an exercise');
  });
}

test('a chosen theme outranks the system’s, and is remembered', async ({ playground, page }) => {
  await playground.open('');
  await playground.button('Dark theme').click();
  await page.reload();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});

test('the keyboard alone opens an example, and gets into and out of the editor', async ({ playground, page }) => {
  async function tabTo(name: RegExp) {
    const target = page.getByRole('button', { name }).or(page.getByRole('textbox', { name }));
    for (let presses = 0; presses < 30 && !(await target.and(page.locator(':focus')).count()); presses++) {
      await page.keyboard.press('Tab');
    }
    await expect(target).toBeFocused();
  }
  await playground.open('');
  await playground.monacoLoaded();
  await tabTo(/^Examples and playgrounds/);
  await page.keyboard.press('Enter');
  await expect(playground.dialog).toBeVisible();
  await tabTo(/^Join /);
  await playground.afterRun(() => page.keyboard.press('Enter'));
  await expect(playground.output).toContainText('newt');
  await tabTo(/^Program/);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('separator', { name: 'Resize the editor' })).toBeFocused();
  await expect(playground.button('Reset')).toBeHidden();
});

test('reduced motion stills the page', async ({ playground, page }) => {
  const animations = () => page.evaluate(() => document.getAnimations().length);
  await playground.visit(plainLink('setInterval(() => {}, 1000);'));
  await expect.poll(animations).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect.poll(animations).toBe(0);
  await expect(playground.status).toHaveText(/^Running/);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

  test('a link is readable, runs and can be edited', async ({ playground, page }) => {
    await playground.open('console.log(await sc.parallelize([1, 2, 3]).sum());');
    await expect(playground.output).toHaveText('6');
    await expect(playground.output).toBeInViewport();
    await expect(playground.lineage).toContainText('parallelize');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await expectNothingSerious(page, 'phone');
    await playground.paste('console.log(7);');
    await playground.afterRun(() => playground.button('Run').tap());
    await expect(playground.output).toHaveText('7');
  });
});

test('panes resize by pointer and by key, and arrow keys move between tabs', async ({ playground, page }) => {
  await playground.open('');
  const columns = page.getByRole('separator', { name: 'Resize the columns' });
  const editorWidth = async () => (await playground.editor.boundingBox())!.width;
  await columns.hover();
  await page.mouse.down();
  await page.mouse.move(720, 300);
  await page.mouse.up();
  await expect.poll(editorWidth).toBeCloseTo(720, -1);
  await columns.press('ArrowLeft');
  await expect.poll(editorWidth).toBeCloseTo(648, -1);

  await page.getByRole('tab', { name: 'Output' }).press('ArrowRight');
  await expect(page.getByRole('tab', { name: 'Shell', selected: true })).toBeFocused();
  await expect(page.getByRole('tabpanel', { name: 'Shell' })).toBeVisible();
});
