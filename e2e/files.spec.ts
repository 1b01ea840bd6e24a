import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test, type Playground } from './playground.ts';

async function downloaded(playground: Playground, button: string) {
  const [download] = await Promise.all([playground.page.waitForEvent('download'), playground.button(button).click()]);
  return readFile(await download.path());
}

test('a dropped file is read by any of its addresses, previewed, kept and deleted', async ({ playground, page }) => {
  const paths = ['poem.txt', 'hdfs://namenode:9000/poem.txt', 'file:///poem.txt'];
  await playground.open(
    `for (const path of ${JSON.stringify(paths)}) console.log(await sc.textFile(path).count());`,
    'typescript',
    'Failed',
  );
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(['one\ntwo\n'], 'poem.txt'));
    return data;
  });
  await playground.afterRun(() => page.dispatchEvent('main', 'drop', { dataTransfer }));
  await playground.button('poem.txt').click();
  await expect(playground.dialog.locator('pre')).toHaveText('one two');

  await page.reload();
  await expect(playground.output).toHaveText('2 2 2');
  await playground.showPanel('Files');
  await playground.afterRun(() => playground.button('Delete poem.txt').click(), 'Failed');
  await playground.showPanel('Output');
  await expect(playground.output).toContainText('poem.txt');
  await playground.afterRun(() => playground.button('Undo').click());
});

test('an error brings Output forward, but not while Files is in use', async ({ playground, page }) => {
  const chosen = page.getByRole('tablist', { name: 'Program panels' }).getByRole('tab', { selected: true });
  await playground.open(`await sc.textFile('second.txt').count();`, 'typescript', 'Failed');
  await playground.showPanel('Files');
  await playground.afterRun(() => playground.pickFiles('Add files', { 'first.txt': 'a' }), 'Failed');
  await expect(chosen).toHaveText('Files');
  await playground.run('Failed');
  await expect(chosen).toHaveText('Output');
});

test('a picked folder keeps its shape', async ({ playground, page }, { outputDir }) => {
  await mkdir(`${outputDir}/logs/may`, { recursive: true });
  await writeFile(`${outputDir}/logs/may/1.log`, 'a\n');
  await writeFile(`${outputDir}/logs/may/2.log`, 'b\n');
  await playground.open(`console.log(await sc.textFile('logs/*').collect());`, 'typescript', 'Failed');
  await playground.showPanel('Files');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), playground.button('Add folder').click()]);
  await playground.afterRun(() => chooser.setFiles(`${outputDir}/logs`));
  await playground.showPanel('Output');
  await expect(playground.output).toHaveText(`[ 'a', 'b' ]`);
});

test('a program that saves runs twice, and its output downloads alone or as a zip', async ({ playground }) => {
  await playground.open(`await sc.parallelize(['a', 'b', 'c'], 2).saveAsTextFile('out');`);
  await playground.run();
  await playground.showPanel('Files');
  expect(String(await downloaded(playground, 'Download out/part-00000'))).toBe('a\n');
  const zip = unzipSync(await downloaded(playground, 'Download all as zip'));
  expect(strFromU8(zip['out/part-00001'])).toBe('b\nc\n');
  expect(Object.keys(zip)).toEqual(['out/_SUCCESS', 'out/part-00000', 'out/part-00001']);
});

test('keeping a part keeps its whole folder, starts no run and leaves the focus in the list', async ({
  playground,
  page,
}) => {
  await playground.open(
    `for (const path of ['out', 'other']) await sc.parallelize(['a', 'b'], 2).saveAsTextFile(path);`,
  );
  const run = await playground.status.getAttribute('data-run');
  await playground.showPanel('Files');
  await playground.button('Keep out/part-00000').press('Enter');
  await expect(page.getByRole('list', { name: 'Files' })).toBeFocused();
  await expect(playground.button('Keep out/part-00001')).toHaveCount(0);
  await playground.button('Keep other').click();
  await expect(playground.notice).toContainText('other is yours now');
  await expect(playground.status).toHaveAttribute('data-run', run!);

  await playground.paste(`console.log(await sc.textFile('out,other').collect());`);
  await playground.run();
  await playground.showPanel('Output');
  await expect(playground.output).toHaveText(`[ 'a', 'b', 'a', 'b' ]`);
});

test('a file that takes the name of another can be undone', async ({ playground }) => {
  await playground.open(`console.log(await sc.textFile('a.txt').first());`, 'typescript', 'Failed');
  await playground.showPanel('Files');
  await playground.afterRun(() => playground.pickFiles('Add files', { 'a.txt': 'old' }));
  await playground.afterRun(() => playground.pickFiles('Add files', { 'a.txt': 'new' }));
  await expect(playground.notice).toContainText('That replaced your earlier a.txt.');
  await playground.afterRun(() => playground.button('Undo').click());
  await playground.showPanel('Output');
  await expect(playground.output).toHaveText('old');
});

test('a folder called data is not mixed with the samples', async ({ playground, page }, { outputDir }) => {
  await mkdir(`${outputDir}/data`, { recursive: true });
  await writeFile(`${outputDir}/data/mine.txt`, 'mine\n');
  await playground.open(`console.log(await sc.textFile('data').collect());`);
  await playground.showPanel('Files');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), playground.button('Add folder').click()]);
  await playground.afterRun(() => chooser.setFiles(`${outputDir}/data`));
  expect(Object.keys(unzipSync(await downloaded(playground, 'Download all as zip')))).toEqual(['data/mine.txt']);
  await playground.showPanel('Output');
  await expect(playground.output).toHaveText(`[ 'mine' ]`);
});

test('the code in a preview reads that file, whatever its name', async ({ playground, page }) => {
  const names = ['marks [final].csv', 'a,b.txt', '{x}*?.txt', 'log:1.txt', `it's "#1" 100%.txt`];
  await playground.open('');
  await playground.showPanel('Files');
  await playground.afterRun(() =>
    playground.pickFiles('Add files', Object.fromEntries(names.map((name) => [name, name]))),
  );
  const lines = [];
  for (const name of names) {
    await playground.button(name).click();
    lines.push(`console.log(...(await ${await playground.dialog.locator('code').innerText()}.collect()));`);
    await page.keyboard.press('Escape');
  }
  await playground.paste(lines.join('\n'));
  await playground.run();
  await playground.showPanel('Output');
  expect(await playground.stdout()).toBe(`${names.join('\n')}\n`);
});
