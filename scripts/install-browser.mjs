// Makes sure that the browser tests have a Chromium: one on PATH, Debian's package as root, or Playwright's own.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findChromium } from './find-chromium.mjs';

if (!findChromium()) {
  const canUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  const command = canUseApt
    ? 'apt-get update -qq && apt-get install -y -qq chromium'
    : 'npx playwright install chromium';
  execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}
