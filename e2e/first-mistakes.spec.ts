// What a new user does in the first hour, and what the page must then say.
import { readFileSync } from 'node:fs';
import { WORD_COUNT } from './picture.ts';
import { expect, plainLink, test } from './playground.ts';

const FAILING = `sc.range(0, 4).map(() => { throw new Error('bad record'); }).count()`;

for (const [what, code] of Object.entries({
  'an async main': `async function main() {\n  await ${FAILING};\n}\nmain();`,
  'an action with no await': `\n${FAILING};\nconsole.log('on');`,
  'an action that is only kept': `\nconst n = ${FAILING};\nconsole.log('on');`,
})) {
  test(`a job that fails in ${what} fails the run, with its line`, async ({ playground }) => {
    await playground.open(code, 'typescript', 'Failed');
    await expect(playground.status).toContainText('on line 2');
    await expect(playground.output).toContainText('bad record');
  });
}

test('a missing await and an open bracket are named, with their place', async ({ playground }) => {
  await playground.open('const r = sc.range(0, 2).collect();\nr.forEach(console.log);', 'typescript', 'Failed');
  await expect(playground.output).toContainText('await is missing on line 1');
  await playground.open('const n = 1;\nconsole.log(n;\n', 'typescript', 'Failed');
  await expect(playground.status).toContainText('CompileError on line 2');
  await expect(playground.output).toContainText("'(' was never closed");
  await expect(playground.output).toContainText('column 12');
});

test('every control of an edited example is on screen, at any width', async ({ playground, page }) => {
  await playground.visit();
  await playground.ended();
  await playground.paste('console.log(1);');
  await expect(playground.button('Reset')).toBeVisible();
  for (const width of [390, 600, 760, 820, 900, 1000, 1100]) {
    await page.setViewportSize({ width, height: 800 });
    for (const control of await page.locator('.toolbar, .editor-bar').locator('button:visible, select').all()) {
      await expect(control, `at ${width} px`).toBeInViewport({ ratio: 0.99, timeout: 10_000 });
    }
  }
});

test('nothing of a program remains when another is opened', async ({ playground, page }) => {
  await playground.open(WORD_COUNT);
  await playground.monacoLoaded();
  await expect(page.locator('.line-note').first()).toBeVisible();
  await playground.openFile('table.csv', 'not a program');
  await expect(playground.notice).toBeVisible();
  await playground.afterRun(() => playground.openFile('broken.ts', 'one;\ntwo;\nthree;\nfour(;'), 'Failed');
  await expect(page.locator('.line-note')).toHaveCount(0);
  await expect(playground.lineage).not.toContainText('counts');
  await expect(playground.notice).toHaveCount(0);

  await playground.openFile('table.csv', 'not a program');
  await expect(playground.notice).toBeVisible();
  await playground.afterRun(() => playground.openFile('app.zstd', readFileSync('src/logs/fixtures/tour-4.1.zstd')));
  await expect(playground.notice).toHaveCount(0);
});

test('Stop hands the focus to Run', async ({ playground }) => {
  await playground.visit(plainLink('await new Promise(() => {});'));
  await expect(playground.status).toHaveText(/^Running/);
  await playground.button('Stop').press('Enter');
  await expect(playground.button('Run')).toBeFocused();
});

test('the browser is asked to keep saved work', async ({ playground, page }) => {
  await page.addInitScript(() => {
    if (navigator.storage) navigator.storage.persist = async () => Reflect.set(window, 'wasAsked', true);
  });
  await playground.open('');
  await playground.paste('console.log(1);');
  await expect.poll(() => page.evaluate('window.wasAsked')).toBe(true);
});
