// The time from pressing Run to a finished picture of a word count.
import { example, openSettled, runFinished, timeRun } from '../site.mjs';

const RUNS = 11;
/** As a person would pause. The page starts the next sandbox meanwhile. */
const PAUSE_MS = 1500;

export async function* runToPicture(browser, site) {
  for (const language of ['typescript', 'python']) {
    const page = await openSettled(browser, site, language, example('word-count', language));
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      await page.waitForTimeout(PAUSE_MS);
      times.push((await timeRun(page)).ms);
    }
    const median = times.sort((a, b) => a - b)[RUNS >> 1];
    const note = `worst ${Math.round(times.at(-1))}`;
    yield { what: `${language}, the median of ${RUNS} runs`, value: median, unit: 'ms', target: 100, note };

    const start = performance.now();
    await page.reload();
    await runFinished(page);
    yield { what: `${language}, a repeat visit`, value: performance.now() - start, unit: 'ms' };
    await page.close();
  }
}
