// Times Scala: how long a program of 50 lines takes to compile, and a workload beside its TypeScript twin.
// Usage: node bench/scala.mjs [PROGRAM.scala PROGRAM.ts]   Each of the two prints lines of `name seconds checksum`.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runnerImport } from 'vite';

const ROOT = join(import.meta.dirname, '..');
const [WARM_UP, RUNS] = [10, 11];

async function compileTimes() {
  const { Compiler } = (await runnerImport(join(ROOT, 'src/scala/compiler.ts'))).module;
  const program = readFileSync(join(ROOT, 'e2e/conformance/cases/scala/case-classes.scala'), 'utf8');
  const times = Array.from({ length: WARM_UP + RUNS }, () => {
    const start = performance.now();
    new Compiler().compileFile(program);
    return performance.now() - start;
  });
  const warm = times.slice(WARM_UP).sort((a, b) => a - b);
  return {
    'first ms': Math.round(times[0]),
    'second ms': Math.round(times[1]),
    'warm ms': Math.round(warm[RUNS >> 1]),
  };
}

function secondsOf(program) {
  const command = [join(ROOT, 'dist/cli/shuffleboard.js'), 'submit', '--master', 'local[2]', program];
  const lines = execFileSync(process.execPath, command, { encoding: 'utf8' }).trim().split('\n');
  return new Map(lines.map((line) => line.split(' ')).map(([name, seconds]) => [name, Number(seconds)]));
}

console.table({ compile: await compileTimes() });
if (process.argv.length > 2) {
  const [scala, typescript] = process.argv.slice(2).map(secondsOf);
  const row = (name) => ({
    scala: scala.get(name),
    typescript: typescript.get(name),
    ratio: scala.get(name) / typescript.get(name),
  });
  console.table(Object.fromEntries([...scala.keys()].map((name) => [name, row(name)])));
}
