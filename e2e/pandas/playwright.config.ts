import { defineConfig } from '@playwright/test';
import base from '../../playwright.config.ts';

export default defineConfig({
  ...base,
  testDir: '.',
  testMatch: '*.check.ts',
  globalSetup: './packages.ts',
  webServer: { ...base.webServer, cwd: '../..' },
});
