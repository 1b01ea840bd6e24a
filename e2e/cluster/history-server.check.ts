import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMMAND, withOpenedLog } from '../open-command.ts';
import { expect, test } from '../playground.ts';
import { eventually, getJson, PORTS, SCRATCH, startDaemon } from './spark.ts';

const PROGRAM = `const pairs = sc.parallelize([1, 2, 3, 4, 5, 6], 3).map((n) => [n % 2, n]);
const sums = pairs.reduceByKey((a, b) => a + b, 2).cache();
await sums.count();
await sums.collect();
await pairs.coalesce(1).map(() => null.x).count().catch(() => {});`;

const api = (path: string) => getJson(PORTS.history, `api/v1/applications${path}`);

test('the History Server replays our log, and its download opens in the page', async ({ playground }) => {
  const folder = join(SCRATCH, 'history');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(SCRATCH, 'sums.ts'), PROGRAM);
  const logging = ['--conf', 'spark.eventLog.enabled=true', '--conf', `spark.eventLog.dir=${folder}`];
  execFileSync(process.execPath, [COMMAND, 'submit', '--master', 'local[2]', ...logging, join(SCRATCH, 'sums.ts')]);

  const stop = startDaemon('history', 'history.HistoryServer', []);
  try {
    await eventually(() => api('')).toMatchObject([{ name: 'sums.ts', attempts: [{ completed: true }] }]);
    const [{ id }] = await api('');
    expect((await api(`/${id}/jobs`)).toReversed()).toMatchObject([
      { name: 'count at sums.ts:3', status: 'SUCCEEDED', numCompletedStages: 2, numCompletedTasks: 5 },
      { name: 'collect at sums.ts:4', status: 'SUCCEEDED', numSkippedStages: 1, numCompletedTasks: 2 },
      { name: 'count at sums.ts:5', status: 'FAILED', numFailedTasks: 1 },
    ]);
    expect((await api(`/${id}/stages`)).toReversed()).toMatchObject([
      { status: 'COMPLETE', numCompleteTasks: 3, shuffleWriteRecords: 6 },
      { status: 'COMPLETE', numCompleteTasks: 2, shuffleReadRecords: 6 },
      { status: 'SKIPPED' },
      { status: 'COMPLETE', inputRecords: 2 },
      { status: 'FAILED' },
    ]);
    expect(await api(`/${id}/storage/rdd`)).toMatchObject([{ name: 'sums', numCachedPartitions: 2 }]);
    const site = `http://127.0.0.1:${PORTS.history}`;
    for (const view of ['jobs/', 'jobs/job/?id=0', 'stages/stage/?id=1&attempt=0', 'environment/', 'storage/']) {
      expect((await fetch(`${site}/history/${id}/${view}`)).status, view).toBe(200);
    }

    const zip = await fetch(`${site}/api/v1/applications/${id}/logs`);
    writeFileSync(join(SCRATCH, 'download.zip'), Buffer.from(await zip.arrayBuffer()));
    await withOpenedLog(playground, join(SCRATCH, 'download.zip'), async () => {
      await expect(playground.status).toHaveText(/^Finished · 3 jobs · 8 tasks/);
    });
  } finally {
    await stop();
  }
});
