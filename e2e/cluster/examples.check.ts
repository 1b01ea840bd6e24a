import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { unzipSync } from 'fflate';
import { COMMAND, withOpenedLog } from '../open-command.ts';
import { expect, test, type Playground } from '../playground.ts';
import { MASTER, SPARK_ENV } from './spark.ts';

const FOLDER = 'src/content/examples';
const examples: { id: string; title: string }[] = JSON.parse(readFileSync(`${FOLDER}/index.json`, 'utf8'));

function isPythonBatch({ id }: { id: string }) {
  const path = `${FOLDER}/${id}.py`;
  return existsSync(path) && !/StreamingContext|readStream/.test(readFileSync(path, 'utf8'));
}

async function exportTo(playground: Playground, folder: string) {
  await playground.button('Share').click();
  const [download] = await Promise.all([
    playground.page.waitForEvent('download'),
    playground.button('Export for Spark').click(),
  ]);
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(await download.path())))) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
}

/** Runs the export's own line, with `shuffleboard submit` in the place of `spark-submit`, as its README suggests. */
function submit(folder: string) {
  const script = readFileSync(join(folder, 'submit.sh'), 'utf8').replace(
    'exec spark-submit',
    'exec node "$COMMAND" submit',
  );
  const options = { env: { ...SPARK_ENV, COMMAND }, maxBuffer: Infinity };
  return promisify(execFile)('sh', ['-c', script, join(folder, 'submit.sh'), '--master', MASTER], options);
}

for (const { id, title } of examples.filter(isPythonBatch)) {
  test(`${id} prints on the cluster what it prints in the page, and its log opens`, async ({ playground }) => {
    const folder = test.info().outputPath();
    await playground.open('', 'python');
    await playground.afterRun(() => playground.choose(title));
    const inPage = await playground.stdout();
    await exportTo(playground, folder);

    const { stdout, stderr } = await submit(folder);
    expect.soft(stdout).toBe(inPage);
    const log = /shuffleboard open (\S+)/.exec(stderr)![1];
    await withOpenedLog(playground, log, async () => {
      await playground.ended();
      await expect(playground.root.getByRole('region', { name: 'Event log' })).toContainText(MASTER);
      await expect(playground.lineage.getByText(/^Stage|\d stages/).first()).toBeAttached();
    });
  });
}
