// node bench/structured.mjs small [SPARK_SUBMIT]     a windowed count of 100 rows a batch: the median of the later half
// node bench/structured.mjs million [SPARK_SUBMIT]   the same of a million events in ten CSV files, from start to end
// node bench/structured.mjs memory                   the heaps at every 1,000th of 5,000 batches
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const [workload, sparkSubmit] = process.argv.slice(2);
const ours = [process.execPath, '--expose-gc', join(import.meta.dirname, '../dist/cli/shuffleboard.js'), 'submit'];
const cwd = mkdtempSync(join(tmpdir(), 'structured-'));

function run(name, [command, ...words], program, ...args) {
  const line = [...words, '--master', 'local[2]', join(import.meta.dirname, 'structured', program), ...args];
  const stdio = ['ignore', 'pipe', name.startsWith('PySpark') ? 'ignore' : 'inherit'];
  const output = execFileSync(command, line, { cwd, stdio, encoding: 'utf8', maxBuffer: Infinity });
  for (const [, result] of output.matchAll(/^result (.*)/gm)) console.log(`${name}: ${result}`);
}

/** A thousand events a second, each up to five seconds late. */
function writeEvents() {
  const lineOf = (n) => `${new Date(1.7e12 + n - ((n * 7919) % 5000)).toISOString()},key${(n * 31) % 100}`;
  mkdirSync(join(cwd, 'events'));
  for (let file = 0; file < 10; file++) {
    const path = join(cwd, `events/${file}.csv`);
    writeFileSync(path, Array.from({ length: 100_000 }, (_, at) => lineOf(file * 100_000 + at)).join('\n'));
    utimesSync(path, 1.7e9 + file, 1.7e9 + file);
  }
}

if (workload === 'million') writeEvents();
if (workload === 'memory') run('TypeScript', ours, 'memory.ts');
for (const partitions of workload === 'memory' ? [] : ['2', '200']) {
  const args = [workload, partitions, partitions === '2' ? '100' : '12'];
  run(`TypeScript, ${partitions} partitions`, ours, 'windows.ts', ...args);
  run(`Python, ${partitions} partitions`, ours, 'windows.py', ...args);
  if (sparkSubmit) run(`PySpark, ${partitions} partitions`, [sparkSubmit], 'windows.py', ...args);
}
rmSync(cwd, { recursive: true });
