// The time to mark a class's hand-ins for the sample assignment, which has five exercises in Python.
//   npm run build && node bench/marking.mjs [HAND-INS]
import { mark, openSample, zipOfClass } from './sample-class.mjs';
import { usageOf, withSite } from './site.mjs';

const size = Number(process.argv[2] ?? 100);

await withSite(async (browser, site) => {
  const page = await browser.newPage({ serviceWorkers: 'block' });
  await openSample(page, site);
  // A teacher has given the assignment out before marking it, and so has Python in the browser.
  await page.getByRole('button', { name: '2. Give out' }).click();
  await page.getByText('Your solution passes every check.').waitFor({ timeout: 0 });
  const session = await browser.newBrowserCDPSession();
  const [start, before] = [performance.now(), await usageOf(session)];
  await mark(page, zipOfClass(size));
  const [seconds, after] = [(performance.now() - start) / 1000, await usageOf(session)];
  const totals = await page.locator('.marks-table tbody td:last-child').allTextContents();
  console.log(`${size} hand-ins in ${seconds.toFixed(1)} s (the target for 100 is 120 s)`);
  console.log(`${(after.cpuSeconds - before.cpuSeconds).toFixed(1)} s of CPU in the processes that are left`);
  console.log(`${totals.filter((total) => total === '12').length} have full marks`);
});
