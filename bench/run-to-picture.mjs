// The time from pressing Run to a finished picture of a word count, and the page's memory as runs add up.
// Usage: npm run build && node bench/run-to-picture.mjs [RUNS]
import { readFileSync } from 'node:fs';
import { openProgram, withSite } from './site.mjs';

const RUNS = Number(process.argv[2] ?? 20);
/** As a person would pause. The page starts the next sandbox meanwhile. */
const PAUSE_MS = 1500;

/** Runs in the page. */
async function timeRun() {
  const status = document.querySelector('[aria-label="Run status"]');
  const before = status.dataset.run;
  const start = performance.now();
  [...document.querySelectorAll('button')].find((button) => button.textContent.trim() === 'Run').click();
  while (status.dataset.run === before || !status.textContent.startsWith('Finished')) {
    await new Promise(requestAnimationFrame);
  }
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}

await withSite(async (browser, site) => {
  for (const [language, extension] of Object.entries({ typescript: 'ts', python: 'py' })) {
    const code = readFileSync(`src/content/examples/word-count.${extension}`, 'utf8');
    const page = await openProgram(browser, site, language, code);
    const devtools = await page.context().newCDPSession(page);
    const heap = async () => {
      await devtools.send('HeapProfiler.collectGarbage');
      return `${((await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6).toFixed(1)} MB`;
    };
    const [times, heaps] = [[], []];
    for (let run = 1; run <= RUNS; run++) {
      await page.waitForTimeout(run === 1 ? 4 * PAUSE_MS : PAUSE_MS);
      times.push(await page.evaluate(timeRun));
      if (run === 10 || run === RUNS) heaps.push(`${await heap()} after ${run} runs`);
    }
    const median = times.sort((a, b) => a - b)[RUNS >> 1];
    console.log(
      `${language}: median ${Math.round(median)} ms, worst ${Math.round(times.at(-1))} ms; heap ${heaps.join(', ')}`,
    );
    const start = performance.now();
    await page.reload();
    await page
      .getByRole('status', { name: 'Run status' })
      .filter({ hasText: /^Finished/ })
      .waitFor();
    console.log(`${language}: a repeat visit is drawn in ${Math.round(performance.now() - start)} ms`);
    await page.context().close();
  }
});
