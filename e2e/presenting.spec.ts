import { test } from './other-site.ts';
import { expect, plainLink, Playground } from './playground.ts';
import { blockStorage } from './storage-faults.ts';

const stepOf = ({ root }: Playground) => root.getByRole('slider', { name: 'Step' });
const captionOf = ({ root }: Playground) => root.getByRole('note', { name: 'Caption' });

test('the presenter view has large type, and follows arrow and clicker keys', async ({ playground, page }) => {
  await playground.visit();
  await playground.ended();
  const typeSize = () => captionOf(playground).evaluate((caption) => parseFloat(getComputedStyle(caption).fontSize));
  const usualSize = await typeSize();
  await playground.button('Present').click();
  await expect(playground.button('Leave the presenter view')).toBeVisible();
  expect(await typeSize()).toBeGreaterThanOrEqual(usualSize * 1.25);

  for (const [key, step] of Object.entries({ Home: 0, ArrowRight: 1, PageDown: 2, ArrowLeft: 1, PageUp: 0 })) {
    await page.keyboard.press(key);
    await expect(stepOf(playground)).toHaveValue(String(step));
  }
  await page.keyboard.press('Escape');
  await expect(playground.button('Present')).toBeVisible();
});

test('the presenter’s keys work from the step slider and a list of options', async ({ playground, page }) => {
  await playground.visit();
  await playground.ended();
  for (const control of [stepOf(playground), page.getByRole('combobox', { name: 'Speed' })]) {
    await playground.button('Present').click();
    await expect(playground.button('Leave the presenter view')).toBeVisible();
    await stepOf(playground).fill('3');
    await control.press('Home');
    await expect(stepOf(playground)).toHaveValue('0');
    await control.press('Escape');
    await expect(playground.button('Present')).toBeVisible();
  }
});

test('a link names a task by its job, stage and partition', async ({ playground }) => {
  await playground.visit(`${plainLink('await sc.range(0, 8, 1, 4).count();')}&step=job0-stage0-partition2`);
  await playground.ended();
  await expect(captionOf(playground)).toContainText('partition 2 of stage 0');
  await playground.button('Share').click();
  await expect(playground.dialog.getByLabel('Link', { exact: true })).toHaveValue(/&step=job0-stage0-partition2$/);
});

test('a link with a step’s number opens there', async ({ playground }) => {
  await playground.visit(`${plainLink('await sc.range(0, 8, 1, 4).count();')}&step=1`);
  await playground.ended();
  await expect(stepOf(playground)).toHaveValue('1');
});

test('a link opens at the step that was on screen', async ({ playground }) => {
  await playground.visit();
  await playground.ended();
  await stepOf(playground).fill('2');
  const caption = await captionOf(playground).innerText();
  await playground.button('Share').click();
  await playground.visit(new URL(await playground.dialog.getByLabel('Link', { exact: true }).inputValue()).hash);
  await playground.ended();
  await expect(stepOf(playground)).toHaveValue('2');
  await expect(captionOf(playground)).toHaveText(caption);
});

test('the snippet runs inside another site, whatever the playground is called', async ({
  playground,
  page,
  otherSite,
}) => {
  const name = '"><b>Sums</b> & more';
  await playground.open('console.log(await sc.parallelize([1, 2, 3]).sum());');
  await playground.button('Settings').click();
  await playground.dialog.getByLabel('Name').fill(name);
  await page.keyboard.press('Escape');
  await playground.button('Share').click();
  const snippet = await playground.dialog.getByLabel('Embed').inputValue();
  otherSite.answer = (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(snippet);

  await page.goto(otherSite.url);
  await expect(page.locator('iframe')).toHaveAttribute('title', name);
  const embedded = new Playground(page, page.frameLocator('iframe'));
  await expect(embedded.output).toHaveText('6');
  await expect(embedded.lineage).toContainText('parallelize');
  await expect(embedded.button('Present')).toBeHidden();
});

test('the embedded view runs, edits and resets with storage blocked', async ({
  playground,
  page,
  otherSite,
  baseURL,
}) => {
  await page.addInitScript(blockStorage);
  const frame = `<iframe src="${baseURL}${plainLink('console.log(1);')}&embed=1" width="700" height="560"></iframe>`;
  otherSite.answer = (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(frame);
  await page.goto(otherSite.url);
  const embedded = new Playground(playground.page, page.frameLocator('iframe'));
  await expect(embedded.output).toHaveText('1');
  await embedded.paste('console.log(2);');
  await expect(embedded.output).toHaveText('2');
  await expect(embedded.notice).toContainText('not saved');
  page.once('dialog', (question) => question.accept());
  await embedded.button('Reset').click();
  await expect(embedded.output).toHaveText('1');
});
