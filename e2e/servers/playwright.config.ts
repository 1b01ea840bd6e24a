import { defineConfig } from '@playwright/test';

// The servers have fixed ports, so one file runs at a time.
export default defineConfig({
  testMatch: '*.check.ts',
  timeout: 900_000,
  expect: { timeout: 180_000 },
  workers: 1,
  reporter: 'list',
});
