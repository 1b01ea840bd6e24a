import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { packPlayground } from '../src/ui/dialogs/share/package.ts';
import { CASES, conformanceCases, snapNumbers } from './conformance-cases.ts';
import { expect, test } from './playground.ts';

/** The libraries' cases are many and slow, and the command line runs them all. Set ALL_CASES to run them here too. */
const CASES_PER_LIBRARY = process.env.ALL_CASES ? Infinity : 3;

const paths = readdirSync(join(CASES, 'data'), { recursive: true, encoding: 'utf8' }).map((path) => `data/${path}`);
const files = new Map(
  paths
    .filter((path) => statSync(join(CASES, path)).isFile())
    .map((path) => [`/${path}`, new Blob([readFileSync(join(CASES, path))])]),
);
const pythonCases = conformanceCases.filter(({ name }) => name.endsWith('.py'));

test.describe.configure({ mode: 'parallel' });
test.use({ timezoneId: 'UTC' });

// An area is one test, so that Python is fetched and started for the first time only once.
for (const area of new Set(pythonCases.map(({ name }) => dirname(name)))) {
  const all = pythonCases.filter(({ name }) => dirname(name) === area);
  const cases = area === 'rdd-python' ? all : all.slice(0, CASES_PER_LIBRARY);

  test(`the cases of ${area} do in the page what they do on Spark`, async ({ playground }) => {
    test.setTimeout(60_000 + 30_000 * cases.length);
    await playground.open('', 'python');
    for (const { name, code, output, jobs, tolerance } of cases) {
      await test.step(name, async () => {
        const settings = { executors: 2, args: [], conf: { 'spark.master': 'local[2]' }, faults: [], paceMs: 0 };
        const packed = await packPlayground({ name: basename(name), language: 'python', code, files, ...settings });
        const content = Buffer.from(await packed.arrayBuffer());
        await playground.afterRun(() => playground.openFile('case.shuffleboard', content));
        expect.soft(snapNumbers(await playground.stdout(), output, tolerance), name).toBe(output);
        if (jobs) await expect.soft(playground.status).toContainText(`${jobs.split('\n').length} job`);
      });
    }
  });
}
