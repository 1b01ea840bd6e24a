import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findChromium } from '../scripts/find-chromium.mjs';

/** Serves the built site, and calls `measure` with a new browser and the site's address. */
export async function withSite(measure) {
  const server = spawn(process.execPath, ['dist/cli/shuffleboard.js', 'serve', '--port', '0']);
  const [site] = /http\S+/.exec(String(await once(server.stdout, 'data')));
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    return await measure(browser, site);
  } finally {
    await browser.close();
    server.kill();
  }
}

export const example = (name, language) =>
  readFileSync(`src/content/examples/${name}.${language === 'python' ? 'py' : 'ts'}`, 'utf8');

export const linkTo = (site, language, code) => `${site}#lang=${language}&code=${encodeURIComponent(code)}`;

export async function runFinished(page) {
  // Finding an element by its role, again and again, would take time from what is measured.
  const selector = '[aria-label="Run status"]';
  const hasEnded = (status) => /^(Finished|Failed)/.test(document.querySelector(status)?.textContent);
  await page.waitForFunction(hasEnded, selector, { polling: 100, timeout: 0 });
  const status = page.locator(selector);
  if (!(await status.innerText()).startsWith('Finished')) throw new Error(await page.getByRole('log').innerText());
}

/** Opens a program by link, and waits for its run to finish. */
export async function openProgram(browser, site, language, code) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
  await page.goto(linkTo(site, language, code));
  await runFinished(page);
  return page;
}

/** Also waits for the editor and the next run's sandbox, which load once the run is over. */
export async function openSettled(browser, site, language, code) {
  const page = await openProgram(browser, site, language, code);
  await page.locator('.monaco-editor').waitFor();
  await page.waitForTimeout(4000);
  return page;
}

/** Presses Run. Gives the time until the finished run is painted, and the longest wait for a frame meanwhile. */
export function timeRun(page) {
  return page.evaluate(async () => {
    const status = document.querySelector('[aria-label="Run status"]');
    const before = status.dataset.run;
    const times = [performance.now()];
    [...document.querySelectorAll('button')].find((button) => button.textContent.trim() === 'Run').click();
    while (status.dataset.run === before || !status.textContent.startsWith('Finished')) {
      await new Promise(requestAnimationFrame);
      if (status.textContent.startsWith('Failed')) throw new Error(status.textContent);
      times.push(performance.now());
    }
    await new Promise((resolve) => setTimeout(resolve));
    times.push(performance.now());
    const frames = times.slice(1).map((time, index) => time - times[index]);
    return { ms: times.at(-1) - times[0], longestFrameMs: Math.max(...frames) };
  });
}

/** The resident memory of each process that holds a page or a sandbox, and the CPU time of all. It needs `ps`. */
export async function usageOf(browserSession) {
  const { processInfo } = await browserSession.send('SystemInfo.getProcessInfo');
  const tabs = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const kilobytes = execFileSync('ps', ['-o', 'rss=', '-p', tabs.join()], { encoding: 'utf8' }).trim().split(/\s+/);
  return {
    megabytes: kilobytes.map((size) => size / 1000),
    cpuSeconds: processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
  };
}
