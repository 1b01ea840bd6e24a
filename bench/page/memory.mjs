// Memory after 200 runs of a word count, as a share of that after 10.
import { example, openSettled, timeRun, usageOf } from '../site.mjs';

export async function* memory(browser, site) {
  const browserSession = await browser.newBrowserCDPSession();
  for (const language of ['typescript', 'python']) {
    const page = await openSettled(browser, site, language, example('word-count', language));
    const pageSession = await page.context().newCDPSession(page);
    const after = async (runs) => {
      for (let run = 0; run < runs; run++) await timeRun(page);
      // The sandbox of the run before is still going, and that of the next still coming.
      await page.waitForTimeout(5000);
      await pageSession.send('HeapProfiler.collectGarbage');
      const { megabytes } = await usageOf(browserSession);
      return {
        "the page's heap": (await pageSession.send('Runtime.getHeapUsage')).usedSize / 1e6,
        'the processes of page and sandbox': megabytes.reduce((sum, size) => sum + size),
      };
    };
    const [early, late] = [await after(10), await after(190)];
    for (const kind of Object.keys(early)) {
      const note = `${early[kind].toFixed(1)} MB, then ${late[kind].toFixed(1)} MB`;
      yield { what: `${language}, ${kind}`, value: (100 * late[kind]) / early[kind], unit: '%', target: 120, note };
    }
    await page.close();
  }
}
