// Lints the Python sources and checks their format with Ruff. With --write it formats them instead.
import * as fs from 'node:fs';
import { PositionEncoding, Workspace } from '@astral-sh/ruff-wasm-nodejs';

const LIBRARY = { 'line-length': 120, 'target-version': 'py314' };
const RULES = ['E', 'F', 'W', 'B', 'ANN001', 'ANN201', 'ANN202'];
const ruff = new Workspace({ ...LIBRARY, lint: { select: RULES, ignore: ['B912'] } }, PositionEncoding.Utf16);

const writes = process.argv.includes('--write');
const names = fs.readdirSync('src/python', { recursive: true, encoding: 'utf8' });
const problems = names
  .filter((name) => name.endsWith('.py'))
  .flatMap((name) => {
    const path = `src/python/${name}`;
    const source = fs.readFileSync(path, 'utf8');
    const formatted = ruff.format(source);
    if (writes && formatted !== source) fs.writeFileSync(path, formatted);
    if (writes) return [];
    /** @type {import('@astral-sh/ruff-wasm-nodejs').Diagnostic[]} */
    const found = ruff.check(source);
    const lines = found.map(({ code, message, start_location }) => `${path}:${start_location.row}: ${code} ${message}`);
    return formatted === source ? lines : [...lines, `${path}: not formatted; run npm run format`];
  });

for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
