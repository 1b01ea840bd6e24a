// The real numpy in the page, served from loopback under a lock file of our own.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { casesIn, snapNumbers } from '../conformance-cases.ts';
import { expect, test } from '../playground.ts';
import { serveWheels, type WheelServer } from '../wheel-server.ts';
import { WHEELS } from './packages.ts';

let wheels: WheelServer;

test.beforeAll(async () => {
  const files = readdirSync(WHEELS).map((file) => [file.split('-')[0], { bytes: readFileSync(join(WHEELS, file)) }]);
  wheels = await serveWheels(Object.fromEntries(files));
});
test.beforeEach(({ page }) => page.route('**/pyodide-lock*.json', (route) => route.fulfill({ body: wheels.lock })));
test.afterAll(() => wheels.close());

test('numpy keys and values do in the page what they do on Spark', async ({ playground }) => {
  const [{ code, output, tolerance }] = casesIn(join(import.meta.dirname, 'cases')).filter(({ name }) =>
    name.startsWith('numpy'),
  );
  await playground.open(code, 'python');
  expect(snapNumbers(await playground.stdout(), output, tolerance)).toBe(output);
});

const UNASKED = `
from datetime import datetime
from zoneinfo import ZoneInfo
from pyspark.ml.linalg import Vectors

def compiles_numpy(_):
    import sys
    compiled = []
    sys.addaudithook(lambda event, args: event == "compile" and compiled.append(str(args[1])))
    Vectors.dense(1).toArray()
    return any("site-packages" in name for name in compiled)

print(sc.range(1, numSlices=1).map(compiles_numpy).collect())
print(sc.parallelize([Vectors.dense(3, 4)]).map(lambda v: v.toArray() ** 2).collect())
print(sc.range(1).map(lambda _: datetime(2024, 7, 1, tzinfo=ZoneInfo("Europe/Oslo")).tzname()).collect())`;

test('vectors and time zones fetch what they need, and no task compiles it', async ({ playground }) => {
  await playground.open(UNASKED, 'python');
  expect(await playground.stdout()).toBe("[False]\n[array([ 9., 16.])]\n['CEST']\n");
});
