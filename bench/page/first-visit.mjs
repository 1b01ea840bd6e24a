// What a first visit transfers before its first picture, gzipped.
import { gzipSync } from 'node:zlib';
import { example, linkTo } from '../site.mjs';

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

export async function* firstVisit(browser, site) {
  const typed = example('word-count', 'typescript').replace('(line) =>', '(line: string) =>');
  const visits = { 'a first visit': site, 'a first visit by a link with types': linkTo(site, 'typescript', typed) };
  for (const [what, address] of Object.entries(visits)) {
    const page = await browser.newPage();
    const { ms, files, bytes } = await measureFirstVisit(page, address);
    const note = `${files.length} files, drawn after ${Math.round(ms)} ms`;
    yield { what, value: bytes / 1000, unit: 'kB', target: 450, note };
    await page.close();
  }
}
