import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { COMMAND } from './open-command.ts';
import { expect, plainLink, test } from './playground.ts';

/** Saves `out`, and then hangs in the second task of a save over it. */
const PROGRAM = `
import { functions as F } from 'shuffleboard/sql';
await spark.range(0, 3, 1, 1).write.json('out');
const hang = F.udf((id) => { if (id === 1) { console.log('hanging'); for (;;); } return id; }, 'long');
await spark.range(0, 2, 1, 2).select(hang(F.col('id'))).write.mode('overwrite').csv('out');`;

test('Ctrl+C during a save leaves the folder as it was', async () => {
  const cwd = test.info().outputPath('work');
  mkdirSync(cwd);
  writeFileSync(`${cwd}/job.ts`, PROGRAM);
  const child = spawn(process.execPath, [COMMAND, 'submit', 'job.ts'], { cwd });
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect(readdirSync(`${cwd}/out`).sort()).toEqual(['_SUCCESS', expect.stringMatching(/^part-.*json$/)]);
});

test('Stop during a save leaves the folder as it was', async ({ playground, page }) => {
  await playground.visit(plainLink(PROGRAM));
  await expect(playground.output).toContainText('hanging');
  await playground.button('Stop').click();
  await playground.ended('Stopped');
  await playground.showPanel('Files');
  const files = page.getByRole('tabpanel', { name: 'Files' });
  await expect(files).toContainText(/part-.*json/);
  await expect(files).not.toContainText(/staging|part-\S*csv/);
});
