import { readFile } from 'node:fs/promises';
import { expect, plainLink, Playground, test } from './playground.ts';
import { blockStorage, fillStorage } from './storage-faults.ts';

const prints = (text: string) => `console.log('${text}');`;

async function startWork(playground: Playground, name: string) {
  await playground.open(prints('original'));
  await playground.button('Settings').click();
  await playground.dialog.getByLabel('Name').fill(name);
  await playground.page.keyboard.press('Escape');
  await playground.paste(prints(name));
}

test('work survives a reload, and a new tab continues it', async ({ playground, page, context }) => {
  await startWork(playground, 'Lab 1');
  await page.reload();
  await expect(playground.output).toHaveText('Lab 1');
  await expect(page).toHaveTitle('Lab 1 · Shuffleboard');

  const second = new Playground(await context.newPage());
  await second.visit();
  await expect(second.output).toHaveText('Lab 1');
});

test('a link never overwrites work, and Back returns to it', async ({ playground, page }) => {
  await startWork(playground, 'Mine');
  await page.goto(plainLink(prints('theirs')));
  await expect(playground.output).toHaveText('theirs');
  await playground.paste(prints('theirs, edited'));
  await page.goBack();
  await expect(playground.output).toHaveText('Mine');
  await playground.choose('Linked program');
  await expect(playground.output).toHaveText('theirs, edited');
});

test('two tabs that edit one playground both keep their work', async ({ playground, page, context }) => {
  await startWork(playground, 'Shared');
  // A tab that opens during a run takes that run for one that hung.
  await expect(playground.output).toHaveText('Shared');
  await playground.ended();
  const second = new Playground(await context.newPage());
  await second.visit();
  await second.ended();
  await second.afterRun(() => second.paste(prints('from the second tab')));
  await playground.paste(prints('from the first tab'));
  await expect(playground.notice).toContainText('continues as “Shared (copy)”');

  await Promise.all([page.reload(), second.page.reload()]);
  await expect(playground.output).toHaveText('from the first tab');
  await expect(second.output).toHaveText('from the second tab');
});

test('a program that hung is kept, and does not start by itself', async ({ playground, page }) => {
  await playground.open(prints('fine'));
  await playground.paste(`${prints('looping')} while (true);`);
  await expect(playground.output).toHaveText('looping');
  await page.reload();
  await expect(playground.notice).toContainText('did not finish last time');
  await expect(playground.status).toHaveText(/^Stopped/);
  await expect(playground.editor).toContainText(/while\s\(true\)/);
});

test('an edited link shows modified, and Reset can be undone', async ({ playground }) => {
  await playground.open(prints('original'));
  await expect(playground.button('Reset')).toBeHidden();
  await playground.paste(prints('edited'));
  await expect(playground.editor.getByText('modified')).toBeVisible();
  await playground.afterRun(() => playground.button('Reset').click());
  await expect(playground.output).toHaveText('original');
  await expect(playground.editor.getByText('modified')).toBeHidden();
  await playground.button('Undo').click();
  await expect(playground.output).toHaveText('edited');
});

test('a run that is replaced counts as hung only if it had time to end', async ({ playground, page }) => {
  const resetAndUndo = async () => {
    await playground.afterRun(() => playground.button('Reset').click());
    await playground.button('Undo').click();
  };
  await page.clock.setFixedTime(0);
  await playground.open(prints('original'));
  await playground.paste(`${prints('looping')} while (true);`);
  await expect(playground.output).toHaveText('looping');
  await resetAndUndo();
  await expect(playground.output).toHaveText('looping');

  await page.clock.setFixedTime(60_000);
  await resetAndUndo();
  await expect(page.getByText('did not finish last time')).toBeVisible();
});

test('a saved playground can be deleted', async ({ playground, page }) => {
  await startWork(playground, 'Old');
  await playground.open(prints('other'));
  await page.getByRole('button', { name: /^Examples and playgrounds/ }).click();
  page.once('dialog', (question) => question.accept());
  await playground.button('Delete Old').click();
  await expect(playground.dialog.getByText('Old', { exact: true })).toBeHidden();
});

for (const [state, breakStorage] of Object.entries({ blocked: blockStorage, full: fillStorage })) {
  test(`${state} storage gives a message, and a download that opens whole`, async ({ playground, page }) => {
    await page.addInitScript(breakStorage);
    await playground.open(prints('original'));
    await playground.paste(prints('precious'));
    await expect(playground.notice).toContainText(`storage is ${state}`);
    await expect(playground.output).toHaveText('precious');
    const [download] = await Promise.all([page.waitForEvent('download'), playground.button('Download').click()]);

    page.once('dialog', (question) => question.accept());
    await playground.open(prints('other'));
    await playground.openFile(download.suggestedFilename(), await readFile(await download.path()));
    await expect(playground.output).toHaveText('precious');
  });
}
