// Installs the locked packages unless they are already there, so that `npm start` and `npm test` work alone.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @param {string} path @returns {number} */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
}
