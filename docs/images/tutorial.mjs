// Makes the pictures of docs/tutorial.md, by following it.
//   npm run build && node docs/images/tutorial.mjs
import { readFileSync } from 'node:fs';
import { linkTo, runFinished, withSite } from '../../bench/site.mjs';

const [lazy, job, grouping, cache, table] = Array.from(
  readFileSync('docs/tutorial.md', 'utf8').matchAll(/^```python\n([^]*?)^(?:# |```)/gm),
  ([, code]) => code,
);

await withSite(async (browser, site) => {
  async function picture(name, code, act = async () => {}) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 810 }, serviceWorkers: 'block' });
    page.setDefaultTimeout(30_000);
    await page.goto(linkTo(site, 'python', code));
    await runFinished(page);
    await page.locator('.monaco-editor').waitFor();
    await act(page);
    await page.waitForTimeout(1500);
    await page.screenshot({ path: `docs/images/tutorial-${name}.png` });
    await page.close();
  }
  const openTab = (page, name) => page.getByRole('tab', { name }).click();

  await picture('lazy', lazy);
  await picture('job', job);
  await picture('record', job, (page) => page.locator('.record', { hasText: "('run', 4)" }).click());
  await picture('advice', grouping, (page) => openTab(page, 'Advice'));
  await picture('cache', cache, (page) =>
    page
      .getByRole('button', { name: /^Job 1/ })
      .first()
      .click(),
  );
  await picture('recovery', cache, async (page) => {
    await openTab(page, 'Timeline');
    await page.getByRole('button', { name: 'Kill executor 1' }).click();
    await page.getByRole('button', { name: 'See it recover' }).click();
    await page.waitForTimeout(1500);
    await runFinished(page);
  });
  await picture('plan', table, (page) => openTab(page, 'Plan'));
});
