// Memory after 5,000 batches of a streaming query, as a share of that after 1,000. The event-time picture is drawn.
import { linkTo, usageOf } from '../site.mjs';

const PROGRAM = `import { functions as F } from 'shuffleboard/sql';
spark.conf.set('spark.sql.shuffle.partitions', 2);
const rows = spark.readStream.format('rate-micro-batch').option('rowsPerBatch', 100).load();
const counts = rows.withWatermark('timestamp', '10 seconds').groupBy(F.window('timestamp', '10 seconds'), F.expr('value % 20')).count();
await (await counts.writeStream.outputMode('update').format('noop').start()).awaitTermination();`;

const hasReached = (batch) =>
  Number(/\d+/.exec(document.querySelector('.time-batches [aria-pressed=true]')?.textContent)) >= batch;

export async function* streamMemory(browser, site) {
  const browserSession = await browser.newBrowserCDPSession();
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' });
  const pageSession = await page.context().newCDPSession(page);
  await page.goto(linkTo(site, 'typescript', PROGRAM));
  const at = async (batch) => {
    await page.waitForFunction(hasReached, batch, { polling: 500, timeout: 0 });
    await pageSession.send('HeapProfiler.collectGarbage');
    const { megabytes } = await usageOf(browserSession);
    return {
      "the page's heap": (await pageSession.send('Runtime.getHeapUsage')).usedSize / 1e6,
      'the processes of page and sandbox': megabytes.reduce((sum, size) => sum + size),
    };
  };
  const [early, late] = [await at(1000), await at(5000)];
  for (const kind of Object.keys(early)) {
    const note = `${early[kind].toFixed(1)} MB, then ${late[kind].toFixed(1)} MB`;
    yield { what: kind, value: (100 * late[kind]) / early[kind], unit: '%', target: 120, note };
  }
  await page.close();
}
