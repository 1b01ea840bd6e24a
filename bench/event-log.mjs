// How long a Spark event log of 100,000 tasks takes to open, and how much memory the browser needs for it.
// Usage: npm run build && node bench/event-log.mjs [TASKS]. It needs the zstd and ps commands.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decompress } from 'fzstd';
import { usageOf, withSite } from './site.mjs';

const TASKS = Number(process.argv[2] ?? 100_000);
const TARGET = { seconds: 10, megabytes: 1000 };
const CLUSTER = { executors: 16, cores: 4 };

const recorded = Buffer.from(decompress(readFileSync('src/logs/fixtures/tour-4.1.zstd')))
  .toString()
  .trimEnd()
  .split('\n');
/** A fresh copy of the first such event that Spark wrote, so that lines have their real size. */
const like = (name, stage = 0) =>
  JSON.parse(
    recorded.find(
      (line) =>
        line.includes(`"SparkListener${name}"`) && !line.includes(`"Stage ID":${1 - stage},"Stage Attempt ID":0,"Task`),
    ),
  );

function* taskEvents(template, stage, count, clock) {
  const [start, end] = [like('TaskStart'), like('TaskEnd', template)];
  const slots = CLUSTER.executors * CLUSTER.cores;
  for (let wave = 0; wave < count; wave += slots) {
    const launched = clock.now;
    for (const event of [start, end]) {
      for (let index = wave; index < Math.min(count, wave + slots); index++) {
        const place = { 'Task ID': clock.tasks + index, Index: index, 'Partition ID': index, 'Launch Time': launched };
        Object.assign(event['Task Info'], place, { 'Executor ID': String(index % CLUSTER.executors) });
        if (event === end) end['Task Info']['Finish Time'] = clock.now += 5;
        for (const metric of event['Task Info'].Accumulables)
          metric.Value += metric.Update = Math.round(Math.random() * 1e6);
        yield Object.assign(event, { 'Stage ID': stage });
      }
    }
  }
  clock.tasks += count;
}

/** Each job is the recorded word count's two stages, on RDDs of its own. */
function* logEvents(jobs) {
  const tasks = TASKS / jobs / 2;
  const clock = { now: like('ApplicationStart').Timestamp, tasks: 0 };
  yield* ['LogStart', 'EnvironmentUpdate', 'ApplicationStart'].map((name) => like(name));
  for (let job = 0; job < jobs; job++) {
    const start = { ...like('JobStart'), 'Job ID': job, 'Submission Time': clock.now };
    const renumber = (info, key, step) => ({
      [key]: info[key] + step,
      'Parent IDs': info['Parent IDs'].map((id) => id + step),
    });
    for (const stage of start['Stage Infos']) {
      Object.assign(stage, renumber(stage, 'Stage ID', 2 * job), { 'Number of Tasks': tasks });
      for (const rdd of stage['RDD Info']) {
        Object.assign(rdd, renumber(rdd, 'RDD ID', 7 * job), { 'Number of Partitions': tasks });
        rdd.Scope = rdd.Scope?.replace('"id":"', `$&${job}.`);
      }
    }
    yield start;
    for (const stage of start['Stage Infos']) {
      yield { Event: 'SparkListenerStageSubmitted', 'Stage Info': stage };
      yield* taskEvents(stage['Stage ID'] % 2, stage['Stage ID'], tasks, clock);
      yield { Event: 'SparkListenerStageCompleted', 'Stage Info': stage };
    }
    yield { ...like('JobEnd'), 'Job ID': job, 'Completion Time': clock.now };
  }
  yield { ...like('ApplicationEnd'), Timestamp: clock.now };
}

function writeLog(path, jobs) {
  const lines = [];
  const flush = () => appendFileSync(path, lines.splice(0).join(''));
  for (const event of logEvents(jobs)) if (lines.push(`${JSON.stringify(event)}\n`) === 1000) flush();
  flush();
  execFileSync('zstd', ['-1', '-q', path, '-o', `${path}.zstd`]);
}

/** From choosing the file to a drawn picture. */
async function measure(browser, site, path) {
  const session = await browser.newBrowserCDPSession();
  const page = await browser.newPage({ serviceWorkers: 'block' });
  await page.goto(site, { waitUntil: 'networkidle' });
  await page.locator('.monaco-editor').first().waitFor();
  await page.getByRole('button', { name: /^Examples and playgrounds/ }).click();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByText('Open a file').click()]);
  await page.waitForTimeout(3000);
  const samples = [await usageOf(session)];
  const sampler = setInterval(
    () =>
      usageOf(session).then(
        (usage) => samples.push(usage),
        () => {},
      ),
    250,
  );
  const started = performance.now();
  await chooser.setFiles(path);
  const status = page.getByRole('status', { name: 'Run status' });
  await status
    .filter({ hasText: new RegExp(`^Finished.* ${TASKS.toLocaleString('en')} tasks`) })
    .waitFor({ timeout: 300_000 });
  await page.getByRole('region', { name: 'Lineage' }).getByText('Python steps').first().waitFor();
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  const seconds = (performance.now() - started) / 1000;
  clearInterval(sampler);
  samples.push(await usageOf(session));
  return {
    seconds,
    cpuSeconds: samples.at(-1).cpuSeconds - samples[0].cpuSeconds,
    // The largest process is the tab's, which holds the reader's worker too.
    megabytes: Math.max(...samples.flatMap((own) => own.megabytes)),
  };
}

const folder = mkdtempSync(join(tmpdir(), 'event-log-'));
try {
  for (const jobs of [1, 250]) {
    const log = join(folder, `${jobs}-jobs`);
    writeLog(log, jobs);
    for (const path of [log, `${log}.zstd`]) {
      const { seconds, cpuSeconds, megabytes } = await withSite((browser, site) => measure(browser, site, path));
      const input = `${path.slice(folder.length + 1)}, ${Math.round(statSync(path).size / 1e6)} MB`;
      console.log(
        `${input}: ${seconds.toFixed(1)} s (${cpuSeconds.toFixed(1)} s of CPU), at most ${Math.round(megabytes)} MB`,
      );
      if (seconds > TARGET.seconds || megabytes > TARGET.megabytes) process.exitCode = 1;
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
