import { defineConfig } from '@playwright/test';
import base from '../../playwright.config.ts';

export default defineConfig({
  ...base,
  testDir: '.',
  testMatch: '*.check.ts',
  timeout: 300_000,
  workers: 1,
  globalSetup: './start-cluster.ts',
  webServer: { ...base.webServer, cwd: '../..' },
});
