import { findChromium } from '../scripts/find-chromium.mjs';
import { expect, plainLink, test } from './playground.ts';

// `channel` picks the full browser, which gives a sandboxed frame its own process, as users' browsers do.
test.use({
  channel: 'chromium',
  launchOptions: { executablePath: findChromium(), args: ['--js-flags=--max-old-space-size=200'] },
});

test('a program that allocates without end fails, and the page lives on', async ({ page }) => {
  // Playwright stops driving a page once one of its frames has crashed, so the page reports through its console.
  const reports: string[] = [];
  page.on('console', (message) => reports.push(message.text()));
  await page.addInitScript(() => {
    if (window === top) setInterval(() => console.log(document.body.innerText), 500);
  });
  await page.goto(plainLink('const hoard = []; for (;;) hoard.push(new Array(1000).fill(0.5));'));
  await expect.poll(() => reports.join(), { timeout: 60_000 }).toMatch(/Failed.*hoard.*ran out of memory/s);
});
