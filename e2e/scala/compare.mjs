// Runs each NAME.scala of a folder here, and compares it with what RunMany.scala recorded on Spark.
// Usage: node e2e/scala/compare.mjs PROGRAMS WORKING_FOLDER [NAME...]
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const [programs, workingFolder, ...chosen] = process.argv.slice(2);
const command = resolve(import.meta.dirname, '../../dist/cli/shuffleboard.js');
const read = (name, extension) => readFileSync(join(programs, `${name}.${extension}`), 'utf8');

/** Spark's own output differs from run to run in these. */
const withoutAddresses = (text) => text.replace(/@[\da-f]{5,8}\b/g, '@').replace(/\[L[\w.]+;|\[[IDJ](?=@)/g, '[');
/** The size of a cache is the JVM's own. */
const steady = (text) => withoutAddresses(text).replace(/^.*CachedPartitions: .*\n/gm, '');
const sorted = (text) => text.split('\n').sort().join('\n');

function verdictOn(name, cwd) {
  const { stdout, stderr, status } = spawnSync(
    'node',
    [command, 'submit', '--master', 'local[2]', resolve(programs, `${name}.scala`)],
    { cwd, encoding: 'utf8', timeout: 120_000, maxBuffer: 2 ** 28 },
  );
  writeFileSync(join(programs, `${name}.here`), stdout);
  const [ours, theirs] = [stdout, read(name, 'out')].map(steady);
  const reason = stderr
    .split('\n')
    .find((line) => /Error|Exception/.test(line))
    ?.replace(/^\S*\//, '')
    .slice(0, 220);
  if (status !== 0) return [/CompileError|not supported/.test(stderr) ? 'refused' : 'failed', reason];
  // Tasks that print do so in any order.
  return [ours === theirs ? 'same' : sorted(ours) === sorted(theirs) ? 'same lines' : 'differs'];
}

const cwd = mkdtempSync(join(tmpdir(), 'scala-'));
cpSync(workingFolder, cwd, { recursive: true });
const all = readdirSync(programs).flatMap((file) => /^(.*)\.scala$/.exec(file)?.[1] ?? []);
const counts = {};
for (const name of (chosen.length > 0 ? chosen : all).filter((each) => read(each, 'status') === 'ok')) {
  const [verdict, reason = ''] = verdictOn(name, cwd);
  counts[verdict] = (counts[verdict] ?? 0) + 1;
  console.log(`${verdict}: ${name} ${reason}`);
}
rmSync(cwd, { recursive: true });
console.log(counts);
process.exitCode = Number('differs' in counts || 'failed' in counts);
