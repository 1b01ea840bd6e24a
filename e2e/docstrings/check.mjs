// Runs the examples of PySpark's docstrings that pass on Spark, and counts them by module. See docs/sql.md.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { installedPySpark } from '../random/spark.mjs';

const LEAST_SHARE = 0.9;
const COMMAND = join(import.meta.dirname, '../../dist/cli/shuffleboard.js');

const { values: options } = parseArgs({ options: { only: { type: 'string', default: '' } } });
const names = readFileSync(join(import.meta.dirname, 'on-spark.txt'), 'utf8')
  .split('\n')
  .filter((name) => name && name.includes(options.only));

const cwd = mkdtempSync(join(tmpdir(), 'docstrings-'));
writeFileSync(join(cwd, 'names.txt'), names.join('\n'));
const program = [join(import.meta.dirname, 'examples.py'), installedPySpark(), 'names.txt'];
const { stdout } = spawnSync(process.execPath, [COMMAND, 'submit', '--master', 'local[4]', ...program], {
  cwd,
  encoding: 'utf8',
  env: { ...process.env, TZ: 'UTC' },
  stdio: ['ignore', 'pipe', options.only ? 'inherit' : 'ignore'],
});
rmSync(cwd, { recursive: true });

const passed = new Set(Array.from(stdout.matchAll(/^passed (\S+)$/gm), ([, name]) => name));
const moduleOf = (name) => name.split('.', 2).join('.');
for (const module of new Set(names.map(moduleOf))) {
  const own = names.filter((name) => moduleOf(name) === module);
  const failed = own.filter((name) => !passed.has(name)).map((name) => name.split('.').at(-1));
  const count = own.length - failed.length;
  console.log(`${module}: ${count} of ${own.length}${failed.length > 0 ? `, not ${failed.join(', ')}` : ''}`);
  if (count < LEAST_SHARE * own.length) process.exitCode = 1;
}
