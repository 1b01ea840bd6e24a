// The longest wait for a frame while the executors keep the processor busy.
import { openSettled, timeRun } from '../site.mjs';

const PROGRAMS = {
  '10 million records': `const pairs = sc.range(0, 10_000_000, 1, 40).map((n) => ['key ' + (n % 10_007), n]);
console.log(await pairs.reduceByKey((a, b) => a + b).count());`,
  'a loop of 200 iterations': `const points = sc.range(0, 10_000, 1, 4).map((n) => (n * 7919) % 1000).cache();
let centres = [0, 1, 2];
for (let round = 0; round < 200; round++) {
  const nearest = (x) => centres.reduce((a, b) => (Math.abs(a - x) <= Math.abs(b - x) ? a : b));
  const sums = points.map((x) => [nearest(x), [x, 1]]).reduceByKey((a, b) => [a[0] + b[0], a[1] + b[1]]);
  centres = await sums.map(([, [sum, count]]) => sum / count).collect();
  console.log(round, centres);
}`,
};

export async function* longRuns(browser, site) {
  for (const [what, code] of Object.entries(PROGRAMS)) {
    const page = await openSettled(browser, site, 'typescript', code);
    const { ms, longestFrameMs } = await timeRun(page);
    const note = `the run took ${Math.round(ms)} ms`;
    yield { what: `the longest frame of ${what}`, value: longestFrameMs, unit: 'ms', target: 100, note };
    await page.close();
  }
}
