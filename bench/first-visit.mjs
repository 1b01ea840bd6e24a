// What a first visit transfers before its first picture, gzipped. Usage: npm run build && node bench/first-visit.mjs
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { withSite } from './site.mjs';

/** Runs in the page: notes the time at which the run has finished and its result is drawn. */
function markFirstPicture() {
  const watcher = new MutationObserver(() => {
    const textOf = (label) => document.querySelector(`[aria-label="${label}"]`)?.textContent ?? '';
    if (!textOf('Run status').startsWith('Finished') || !textOf('Lineage').includes('counts')) return;
    watcher.disconnect();
    performance.mark('first-picture');
  });
  watcher.observe(document, { subtree: true, childList: true, characterData: true });
}

/** Counts every file that the page had begun to fetch by then. */
export async function measureFirstVisit(page, site) {
  await page.addInitScript(markFirstPicture);
  await page.goto(site);
  const drawn = await page.waitForFunction(() => performance.getEntriesByName('first-picture')[0]?.startTime);
  const ms = await drawn.jsonValue();
  // A file is listed only once it has arrived.
  await page.waitForLoadState('networkidle');
  const requests = await page.evaluate(() => performance.getEntriesByType('resource').map((entry) => entry.toJSON()));
  const urls = new Set([site, ...requests.filter(({ startTime }) => startTime <= ms).map(({ name }) => name)]);
  const weigh = async (url) => ({
    name: new URL(url).pathname,
    bytes: gzipSync(await (await page.request.get(url)).body()).length,
  });
  const files = await Promise.all([...urls].map(weigh));
  return { ms, files, bytes: files.reduce((sum, { bytes }) => sum + bytes, 0) };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await withSite(async (browser, site) => {
    const { ms, files, bytes } = await measureFirstVisit(await browser.newPage(), site);
    const row = (size, label) => console.log(`${(size / 1000).toFixed(1).padStart(7)} kB  ${label}`);
    for (const file of files.sort((a, b) => b.bytes - a.bytes)) row(file.bytes, file.name);
    row(bytes, `in all, and the picture after ${Math.round(ms)} ms`);
  });
}
