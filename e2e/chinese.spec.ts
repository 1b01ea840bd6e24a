// The page in Simplified Chinese, and typing with an input method.
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { mapFlaws } from './map-flaws.ts';
import { expect, plainLink, test } from './playground.ts';

const COUNT = `const 句子 = sc.parallelize(['春眠 不觉晓 处处 闻啼鸟', '夜来 风雨声 春眠'], 2);
const 每个单词出现的次数 = 句子.flatMap((行) => 行.split(' ')).map((词) => [词, 1]).reduceByKey((a, b) => a + b);
await 每个单词出现的次数.count();
console.log(await 每个单词出现的次数.count());`;

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const status = (page: Page) => page.getByRole('status', { name: '运行状态' });

test('Chinese is fetched when it is chosen, loses nothing and is remembered', async ({ playground, page }) => {
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await playground.open(COUNT);
  await playground.monacoLoaded();
  await expect(page.locator('.view-line').first()).toHaveCSS('font-family', /JetBrains Mono/);
  await playground.showPanel('Shell');
  await page.getByLabel('Shell prompt').fill('句子.id + 40');
  expect(fetched.join()).not.toMatch(/chinese|zh-cn/);

  const run = await playground.status.getAttribute('data-run');
  await button(page, '简体中文').click();
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
  await expect(status(page)).toHaveText(/^已完成 · 2 个作业/);
  await expect(status(page)).toHaveAttribute('data-run', run!);
  await expect(page.getByRole('region', { name: '血缘' })).toContainText('阶段 0');
  await expect(page.locator('.line-note').first()).toContainText('记录');
  await page.getByLabel('Shell 输入行').press('Enter');
  await expect(page.locator('.shell-value')).toHaveText('40');

  await page.reload();
  await expect(button(page, '运行')).toBeVisible();
  await button(page, 'English').click();
  await playground.ended();
});

test.describe('in a Chinese browser', () => {
  test.use({ locale: 'zh-CN', viewport: { width: 1280, height: 720 } });

  test('the map is whole, and its export holds the same words', async ({ playground, page }) => {
    await playground.visit(plainLink(`${COUNT}\nawait 每个单词出现的次数.sortBy(([, n]) => n).collect();`));
    await expect(status(page)).toHaveText(/^已完成/);
    expect(await mapFlaws(page)).toEqual([]);
    await button(page, '导出图片').click();
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, '保存为 SVG').click()]);
    expect(readFileSync(await download.path(), 'utf8')).toMatch(/阶段 \d.*每个单词/s);
  });

  test('an error and a lesson are in Chinese', async ({ playground, page }) => {
    await playground.visit(plainLink('const n = 1;\nconsole.log(n，n);'));
    await expect(page.getByRole('log', { name: '输出' })).toContainText("第 2 行的 '，' 是中文输入法的全角标点");
    await button(page, '课程').click();
    await page.getByRole('dialog').getByText('1. 惰性求值').click();
    await expect(page.locator('.lesson')).toContainText('转换操作');
    await button(page, 'English').click();
    await expect(page.locator('.lesson')).toContainText('transformation');
  });
});

test('an input method keeps Enter, and auto-run waits for it', async ({ playground, page }) => {
  const input = await page.context().newCDPSession(page);
  const compose = (text: string) =>
    input.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  await playground.open("console.log('\\\n');");
  await playground.monacoLoaded();

  await playground.showPanel('Shell');
  const prompt = page.getByLabel('Shell prompt');
  await prompt.focus();
  await compose('ni');
  // As Chromium sends it, and as Safari does.
  await prompt.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await input.send('Input.insertText', { text: '你' });
  await prompt.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await expect(prompt).toHaveValue('你');

  await playground.showPanel('Output');
  await playground.editor.locator('.view-line').last().click();
  await page.keyboard.press('Home');
  const run = await playground.status.getAttribute('data-run');
  await compose('hao');
  await expect(playground.editor).toContainText('hao');
  // Twice the pause after which auto-run starts.
  await page.waitForTimeout(1400);
  await expect(playground.status).toHaveAttribute('data-run', run!);
  await playground.afterRun(() => input.send('Input.insertText', { text: '好' }));
  await expect(playground.output).toHaveText('好');
});
