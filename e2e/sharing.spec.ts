import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { expect, Playground, test } from './playground.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const READS_NOTES = `console.log(sc.defaultParallelism, await sc.textFile('notes*').first());`;

test('Share copies a link that brings code, settings and files to another browser', async ({
  playground,
  page,
  browser,
}) => {
  await playground.open(READS_NOTES, 'typescript', 'Failed');
  await playground.afterRun(() => page.getByRole('combobox', { name: 'Executors' }).selectOption('3'), 'Failed');
  await playground.showPanel('Files');
  await playground.pickFiles('Add files', { 'notes.txt': 'ünï 山\n' });
  await expect(playground.button('notes.txt')).toBeVisible();
  await playground.button('Share').click();
  await expect(playground.button('Copied')).toBeVisible();
  await expect(playground.dialog.getByRole('img', { name: 'QR code' })).toBeVisible();

  const student = new Playground(await browser.newPage());
  await student.page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(student.output).toHaveText('3 ünï 山');
  await student.page.close();
});

test('a playground too large for a link is offered as a file', async ({ playground, page }) => {
  await playground.open(READS_NOTES, 'typescript', 'Failed');
  await playground.showPanel('Files');
  await playground.pickFiles('Add files', { 'notes.txt': `first\n${randomBytes(20_000).toString('hex')}` });
  await expect(playground.button('notes.txt')).toBeVisible();
  await playground.button('Share').click();
  await expect(playground.dialog).toContainText('too large for a link');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    playground.button('Download playground file').click(),
  ]);

  await playground.open('');
  await playground.openFile(download.suggestedFilename(), await readFile(await download.path()));
  await expect(playground.output).toHaveText('2 first');
});

test('a damaged link says so, and runs nothing', async ({ playground }) => {
  await playground.open(`console.log('whole');`);
  await playground.button('Share').click();
  const { hash } = new URL(await playground.dialog.getByLabel('Link', { exact: true }).inputValue());
  await playground.visit(hash.slice(0, -9));
  await expect(playground.notice).toContainText('This link is damaged');
  await playground.ended('Failed');
  await expect(playground.output).toBeEmpty();
});

test('a program file opens, and a damaged notebook is refused', async ({ playground }) => {
  await playground.open('');
  await playground.openFile('lab.ts', '\uFEFFconst n: number = 6;\r\nconsole.log(n * 7);\r\n');
  await expect(playground.output).toHaveText('42');

  await playground.openFile('broken.ipynb', '{');
  await expect(playground.notice).toContainText('broken.ipynb is damaged');
});
