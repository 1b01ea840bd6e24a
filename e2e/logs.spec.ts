import AxeBuilder from '@axe-core/playwright';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync, strFromU8, unzipSync, zipSync } from 'fflate';
import { traceHeaderLine } from '../src/logs/trace-format.ts';
import { COMMAND, withOpenedLog } from './open-command.ts';
import { expect, test, type Playground } from './playground.ts';

const TOUR = 'src/logs/fixtures/tour-4.1.zstd';

async function drop({ page }: Playground, name: string, bytes: Uint8Array) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(bytes)], name));
      return data;
    },
    [name, [...bytes]] as const,
  );
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}

test('a dropped log is drawn and stepped through, and closing it brings the program back', async ({
  playground,
  page,
}) => {
  await playground.open('console.log("mine");');
  await playground.afterRun(() => drop(playground, 'eventLogs.zip', zipSync({ 'app.zstd': readFileSync(TOUR) })));
  await expect(playground.status).toHaveText(/^Finished · 4 jobs · 19 tasks/);
  await expect(page.getByRole('region', { name: 'Event log' })).toContainText('holds no records');
  await page.getByText('Job 1 · collect').first().click();
  await expect(playground.lineage).toContainText('skipped');
  await expect(playground.lineage).toContainText('cache hit');
  await expect(playground.lineage).toContainText('311 B');
  await playground.button('Step back').click();
  await expect(page.getByText('Job 3 fails:')).toBeVisible();
  expect((await new AxeBuilder({ page }).include('.log-pane').analyze()).violations).toEqual([]);

  await playground.button('Close log').click();
  await playground.run();
  await expect(playground.output).toHaveText('mine');
});

test('packed data is still data, and a log that cannot be read says why', async ({ playground }) => {
  await playground.open('console.log(await sc.textFile("a.gz").count());', 'typescript', 'Failed');
  await playground.afterRun(() => drop(playground, 'a.gz', gzipSync(Buffer.from('one\ntwo\n'))));
  await playground.showPanel('Output');
  await expect(playground.output).toHaveText('2');
  await playground.openFile('app.lz4', 'LZ4Block');
  await expect(playground.notice).toContainText('app.lz4 cannot be opened. It is compressed with lz4.');
});

test('shuffleboard open serves a rolling folder, at its own address only', async ({ playground, request }) => {
  cpSync(TOUR, test.info().outputPath('events/eventlog_v2_app/events_1_app.zstd'));
  await withOpenedLog(playground, test.info().outputPath('events'), async (url) => {
    await expect(playground.status).toHaveText(/^Finished · 4 jobs/);
    expect((await request.get(new URL(`logs/${crypto.randomUUID()}/0`, url).href)).status()).toBe(404);
  });
});

test('a trace opens with its program, output and records, and does not run', async ({ playground }) => {
  const [program, trace] = ['job.ts', 'job.trace'].map((name) => test.info().outputPath(name));
  writeFileSync(program, 'const names = sc.parallelize(["Ada"], 1);\nconsole.log(await names.count(), Math.random());');
  const printed = execFileSync(process.execPath, [COMMAND, 'submit', '--trace', trace, program], { encoding: 'utf8' });
  await withOpenedLog(playground, trace, async () => {
    await playground.ended();
    expect(await playground.stdout()).toBe(printed);
    await expect(playground.lineage).toContainText('Ada');
    await playground.monacoLoaded();
    await expect(playground.editor).toContainText('const names');
  });
});

test('Export for Spark gives a standalone program, its data and its line', async ({ playground, page }) => {
  // A trace brings a Python program to the editor without the cost of starting Python.
  const trace = traceHeaderLine({
    language: 'python',
    path: 'job.py',
    code: 'print(sc.textFile("data/links.txt").count())',
  });
  await playground.open('');
  await playground.afterRun(() => playground.openFile('job.trace', trace), 'Stopped');
  await playground.button('Share').click();
  const [download] = await Promise.all([page.waitForEvent('download'), playground.button('Export for Spark').click()]);
  const files = unzipSync(readFileSync(await download.path()));
  expect(strFromU8(files['main.py'])).toMatch(/sc = SparkContext.getOrCreate\(\)\s+print/);
  expect(strFromU8(files['data/links.txt'])).toBe(readFileSync('src/content/data/links.txt', 'utf8'));
  expect(strFromU8(files['README.txt'])).toContain("spark-submit --master 'local[2]'");
});
