import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from '@playwright/test';
import { findChromium } from '../scripts/find-chromium.mjs';

/** Serves the built site, and calls `measure` with a browser and the site's address. */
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

/** Opens a program by link, and waits for its run to finish. */
export async function openProgram(browser, site, language, code) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
  await page.goto(`${site}#lang=${language}&code=${encodeURIComponent(code)}`);
  const status = page.getByRole('status', { name: 'Run status' });
  await status.filter({ hasText: /^(Finished|Failed)/ }).waitFor({ timeout: 0 });
  if (!(await status.innerText()).startsWith('Finished')) throw new Error(await page.getByRole('log').innerText());
  return page;
}
