// How long a Spark event log of 100,000 tasks takes to open, and how much memory the browser needs for it.
// Usage: npm run build && node bench/event-log.mjs [TASKS]. It needs the zstd and ps commands.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { usageOf, withSite } from './site.mjs';
import { writeLog } from './spark-log.mjs';

const TASKS = Number(process.argv[2] ?? 100_000);
const TARGET = { seconds: 10, megabytes: 1000 };

/** From choosing the file to a drawn picture. */
async function measure(browser, site, path) {
  const session = await browser.newBrowserCDPSession();
  const page = await browser.newPage({ serviceWorkers: 'block' });
  await page.goto(site, { waitUntil: 'networkidle' });
  await page.locator('.monaco-editor').first().waitFor();
  await page.getByRole('button', { name: /^Examples and playgrounds/ }).click();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByText('Open a file').click()]);
  await page.waitForTimeout(3000);
  const samples = [await usageOf(session)];
  const sampler = setInterval(
    () =>
      usageOf(session).then(
        (usage) => samples.push(usage),
        () => {},
      ),
    250,
  );
  const started = performance.now();
  await chooser.setFiles(path);
  const status = page.getByRole('status', { name: 'Run status' });
  await status
    .filter({ hasText: new RegExp(`^Finished.* ${TASKS.toLocaleString('en')} tasks`) })
    .waitFor({ timeout: 300_000 });
  await page.getByRole('region', { name: 'Lineage' }).getByText('Python steps').first().waitFor();
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  const seconds = (performance.now() - started) / 1000;
  clearInterval(sampler);
  samples.push(await usageOf(session));
  return {
    seconds,
    cpuSeconds: samples.at(-1).cpuSeconds - samples[0].cpuSeconds,
    // The largest process is the tab's, which holds the reader's worker too.
    megabytes: Math.max(...samples.flatMap((own) => own.megabytes)),
  };
}

const folder = mkdtempSync(join(tmpdir(), 'event-log-'));
try {
  for (const jobs of [1, 250]) {
    const log = join(folder, `${jobs}-jobs`);
    writeLog(log, jobs, TASKS);
    execFileSync('zstd', ['-1', '-q', log, '-o', `${log}.zstd`]);
    for (const path of [log, `${log}.zstd`]) {
      const { seconds, cpuSeconds, megabytes } = await withSite((browser, site) => measure(browser, site, path));
      const input = `${path.slice(folder.length + 1)}, ${Math.round(statSync(path).size / 1e6)} MB`;
      console.log(
        `${input}: ${seconds.toFixed(1)} s (${cpuSeconds.toFixed(1)} s of CPU), at most ${Math.round(megabytes)} MB`,
      );
      if (seconds > TARGET.seconds || megabytes > TARGET.megabytes) process.exitCode = 1;
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
