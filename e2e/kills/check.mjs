// Kills a streaming query at random moments, then lets it finish, and checks that it lost and repeated no row.
// Usage: node e2e/kills/check.mjs [KILLS]
import { deepStrictEqual } from 'node:assert';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const KILLS = Number(process.argv[2] ?? 200);
const [FILES_AHEAD, ROWS_A_FILE] = [5, 20];
const SUBMIT = [
  join(import.meta.dirname, '../../dist/cli/shuffleboard.js'),
  'submit',
  '--master',
  'local[2]',
  'job.ts',
];

// Each file repeats half of the one before, so lost state would show as well as lost or repeated files.
const PROGRAM = `spark.conf.set('spark.sql.shuffle.partitions', 2);
spark.streams.addListener({ onQueryProgress: ({ progress }) => console.log(progress.batchDuration) });
const rows = spark.readStream.schema('n int').option('maxFilesPerTrigger', 1).csv('in').dropDuplicates();
const query = await rows.selectExpr('n', 'n % 3 AS rest').writeStream.partitionBy('rest')
  .option('checkpointLocation', 'checkpoint').trigger({ availableNow: true }).start('out');
await query.awaitTermination();
console.log(JSON.stringify((await spark.read.parquet('out').orderBy('n').collect()).map(({ n }) => n)));`;

const cwd = mkdtempSync(join(tmpdir(), 'kills-'));
mkdirSync(join(cwd, 'in'));
writeFileSync(join(cwd, 'job.ts'), PROGRAM);
const numbers = (from, length) => Array.from({ length }, (_, at) => from + at);
const lastIn = (log) => Math.max(...readdirSync(join(cwd, 'checkpoint', log)).map((name) => Number(name) || 0));

let [files, committed, withinBatch] = [0, 0, 0];
for (let kill = 0; kill < KILLS; kill++) {
  for (; files < committed + FILES_AHEAD; files++)
    writeFileSync(join(cwd, `in/${files}.csv`), numbers(files * ROWS_A_FILE, 2 * ROWS_A_FILE).join('\n'));
  const child = spawn(process.execPath, SUBMIT, { cwd });
  const exit = once(child, 'exit');
  // The first batch tells how long one takes at most.
  const [said] = await Promise.race([once(child.stdout, 'data'), exit]);
  if (child.exitCode !== null) throw new Error(`The query failed in ${cwd}: ${child.stderr.read()}`);
  await sleep((Math.random() * Number.parseInt(said)) / 3);
  child.kill('SIGKILL');
  await exit;
  committed = lastIn('commits') + 1;
  if (lastIn('offsets') === committed) withinBatch++;
}
const printed = execFileSync(process.execPath, SUBMIT, { cwd, encoding: 'utf8', stdio: 'pipe' });
const found = JSON.parse(printed.slice(printed.indexOf('['), printed.indexOf(']') + 1));
deepStrictEqual(found, numbers(0, (files + 1) * ROWS_A_FILE));
console.log(`${KILLS} kills, ${withinBatch} of them within a batch: each of ${found.length} rows was written once.`);
rmSync(cwd, { recursive: true });
