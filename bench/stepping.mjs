// Measures how long the page takes to draw each step of a 2,000-task run. Build first: npm run build.
import { openProgram, withSite } from './site.mjs';

const BUDGET_MS = 50;
const STEPS = 100;

const PROGRAMS = {
  '2 stages of 1,000 tasks': `const pairs = sc.range(0, 100_000, 1, 1000).map((n) => [n % 5003, 1]);
await pairs.reduceByKey((a, b) => a + b).count();`,
  '1 job of 500 stages': `let pairs = sc.range(0, 12, 1, 4).map((n) => [n, 1]);
for (let round = 1; round < 500; round++) pairs = pairs.map(([k, v]) => [k + 1, v]).reduceByKey((a, b) => a + b);
await pairs.count();`,
  '250 jobs of 8 tasks': `const numbers = sc.range(0, 24, 1, 4).cache();
for (let round = 0; round < 250; round++) await numbers.keyBy((n) => n % 5).reduceByKey((a, b) => a + b).count();`,
};

/** Runs in the page: the time from each action to the end of the frame that shows it, idle time left out. */
async function timeFrames({ action, steps }) {
  const scrubber = document.querySelector('.scrubber');
  const scrubTo = (share) => {
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(
      scrubber,
      Math.floor(share * scrubber.max),
    );
    scrubber.dispatchEvent(new Event('input', { bubbles: true }));
  };
  const afterPaint = () => new Promise((resolve) => scheduler.postTask(resolve, { priority: 'user-blocking' }));
  const frames = [];
  for (let step = 0; step < steps; step++) {
    if (step === 0) scrubTo(0.48);
    await new Promise((resolve) => setTimeout(resolve, 30));
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    if (action === 'scrub') scrubTo((step * 0.618) % 1);
    else document.querySelector('[aria-label="Step forward"]').click();
    await afterPaint();
    frames.push(performance.now() - start);
  }
  return frames.sort((a, b) => a - b);
}

await withSite(async (browser, site) => {
  const rows = [];
  for (const [program, code] of Object.entries(PROGRAMS)) {
    const page = await openProgram(browser, site, 'typescript', code);
    // The editor and the next run's sandbox load once the run is over.
    await page.locator('.monaco-editor').waitFor();
    await page.waitForTimeout(4000);
    for (const action of ['step', 'scrub']) {
      const frames = await page.evaluate(timeFrames, { action, steps: STEPS });
      const at = (share) => Math.round(frames[Math.ceil(share * STEPS) - 1]);
      rows.push({ program, action, 'median ms': at(0.5), '95% ms': at(0.95), 'worst ms': at(1) });
    }
    await page.close();
  }
  console.table(rows);
  if (rows.some((row) => row['worst ms'] >= BUDGET_MS)) process.exitCode = 1;
});
