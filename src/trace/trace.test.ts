import fc from 'fast-check';
import * as v from 'valibot';
import { beforeAll, expect, test } from 'vitest';
import { damagedValues, fuzzing } from '../engine/fuzzing.arbitrary.ts';
import { eventSchema, type EngineEvent } from '../engine/events/schema.ts';
import { runProgram } from '../host/node/run-program.ts';
import { adviseOn } from './advice/advice.ts';
import { closeUpsOf } from './diagram/close-up.ts';
import { buildDiagram } from './diagram/diagram.ts';
import { outlineOf, type OutlineEntry } from './diagram/outline.ts';
import { followRecord } from './follow.ts';
import { lineNotes } from './line-notes.ts';
import { outlineOfMap } from './map/outline.ts';
import { buildStageGraph } from './map/stage-graph.ts';
import { focusAtRest, subjectOf } from './map/subject.ts';
import type { TracedApplication } from './model/application.ts';
import { LATEST, type Moment } from './model/moment.ts';
import { planLines, planSteps } from './plan-steps.ts';
import { captionOf } from './replay/captions.ts';
import { TRACE_LIMITS } from './retention.ts';
import { inputOf, tableOf, windowAt } from './stream-view.ts';
import { layOutTimeline } from './timeline.ts';
import { summarizeRun, Trace, traceOf } from './trace.ts';

const PROGRAM = `const lines = sc.parallelize(['to be or', 'not to be', 'to see or'], 3);
const words = lines.flatMap((line) => line.split(' ')).cache();
await words.count();
const counts = words.map((word) => [word, 1]).reduceByKey((a, b) => a + b, 2);
await counts.collect();
await counts.count();`;

let events: EngineEvent[];
beforeAll(async () => void ({ events } = await runProgram(PROGRAM)));

/** Everything that the page derives from a trace. */
function readAll(trace: Trace): unknown[] {
  const graphs = trace.applications.flatMap((application) =>
    [null, ...application.jobs.values()].map((job) => buildStageGraph(application, job)),
  );
  const diagrams = graphs.flatMap((graph) => {
    const { generous, plain } = closeUpsOf(graph, subjectOf(graph, null, focusAtRest(graph, null)));
    return [buildDiagram(graph.application, graph.job), ...generous, ...plain];
  });
  return [
    trace.steps.map(captionOf),
    adviseOn(trace),
    lineNotes(trace.applications, LATEST),
    graphs.map((graph) =>
      outlineOfMap(
        graph,
        graph.stages.map((stage) => [stage]),
        LATEST,
      ),
    ),
    diagrams.map((diagram) => outlineOf(diagram, LATEST)),
    trace.applications.map((application) => layOutTimeline([...application.jobs.values()], trace.time, false)),
    trace.applications.map((application) => followRecord(application, { rdd: 1, partition: 0, index: 0 }, LATEST)),
  ];
}

function readLibraries(application: TracedApplication): unknown[] {
  const { stream: run, queries } = application;
  const batches = [...(run?.batches.values() ?? [])].map((batch) => [
    inputOf(application, run, batch),
    run.streams.map((stream) => [windowAt(stream, batch.number), tableOf(application, run, stream, batch.number)]),
  ]);
  return [
    batches,
    [...queries.values()].flatMap((query) => planSteps(query)).map((step) => 'plan' in step && planLines(step)),
  ];
}

test('a run is summed up', () => {
  expect(summarizeRun(traceOf(events))).toMatchObject({
    jobs: 3,
    stages: 4,
    skippedStages: 1,
    tasks: 10,
    shuffles: 1,
    recordsShuffled: 9,
    cacheHits: 3,
  });
});

test('each line is told what it did', () => {
  const notes = new Map(lineNotes(traceOf(events).applications, LATEST).map(({ line, text }) => [line, text]));
  expect([2, 3, 4].map((line) => notes.get(line))).toEqual(['9 records', 'job 0', 'shuffle, then 5 records']);
});

test('a moment of the whole log shows the partitions that the log up to that moment shows', () => {
  const leaves = (entries: OutlineEntry[]): string[] =>
    entries.flatMap(({ text, children }) => (text.startsWith('Partition') ? text : leaves(children)));
  const partitionsAt = (trace: Trace, now: Moment) =>
    leaves(outlineOf(buildDiagram(trace.applications[0], null), now))
      .filter((text) => text.includes('record'))
      .sort();
  const whole = traceOf(events);
  for (const { at } of whole.steps)
    expect(partitionsAt(whole, at)).toEqual(partitionsAt(traceOf(events.slice(0, at + 1)), LATEST));
  expect(partitionsAt(whole, LATEST)).toHaveLength(14);
});

test('captions say what happened and why', () => {
  const captions = traceOf(events).steps.map((step) => Object.values(captionOf(step)).join(' '));
  expect(captions).toContain('Stage 3 is skipped: job 1 already wrote its shuffle output.');
  expect(captions).toContain(
    'Executor 1 runs partition 1 of stage 1. It reads words from its own cache and writes 3 records to the shuffle.',
  );
});

test('a long run keeps counts for old jobs, then drops them, and its totals stay exact', () => {
  const compacted = new Trace({ ...TRACE_LIMITS, records: 50 }).append(events);
  expect(compacted.applications[0].jobs.get(0)?.tasks[0].visits[0]).toMatchObject({ records: [], complete: true });
  const short = new Trace({ ...TRACE_LIMITS, jobs: 1 }).append(events);
  expect([...short.applications[0].jobs.keys()]).toEqual([2]);
  expect(summarizeRun(short).tasks).toBe(10);
  expect(() => readAll(short)).not.toThrow();
});

test('a log with events missing, repeated or renumbered is still read without an error', () => {
  const renumber = (event: EngineEvent, nth: number, value: number): EngineEvent => {
    let seen = 0;
    return JSON.parse(JSON.stringify(event), (_, old) => (typeof old === 'number' && seen++ === nth ? value : old));
  };
  const change = fc.record({
    from: fc.nat(events.length - 1),
    to: fc.nat(events.length - 1),
    nth: fc.nat(25),
    value: fc.constantFrom(0, 1, 2, 3, 7, 2 ** 40),
    inPlace: fc.boolean(),
  });
  const property = fc.property(fc.array(change, { minLength: 1, maxLength: 12, size: 'max' }), (changes) => {
    const damaged = [...events];
    for (const { from, to, nth, value, inPlace } of changes)
      damaged[inPlace ? from : to] = renumber(damaged[from], nth, value);
    expect(() => readAll(traceOf(damaged))).not.toThrow();
  });
  fc.assert(property, fuzzing(300));
});

test('whatever the sandbox sends of a query, a model or a stream is either refused or can be drawn', async () => {
  const run = await runProgram(`import { KMeans } from 'shuffleboard/ml';
    import { Milliseconds, StreamingContext } from 'shuffleboard/streaming';
    await spark.range(4).groupBy('id').count().collect();
    await new KMeans({ k: 2, maxIter: 1, initMode: 'random' }).fit(sc.range(4).map((n) => [n, n]));
    const ssc = new StreamingContext(sc, Milliseconds(5));
    const window = ssc.queueStream([sc.range(2)]).window(Milliseconds(10));
    await new Promise((done) => (window.foreachRDD((rdd) => rdd.count().then(done)), ssc.start()));
    await ssc.stop();`);
  expect(run.error).toBeNull();
  const types = [...new Set(run.events.map(({ type }) => type))];
  const firsts = types.map((type) => run.events.find((event) => event.type === type));
  const property = fc.property(damagedValues(firsts), (damaged) => {
    const sent = run.events.map((event) => (firsts.includes(event) ? damaged[firsts.indexOf(event)] : event));
    const trace = traceOf(sent.filter((event) => v.is(eventSchema, event)));
    expect(() => [readAll(trace), trace.applications.map(readLibraries)]).not.toThrow();
  });
  fc.assert(property, fuzzing(200));
});
