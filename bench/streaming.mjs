// node bench/streaming.mjs latency [SPARK_SUBMIT]   from a batch's time to its result: the median of batches 11 to 30
// node bench/streaming.mjs memory                   at every 1,000th of 5,000 batches, run back to back
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const [measure, sparkSubmit] = process.argv.slice(2);
const ours = [process.execPath, '--expose-gc', join(import.meta.dirname, '../dist/cli/shuffleboard.js'), 'submit'];
const runs = [
  ['TypeScript', ours, 'streaming.ts'],
  ['Python', ours, 'streaming.py'],
  ...(sparkSubmit ? [['PySpark', [sparkSubmit], 'streaming.py']] : []),
];
const residentMegabytes = (pid) => Math.round(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)]) / 1000);

for (const [name, [command, ...words], program] of runs) {
  const cwd = mkdtempSync(join(tmpdir(), 'streaming-'));
  // PySpark needs a long interval, or its batches queue up and the wait is counted.
  const size = measure === 'memory' ? ['0.001', '5000'] : [name === 'PySpark' ? '3' : '0.5', '30'];
  const line = [...words, '--master', 'local[2]', join(import.meta.dirname, program), ...size];
  const child = spawn(command, line, { cwd, stdio: ['ignore', 'pipe', name === 'PySpark' ? 'ignore' : 'inherit'] });
  for await (const text of createInterface(child.stdout)) {
    if (text.startsWith('batch')) console.log(`${name}, ${text}; process ${residentMegabytes(child.pid)} MB`);
    else if (text.startsWith(measure)) console.log(`${name}, ${text}`);
  }
  rmSync(cwd, { recursive: true });
}
