// How long the page takes to draw each step of a 2,000-task run.
import { openSettled } from '../site.mjs';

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

export async function* stepping(browser, site) {
  for (const [program, code] of Object.entries(PROGRAMS)) {
    const page = await openSettled(browser, site, 'typescript', code);
    for (const action of ['step', 'scrub']) {
      const frames = await page.evaluate(timeFrames, { action, steps: STEPS });
      const what = `${program}, the worst of ${STEPS} ${action}s`;
      yield { what, value: frames.at(-1), unit: 'ms', target: 50, note: `median ${Math.round(frames[STEPS >> 1])}` };
    }
    await page.close();
  }
}
