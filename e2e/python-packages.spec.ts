// Packages are tested with a wheel of our own on loopback, which is added to a copy of Pyodide's lock file.
import { execFile } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from './playground.ts';
import { serveWheels, type WheelServer } from './wheel-server.ts';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

const wheelOf = (files: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

const WHEELS = {
  tally: wheelOf({ 'tally/__init__.py': 'import units\ndef scaled(n): return n * units.DOZEN' }),
  units: wheelOf({ 'units.py': 'DOZEN = 12' }),
  forged: wheelOf({ 'forged.py': '' }),
  // As much of matplotlib as a backend meets.
  matplotlib: wheelOf({
    'matplotlib/__init__.py': '',
    'matplotlib/backends/backend_agg.py': 'class FigureCanvasAgg: pass',
    'matplotlib/pyplot.py': `import base64, importlib, os, types
show = importlib.import_module(os.environ["MPLBACKEND"].removeprefix("module://")).show
get_fignums = lambda: [1]
figure = lambda number: types.SimpleNamespace(savefig=lambda file, **_: file.write(base64.b64decode("${PIXEL}")))
close = lambda which: None`,
  }),
};

const PROGRAM = `
def in_task(n):
    import tally
    return tally.scaled(n)
print(sc.range(3).map(in_task).collect())
try:
    import forged
except ImportError as error:
    print(error)`;

let wheels: WheelServer;

test.beforeEach(async () => {
  wheels = await serveWheels({
    tally: { bytes: WHEELS.tally, depends: ['units'] },
    units: { bytes: WHEELS.units },
    forged: { bytes: WHEELS.forged, sha256: '0'.repeat(64) },
    matplotlib: { bytes: WHEELS.matplotlib },
  });
});
test.afterEach(() => wheels.close());

test('the page fetches a package once, says so, checks its hash and shows figures', async ({ playground, page }) => {
  await page.route('**/pyodide-lock*.json', (route) => route.fulfill({ body: wheels.lock }));
  await playground.open(PROGRAM, 'python');
  expect(await playground.stdout()).toMatch(/^\[0, 12, 24\]\n.*forged.*expected hash/);
  await expect(playground.output).toContainText('Fetched tally, units from 127.0.0.1');

  await playground.open('import tally\nimport matplotlib.pyplot as plt\nplt.show()', 'python');
  await expect(playground.output.getByRole('img')).toHaveJSProperty('naturalWidth', 1);
  expect(wheels.requests.sort()).toEqual(['/forged', '/matplotlib', '/tally', '/units']);
});

test('the command line loads packages in the same way', async () => {
  const cwd = test.info().outputPath();
  cpSync('dist/cli', `${cwd}/cli`, { recursive: true });
  writeFileSync(`${cwd}/cli/python/pyodide-lock.json`, wheels.lock);
  writeFileSync(`${cwd}/main.py`, PROGRAM);
  const options = { cwd, env: { XDG_CACHE_HOME: cwd } };
  const { stdout, stderr } = await promisify(execFile)(
    process.execPath,
    ['cli/shuffleboard.js', 'submit', 'main.py'],
    options,
  );
  expect(stdout).toMatch(/^\[0, 12, 24\]\n.*forged.*expected hash/);
  expect(stderr).toContain('Fetched tally, units from 127.0.0.1');
  expect(wheels.requests.sort()).toEqual(['/forged', '/tally', '/units']);
});
