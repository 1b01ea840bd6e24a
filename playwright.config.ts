import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/find-chromium.mjs';

const port = Number(process.env.PORT ?? 4173);
// No test fetches Python's packages from the internet, on the command line or in the page.
process.env.SHUFFLEBOARD_PACKAGES = 'file:///no-packages/';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  // Generous, because Python starts slowly on a busy machine. No test checks how long anything takes.
  timeout: 300_000,
  expect: { timeout: 90_000 },
  // Every page starts several workers of its own.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    // Filling the offline cache is slow, so only the tests of it allow the service worker.
    serviceWorkers: 'block',
    launchOptions: { args: ['--host-resolver-rules=MAP cdn.jsdelivr.net ~NOTFOUND'], executablePath: findChromium() },
  },
  webServer: { command: `node dist/cli/shuffleboard.js serve --port ${port}`, port },
});
