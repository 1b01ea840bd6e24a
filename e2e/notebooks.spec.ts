import AxeBuilder from '@axe-core/playwright';
import { readFile } from 'node:fs/promises';
import { cellsOf, code, openNotebook, prose, shown } from './notebook-page.ts';
import { expect, test } from './playground.ts';

const DOT = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

test('Python cells run past a failure, and the notebook is saved, downloaded and shared', async ({
  playground,
  page,
}) => {
  const stored = { output_type: 'stream', name: 'stdout', text: ['from Jupyter\n'] };
  const title = prose('# Lab', { metadata: { tags: ['kept'] } });
  const cells = [
    title,
    code('n = sc.range(4).sum()\nn', [stored]),
    code('x = 1\nanswer = <FILL IN>'),
    code('print(n + 1)'),
  ];
  const { cell, output } = await openNotebook(playground, cells, 'python');
  await expect(output(2)).toHaveText('from Jupyter');
  await playground.run('Failed');
  await expect(output(2)).toHaveText('6');
  await expect(output(3)).toContainText('SyntaxError on line 2');
  await expect(output(4)).toHaveText('7');
  await expect(cell(4)).toContainText('[3]');
  expect((await new AxeBuilder({ page }).include('.notebook').analyze()).violations).toEqual([]);

  await playground.button('Share').click();
  const link = await playground.dialog.getByRole('textbox', { name: 'Link' }).inputValue();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    playground.button('Download notebook (.ipynb)').click(),
  ]);
  const written = JSON.parse(await readFile(await download.path(), 'utf8'));
  expect(written.cells[0]).toEqual(title);
  expect(written.cells[1].outputs).toMatchObject([
    { output_type: 'execute_result', execution_count: 1, data: { 'text/plain': '6' } },
  ]);

  await expect(async () => {
    const other = await page.context().newPage();
    await other.goto('./');
    await expect(other.getByRole('log', { name: 'Output of cell 4' })).toHaveText('7', { timeout: 10_000 });
    await other.close();
  }).toPass();
  await playground.visit(`${new URL(link).hash}&embed=1`);
  await playground.ended('Failed');
  await expect(output(4)).toHaveText('7');
});

test("Jupyter's keys add, move, split, delete and restore cells", async ({ playground, page }) => {
  const { cell, output, sources } = await openNotebook(playground, [code('const one = 1;'), code('one + 1')]);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await cell(1).focus();
  await press('Shift+Enter', 'Control+Enter');
  await expect(output(2)).toHaveText('2');
  await press('Control+Shift+ArrowUp', 'a', 'm');
  await expect(cell(1)).toContainText('Double-click');
  await press('d', 'd', 'd', 'd');
  await expect.poll(sources).toEqual(['const one = 1;']);
  await press('z');
  await expect(output(1)).toHaveText('2');

  await press('Enter');
  await expect(cell(1).locator('.monaco-editor textarea').first()).toBeFocused();
  await press('Home', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'Control+Shift+Minus');
  await expect(cell(2).locator('.monaco-editor textarea').first()).toBeFocused();
  await press('Escape');
  await expect.poll(sources).toEqual(['one', ' + 1', 'const one = 1;']);
  await page.reload();
  await expect.poll(sources).toEqual(['one', ' + 1', 'const one = 1;']);
});

for (const [language, first] of [
  ['typescript', 'const words = sc.parallelize([1]);'],
  ['python', '%matplotlib inline\nwords = sc.parallelize([1])'],
]) {
  test(`completion in ${language} knows the cells above`, async ({ playground, page }) => {
    const { cell } = await openNotebook(playground, [code(first), code('')], language);
    await cell(2).getByRole('textbox').click();
    await expect(cell(2).locator('.monaco-editor textarea').first()).toBeFocused();
    await page.keyboard.type('words.mapPartitionsW');
    await expect(page.locator('.suggest-widget')).toContainText('mapPartitionsWithIndex');
    await expect(page.locator('.monaco-editor[role="code"]')).toHaveCount(1);
  });
}

test('Stop cancels a job and keeps the variables, and offers a restart for a loop', async ({ playground }) => {
  const cells = ['const kept = 42;', 'await sc.range(0, 2).map(() => { for (;;); }).count()', 'kept', 'for (;;);'];
  const { cell, output, run } = await openNotebook(
    playground,
    cells.map((source) => code(source)),
  );
  await run(1);
  await run(2);
  await expect(cell(2).getByRole('progressbar')).toBeVisible();
  await playground.button('Stop').click();
  await playground.ended('Stopped');
  await expect(output(2)).toContainText('cancelled');
  await run(3);
  await expect(output(3)).toHaveText('42');

  await run(4);
  await playground.button('Stop').click();
  await expect(playground.notice).toContainText('only a restart');
  await playground.button('Restart').click();
  await playground.ended('Stopped');
  await run(3);
  await expect(output(3)).toContainText('kept is not defined');
});

test('a table sorts, pages and becomes each chart', async ({ playground }) => {
  const columns = [
    { name: 'city', type: 'string' },
    { name: 'orders', type: 'bigint' },
  ];
  const rows = [...Array.from({ length: 11 }, (_, n) => [`c${n}`, `${n}`]), ['none', null]];
  const table = shown({ 'application/vnd.shuffleboard.table+json': { columns, rows, hasMore: false } });
  const { output } = await openNotebook(playground, [code('', [table])]);
  await playground.button('orders').click();
  await playground.button('Next rows').click();
  await expect(output(1).locator('tbody tr')).toHaveText(['c99', 'c1010']);
  for (const [kind, mark] of Object.entries({ bar: 'bar', line: 'line', scatter: 'dot', histogram: 'rect' })) {
    await output(1).getByLabel('Show as').selectOption(kind);
    await expect(output(1).locator(`svg [aria-label="${mark}"] > *`).first()).toBeAttached();
  }
});

test("a stranger's prose and outputs are drawn, but run no script and make no request", async ({
  playground,
  page,
}) => {
  const requests: string[] = [];
  page.on('request', (request) => request.url().includes('leak') && requests.push(request.url()));
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" onload="top.ran=1"><script>top.ran=1</script><image href="/leak"/></svg>`;
  const html = `<b>bold</b><script>ran=1</script><img src="/leak" onerror="ran=1"><img src="data:image/png;base64,${DOT}" srcset="/leak 1x">
    <style>@import "/leak"; body { display: none }</style><p class="dialog" style="background: url(/leak); position: fixed">p</p>
    <iframe src="/leak"></iframe><link rel="stylesheet" href="/leak"><video poster="/leak"></video><table background="/leak"></table>
    <input type="image" src="/leak"><meta http-equiv="refresh" content="0;url=/leak"><a href="javascript:ran=1">link</a>${svg}
    <math><mglyph src="/leak"/></math><object data="/leak"></object><image src="/leak">`;
  const text = `| a |\n|---|\n| $\\frac{1}{2}$ |\n\n![dot](attachment:dot.png) ![far](/leak) $\\includegraphics{/leak}$\n\n${html}`;
  const outputs = [
    { 'text/html': html },
    { 'image/svg+xml': svg },
    { 'text/markdown': text },
    { 'application/javascript': 'ran=1' },
  ];
  await openNotebook(playground, [
    prose(text, { attachments: { 'dot.png': { 'image/png': DOT } } }),
    code('', outputs.map(shown)),
  ]);
  const { cell, output } = cellsOf(playground);
  await expect(cell(1).locator('td mfrac')).toBeVisible();
  await expect(cell(1).getByAltText('dot')).toHaveJSProperty('naturalWidth', 1);
  await expect(output(2).locator('b').first()).toHaveText('bold');
  await expect(
    page.locator('.notebook :is(script, style, iframe, [href^="javascript"], .prose [class], .prose [style])'),
  ).toHaveCount(0);
  // Whatever the notebook asked for was asked before this.
  await Promise.all([page.waitForResponse('**/icon.svg?last'), page.evaluate(`void fetch('icon.svg?last')`)]);
  expect([requests, await page.evaluate('window.ran')]).toEqual([[], undefined]);
});

test('the picture follows the chosen cell, and shows its cache hit', async ({ playground, page }) => {
  const cells = [
    'const evens = sc.range(0, 8).filter((n) => n % 2 === 0).cache();\nawait evens.count();',
    'const groups = evens.groupBy((n) => n % 4);\nawait groups.count();',
  ];
  const { cell } = await openNotebook(
    playground,
    cells.map((source) => code(source)),
  );
  await playground.run();
  const map = page.getByRole('region', { name: 'Map' });
  await cell(1).focus();
  await expect(map.getByRole('button', { pressed: true })).toHaveAccessibleName(/^Stage 0 .*evens/);
  await expect(map.getByRole('button', { name: /^Job 1 .*cell 2 · 2 stages/ })).toBeVisible();
  await cell(2).focus();
  await expect(map.getByRole('button', { pressed: true })).toHaveAccessibleName(/^Stage 2 .*groups/);
  await expect(playground.lineage).toContainText('cache hit');
});

test('the RDDs of a cell that has run again are called old', async ({ playground }) => {
  const cells = [
    'const words = sc.range(0, 4);',
    'const twice = words.map((n) => 2 * n);',
    'await twice.union(words).count()',
  ];
  const { output, run } = await openNotebook(
    playground,
    cells.map((source) => code(source)),
  );
  for (const number of [1, 2, 1, 3]) await run(number);
  await expect(output(3)).toHaveText('8');
  await expect(playground.lineage).toContainText('old words');
});
