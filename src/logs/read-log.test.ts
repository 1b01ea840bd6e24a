import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { gzipSync, zipSync } from 'fflate';
import { decompress } from 'fzstd';
import * as v from 'valibot';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fuzzing } from '../engine/fuzzing.arbitrary.ts';
import { eventSchema, type EngineEvent } from '../engine/events/schema.ts';
import { runProgram } from '../host/node/run-program.ts';
import { adviseOn } from '../trace/advice/advice.ts';
import { mapOutputs } from '../trace/cluster-state.ts';
import { buildDiagram } from '../trace/diagram/diagram.ts';
import { outlineOf } from '../trace/diagram/outline.ts';
import type { TracedApplication } from '../trace/model/application.ts';
import { LATEST } from '../trace/model/moment.ts';
import { captionOf } from '../trace/replay/captions.ts';
import { layOutTimeline } from '../trace/timeline.ts';
import { summarizeRun, traceOf } from '../trace/trace.ts';
import { LogError } from './log-error.ts';
import type { LogSubject } from './log-sink.ts';
import { readLog } from './read-log.ts';
import { traceLine } from './trace-format.ts';

const fixture = (name: string) => readFileSync(join(import.meta.dirname, 'fixtures', name));
const plain = (name: string) => Buffer.from(decompress(fixture(`${name}.zstd`))).toString();
const TOUR = plain('tour-4.1');
const TRACE = fixture('trace-v1.jsonl').toString();

async function read(input: string | Uint8Array | Record<string, string | Uint8Array>) {
  const named = typeof input === 'string' || input instanceof Uint8Array ? { log: input } : input;
  const files = Object.entries(named).map(([path, content]) => ({ path, modified: 0, blob: new Blob([content]) }));
  const events: EngineEvent[] = [];
  let subject: LogSubject | undefined;
  const sink = { progress() {}, open: (own) => void (subject = own), events: (batch) => void events.push(...batch) };
  const notes = (await readLog(files, sink)).join(' ');
  const trace = traceOf(events);
  return { subject, events, notes, trace, application: trace.applications[0] };
}

/** A line a job: each stage's tasks, or why it was skipped, and the shuffle that it writes. */
const shapes = ({ jobs }: TracedApplication) =>
  [...jobs.values()].map(({ action, site, stages }) => {
    const parts = stages.map(
      ({ skipped, tasks, shuffle }) => `${skipped ?? tasks.length}${shuffle === null ? '' : `>${shuffle}`}`,
    );
    return `${action}:${site?.line ?? '?'} ${parts.join(' ')}`;
  });

describe.each(['tour-4.1', 'tour-3.5'])('the log %s', (name) => {
  test('has its jobs, skipped stages and failure', async () => {
    const { application, subject, trace } = await read(fixture(`${name}.zstd`));
    expect(subject).toMatchObject({ application: { name: 'Tour', master: 'local[2]', program: '/app/tour.py' } });
    expect(shapes(application)).toEqual([
      'count:8 2>0 2',
      'collect:9 shuffleExists>0 2',
      'count:10 shuffleExists>0 2>1 5>2 5',
      'runJob:? 1',
    ]);
    expect(application.jobs.get(3)?.end?.error).toMatchObject({
      name: 'ZeroDivisionError',
      message: 'division by zero',
    });
    expect(summarizeRun(trace)).toMatchObject({ tasks: 18, failedTasks: 1, cacheHits: 4, shuffles: 3 });
  });

  test('has a lane in the timeline for each of the executor’s two cores', async () => {
    const { application, trace } = await read(plain(name));
    const bars = layOutTimeline([...application.jobs.values()], trace.time, false).bars.get(0)!;
    expect([bars.length, new Set(bars.map(({ lane }) => lane))]).toEqual([19, new Set([0, 1])]);
  });

  test('is drawn by the user’s calls, with the cache and its sizes', async () => {
    const { application } = await read(plain(name));
    const [, reduce] = outlineOf(buildDiagram(application, application.jobs.get(1)!), LATEST);
    expect(reduce.children.map(({ text }) => text.split(' · ').slice(0, 2).join(' '))).toEqual([
      'reduceByKey not needed',
      'counts Python steps',
    ]);
    const counts = application.rdds.get(5)!;
    expect(counts.persistence.map(({ level }) => level)).toEqual(['MEMORY_ONLY_SER', null]);
    expect(counts.blocks.get(0)).toEqual([expect.objectContaining({ change: 'stored', bytes: 67 })]);
  });
});

test('a Scala log tells a narrow side of a join from a shuffled one, and has advice and a checkpoint', async () => {
  const { application, trace } = await read(plain('sc-4.1'));
  expect(application.rdds.get(7)?.parents.map(({ shuffle }) => shuffle !== null)).toEqual([true, false]);
  // One RDD is shuffled twice in this job, and only the second shuffle has to be written.
  expect(shapes(application)[1]).toBe('collect:9 shuffleExists>0 2>2 2>1 3');
  expect(application.rdds.get(16)?.checkpointedAt).not.toBeNull();
  expect(adviseOn(trace)).toMatchObject([{ title: 'map is computed twice', line: 5 }]);
});

test('a query’s map stage that runs as a job of its own is skipped by the next', async () => {
  const { application } = await read(plain('mix-4.1'));
  const [written, skipped] = [application.stages.get(14)!, application.stages.get(15)!];
  expect(skipped).toMatchObject({ skipped: 'shuffleExists', shuffle: written.shuffle });
  expect(mapOutputs(application, application.shuffles.get(written.shuffle!)!, LATEST)).toHaveLength(1);
  expect(application.rdds.get(13)?.mappings).toMatchObject([{ start: 0 }, { start: 3 }]);
});

test('a cluster’s log shows that only what a lost executor held is computed again', async () => {
  const { application, trace } = await read(plain('lost-4.1'));
  expect(summarizeRun(trace)).toMatchObject({ executorsLost: 1, cacheHits: 2, failedTasks: 2, skippedStages: 0 });
  expect(application.stages.get(2)?.tasks.map(({ partition }) => partition)).toEqual([0, 2]);
  expect(application.stages.get(3)?.attempts.map(({ partitions }) => partitions)).toEqual([4, 2]);
  expect(adviseOn(trace)).toEqual([]);
});

test('a task that fetches far more than the others is skew', async () => {
  const log = TOUR.replace(/("Stage ID":7,.*"Local Bytes Read":)\d+/, '$15000000');
  expect(adviseOn((await read(log)).trace)).toMatchObject([
    { kind: 'skew', line: 10, cost: expect.stringContaining('5 MB') },
  ]);
});

test.each([true, false])('map outputs outlive their executor only with a shuffle service: %s', async (service) => {
  const removal = '{"Event":"SparkListenerExecutorRemoved","Timestamp":1,"Executor ID":"driver"}\n';
  const log = TOUR.replace('"Spark Properties":{', `$&"spark.shuffle.service.enabled":"${service}",`);
  const { application } = await read(log + removal);
  expect(mapOutputs(application, application.shuffles.get(0)!, LATEST).map(({ lost }) => lost)).toEqual([
    !service,
    !service,
  ]);
});

describe('packing', () => {
  const lines = TOUR.split(/(?<=\n)/);
  const size = Math.ceil(lines.length / 11);
  const parts = Array.from({ length: 11 }, (_, part) => [
    `eventlog_v2_app/events_${part + 1}_app`,
    lines.slice(part * size, (part + 1) * size).join(''),
  ]);
  const rolling = Object.fromEntries([
    ['eventlog_v2_app/appstatus_app', ''],
    ['eventlog_v2_app/.events_1_app.crc', 'crc'],
    ...parts.toReversed(),
  ]);
  const zipped = zipSync(
    Object.fromEntries(Object.entries<string>(rolling).map(([path, text]) => [path, Buffer.from(text)])),
  );

  test.each([
    ['zstd', fixture('tour-4.1.zstd')],
    ['gzip', gzipSync(Buffer.from(TOUR))],
    ['CRLF and a BOM', `\ufeff${TOUR.replaceAll('\n', '\r\n')}`],
    ['a rolling folder', rolling],
    ['a zipped folder', zipped],
    ['zstd in a zip', zipSync({ 'app.zstd': fixture('tour-4.1.zstd') })],
  ])('%s reads as plain text does', async (_, packed) => {
    const [expected, actual] = [await read(TOUR), await read(packed)];
    expect([actual.events, actual.notes]).toEqual([expected.events, expected.notes]);
  });

  test('a missing part, and a choice among logs, are told', async () => {
    expect((await read(Object.fromEntries(parts.toSpliced(3, 1)))).notes).toContain(
      'parts of this rolling log are missing',
    );
    expect((await read({ 'app-9': '', 'app-10': TOUR })).notes).toContain('Of 2 logs, this is the newest: app-10.');
  });

  test('a cut-off log shows its running job, whose waiting stage is not skipped', async () => {
    const { application, notes } = await read(
      TOUR.slice(0, TOUR.indexOf('{"Event":"SparkListenerTaskEnd","Stage ID":6') + 99),
    );
    expect(shapes(application)[2]).toBe('count:10 shuffleExists>0 2>1 2>2 0');
    expect(notes).toMatch(/stops before the application’s end.*1 line\./);
  });

  test('a zstd file that is still being written gives its whole frames', async () => {
    const frame = fixture('tour-4.1.zstd');
    expect((await read(Buffer.concat([frame, frame.subarray(0, 500)]))).events).toEqual((await read(frame)).events);
  });

  test.each([
    ['', 'It is empty'],
    ['id,name\n1,a\n', 'neither a Spark event log nor'],
    ['LZ4Block\x25', 'codec=zstd'],
    [zipped.subarray(0, 999), 'damaged or cut off'],
    [TRACE.replace('"version":1', '"version":3'), 'newer Shuffleboard'],
  ])('refusal %# says why', async (input, message) => {
    await expect(read(input)).rejects.toThrow(message);
  });
});

test('our own log reads back as the run that wrote it, without its secrets', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'events-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const conf = { 'spark.eventLog.enabled': 'true', 'spark.eventLog.dir': folder, 'spark.s3.secret.key': 'hunter2' };
  const { events } = await runProgram(
    `const pairs = sc.parallelize([1, 2, 3, 4], 3).map((n) => [n % 2, n]);
    const sums = pairs.reduceByKey((a, b) => a + b, 2).cache();
    await sums.count();
    await sums.join(pairs).union(pairs).collect();
    await sums.map(() => null.x).count().catch(() => {});`,
    { conf, executors: 1 },
  );
  const log = readFileSync(join(folder, readdirSync(folder)[0]), 'utf8');
  const [original, copy] = [traceOf(events), (await read(log)).trace];
  expect(shapes(copy.applications[0])).toEqual(shapes(original.applications[0]));
  const { tasks, failedTasks, recordsShuffled, bytesShuffled, cacheHits } = summarizeRun(original);
  expect(summarizeRun(copy)).toMatchObject({ tasks, failedTasks, recordsShuffled, bytesShuffled, cacheHits });
  expect(log + events.map(traceLine).join('')).not.toContain('hunter2');
});

test('advice leaves out the RDDs inside Spark’s libraries and queries', async () => {
  const { subject, trace } = await read(fixture('inner-4.1.zstd'));
  expect(subject).toMatchObject({ application: { program: expect.stringMatching(/inner\.py$/) } });
  expect(adviseOn(trace).map(({ kind, line }) => `${line} ${kind}`)).toEqual(['13 emptyPartitions']);
});

test('a trace of format 1 opens whole', async () => {
  const { subject, events, notes, application } = await read(TRACE);
  expect(subject).toMatchObject({ program: { language: 'typescript', path: 'words.ts' } });
  expect(notes).toBe('');
  expect(events.slice(1)).toMatchObject(
    TRACE.trimEnd()
      .split('\n')
      .slice(1)
      .map((line) => JSON.parse(line)),
  );
  expect(application.rdds.get(0)?.visits.get(0)?.[0].records).toEqual([expect.stringContaining('to be or')]);
});

describe.each([
  ['a Spark log', TOUR],
  ['a Scala log', plain('sc-4.1')],
  ['a trace', TRACE],
])('fuzzing %s', (_, text) => {
  /** It is refused with a reason, or gives valid events that every view can take. */
  async function opensOrIsRefused(input: string | Uint8Array) {
    const opened = await read(input).catch((error) => (error instanceof LogError ? null : Promise.reject(error)));
    if (!opened) return true;
    const { events, trace } = opened;
    adviseOn(trace);
    for (const step of trace.steps) captionOf(step);
    for (const application of trace.applications) {
      outlineOf(buildDiagram(application, null), LATEST);
      layOutTimeline([...application.jobs.values()], trace.time, false);
    }
    return events.every((event) => v.is(eventSchema, event));
  }
  const options = fuzzing(40);

  test('with values replaced and lines moved', async () => {
    const value = fc.constantFrom(
      '0',
      '1',
      '2',
      '7',
      '-1',
      '0.5',
      '9007199254740991',
      '1e999',
      'null',
      '""',
      '"__proto__"',
      '[]',
      '{}',
    );
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.option(value)), {
      minLength: 1,
      maxLength: 60,
      size: 'max',
    });
    const property = fc.asyncProperty(edits, (changes) => {
      const lines = text.replace(/"Accumulables":\[.*?\]/g, '"Accumulables":[]').split('\n');
      for (const [line, place, replacement] of changes) {
        const at = line % lines.length;
        const values = [...lines[at].matchAll(/(?<=[:[,])(?:\d+|"[^"\\]*"(?!:))/g)];
        const old = values[place % values.length];
        if (replacement === null || !old) lines.splice(1 + (place % lines.length), 0, lines[at]);
        else lines[at] = lines[at].slice(0, old.index) + replacement + lines[at].slice(old.index + old[0].length);
      }
      return opensOrIsRefused(lines.join('\n'));
    });
    expect(await fc.check(property, options)).toMatchObject({ failed: false, errorInstance: null });
  });

  test('with bytes of its packing changed or cut off', async () => {
    const bytes = Buffer.from(text);
    const packings = fc.constantFrom(gzipSync(bytes), zipSync({ log: bytes }), fixture('tour-3.5.zstd'));
    const property = fc.asyncProperty(packings, fc.nat(), fc.option(fc.nat(255)), (packed, place, byte) => {
      const at = place % packed.length;
      return opensOrIsRefused(byte === null ? packed.subarray(0, at) : Uint8Array.from(packed).with(at, byte));
    });
    expect(await fc.check(property, options)).toMatchObject({ failed: false, errorInstance: null });
  });
});
