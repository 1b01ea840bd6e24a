import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // No test fetches Python's packages from the internet.
    env: { SHUFFLEBOARD_PACKAGES: 'file:///no-packages/' },
    include: ['src/**/*.test.{ts,tsx}'],
    testTimeout: 120_000,
  },
});
