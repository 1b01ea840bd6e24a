import { readFileSync } from 'node:fs';
import sirv from 'sirv';
import { measureFirstVisit } from '../bench/page/first-visit.mjs';
import { test, type OtherSite } from './other-site.ts';
import { expect, plainLink } from './playground.ts';

const FOLDER = '/courses/spark';
const files = sirv('dist/site', { setHeaders: (response) => response.setHeader('cache-control', 'no-store') });

/** Serves the built site in a folder, as a plain static host would. A `release` changes its service worker. */
function host(site: OtherSite, release = 1): string {
  site.answer = (request, response) => {
    if (!request.url!.startsWith(`${FOLDER}/`)) return void response.writeHead(404).end();
    request.url = request.url!.slice(FOLDER.length);
    if (request.url !== '/sw.js') return files(request, response);
    response.writeHead(200, { 'content-type': 'text/javascript' });
    response.end(`${readFileSync('dist/site/sw.js')}\n// Release ${release}`);
  };
  return new URL(`${FOLDER}/`, site.url).href;
}

test('a first visit draws a word count after at most 450 kB', async ({ page, baseURL }) => {
  const { files: loaded, bytes } = await measureFirstVisit(page, baseURL);
  expect(loaded.map(({ name }) => name).join()).toContain('sandbox-worker');
  // One top-level await anywhere makes the bundler cut the page into dozens of files.
  expect(loaded.length).toBeLessThan(25);
  expect(bytes).toBeLessThanOrEqual(450_000);
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('the site works in a folder, offline after one visit, and updates without losing work', async ({
    playground,
    page,
    otherSite,
  }) => {
    await page.goto(host(otherSite));
    await playground.ended();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    expect(otherSite.requests.filter((path) => !path.startsWith(FOLDER))).toEqual([]);

    otherSite.answer = (request) => request.socket.destroy();
    await page.reload();
    await playground.monacoLoaded();
    await playground.afterRun(() => playground.choose('Join'));
    await playground.paste(`console.log('written offline');`);
    await expect(playground.output).toHaveText('written offline');

    host(otherSite, 2);
    await page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
    await Promise.all([page.waitForEvent('load'), playground.button('Update').click()]);
    await expect(playground.output).toHaveText('written offline');
    await expect(playground.notice).toBeHidden();
  });

  test('Python works offline once it has been used', async ({ playground, page, otherSite }) => {
    await page.goto(host(otherSite) + plainLink('print(sc.range(4).sum())', 'python'));
    // The first start of Python shares the processor with making the offline copy.
    await expect(playground.output).toHaveText('6', { timeout: 90_000 });
    await page.waitForFunction(() => navigator.serviceWorker.controller);

    otherSite.answer = (request) => request.socket.destroy();
    await page.reload();
    await expect(playground.output).toHaveText('6');
  });
});
