// How long the map of a Spark event log of 500 stages takes to draw.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openSettled } from '../site.mjs';
import { writeLog } from '../spark-log.mjs';

const LOG = { jobs: 250, tasks: 4000 };

/** Runs in the page. A log is drawn once it has been read, so the frames around its first picture hold all that work. */
async function timeFirstPicture() {
  const frames = [performance.now()];
  const nextFrame = async () => {
    await new Promise(requestAnimationFrame);
    frames.push(performance.now());
  };
  while (!document.querySelector('.map-box')) await nextFrame();
  await nextFrame();
  return frames.at(-1) - frames.at(-3);
}

/** Runs in the page. */
async function timeOpeningPile() {
  await new Promise(requestAnimationFrame);
  const start = performance.now();
  document.querySelector('.map-box[data-pile]').dispatchEvent(new MouseEvent('click', { bubbles: true }));
  await new Promise((resolve) => scheduler.postTask(resolve, { priority: 'user-blocking' }));
  return performance.now() - start;
}

export async function* largeMap(browser, site) {
  const folder = mkdtempSync(join(tmpdir(), 'large-map-'));
  try {
    writeLog(join(folder, 'log'), LOG.jobs, LOG.tasks);
    const page = await openSettled(browser, site, 'typescript', '');
    await page.getByRole('button', { name: /^Examples and playgrounds/ }).click();
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByText('Open a file').click()]);
    const [value] = await Promise.all([page.evaluate(timeFirstPicture), chooser.setFiles(join(folder, 'log'))]);
    yield { what: 'a log of 500 stages, from read to painted', value, unit: 'ms', target: 300 };
    yield { what: 'opening one of its piles', value: await page.evaluate(timeOpeningPile), unit: 'ms', target: 300 };
    await page.close();
  } finally {
    rmSync(folder, { recursive: true });
  }
}
