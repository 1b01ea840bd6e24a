import { expect, test } from 'vitest';
import { runProgram } from '../../host/node/run-program.ts';
import { LATEST } from '../model/moment.ts';
import { traceOf } from '../trace.ts';
import { labelRun, sayLabel, titleOfRun } from './box-labels.ts';
import { crossingsOf, sayCrossing } from './crossings.ts';
import { foldToFit, leastFolded, type MapScope } from './folding.ts';
import { buildStageGraph, type StageGraph } from './stage-graph.ts';
import { focusAtRest, subjectOf } from './subject.ts';

async function graphOf(code: string) {
  const { events, error } = await runProgram(code);
  expect(error).toBeNull();
  return buildStageGraph(traceOf(events).applications[0], null);
}

function titles(graph: StageGraph, centre: number, { boxes = Infinity, scope = null as MapScope | null } = {}) {
  const stage = graph.stages.at(centre)!;
  const runs = foldToFit(leastFolded(graph, stage, scope), stage, (tried) => tried.length <= boxes);
  expect(runs.flat()).toEqual(graph.stages);
  return runs.map((run) => titleOfRun(graph, run));
}

test('a stage lists what it ran, and a reused shuffle leads back to the stage that wrote it', async () => {
  const graph = await graphOf(`const words = sc.parallelize(['a', 'b', 'a'], 1).map((w) => w).cache();
await words.count();
const counts = words.keyBy((w) => w).groupByKey(1);
await counts.count();
await counts.collect();
const unused = counts.keys();`);
  const runs = graph.stages.map((stage) => [stage]);
  expect(
    runs.map((run) =>
      sayLabel(labelRun(graph, run, 9, LATEST))
        .split(' · ')
        .slice(0, 2)
        .join(': '),
    ),
  ).toEqual([
    'Stage 0: parallelize, words (cached), count',
    'Stage 1: words (cache hit), keyBy',
    'Stage 2: counts, count',
    'Stage 4: counts, collect',
  ]);
  expect(crossingsOf(runs).map((crossing) => sayCrossing(graph, crossing, LATEST))).toEqual([
    'Shuffle of 3 records from Stage 1 to Stage 2',
    'Shuffle of 3 records from Stage 1 to Stage 4',
  ]);
  expect(graph.unrun.map(({ name }) => name)).toEqual(['unused']);
});

test('a loop is one round between two piles', async () => {
  const graph = await graphOf(`let pairs = sc.parallelize([[1, 1]], 1);
for (let round = 0; round < 50; round++) pairs = pairs.map(([k, v]) => [k + 1, v]).reduceByKey((a, b) => a + b);
await pairs.collect();`);
  expect(titles(graph, 9)).toEqual(['Rounds 1–9', 'Stage 9', 'Rounds 11–50']);
});

test('jobs fold from the far ends, and all that are out of scope do', async () => {
  const job = (n: number) => `await sc.range(0, ${n + 1}, 1, 1).keyBy((n) => n).groupByKey(1).count();`;
  const graph = await graphOf(Array.from({ length: 8 }, (_, n) => job(n)).join('\n'));
  expect(titles(graph, 7, { boxes: 4 })).toEqual(['Jobs 0–2', 'Stage 6', 'Stage 7', 'Jobs 4–7']);
  expect(titles(graph, 7)).toHaveLength(16);

  const scope = { rdds: graph.stages.slice(2, 4).flatMap(({ stage }) => stage.rdds) };
  expect(subjectOf(graph, null, focusAtRest(graph, scope)).stage).toBe(graph.stages[3]);
  expect(titles(graph, 3, { scope })).toEqual(['Job 0', 'Stage 2', 'Stage 3', 'Jobs 2–7']);
});

test('a fit is a pile under its own name, and its blocks are summarised', async () => {
  const graph = await graphOf(`import { ALS } from 'shuffleboard/ml';
const ratings = spark.createDataFrame([[0, 0, 4], [2, 1, 2], [4, 1, 5]], ['user', 'item', 'rating']);
await new ALS({ rank: 2, maxIter: 3 }).fit(ratings);
await sc.range(0, 1).count();`);
  expect(titles(graph, -1)).toEqual(['ALS.fit', expect.stringMatching(/^Stage/)]);
  const records = graph.stages.at(-2)!.stage.tasks.flatMap(({ visits }) => visits.flatMap((visit) => visit.records));
  expect(records).toEqual(expect.arrayContaining(['3 ratings of 3 users', '[factors of 3 users]']));
});

test('a stream’s earlier batches are a pile', async () => {
  const graph = await graphOf(`import { Milliseconds, StreamingContext } from 'shuffleboard/streaming';
const ssc = new StreamingContext(sc, Milliseconds(5));
const counts = ssc.queueStream([]).map((word) => [word, 1]).reduceByKey((a, b) => a + b);
let seen = 0;
await new Promise((done) => {
  counts.foreachRDD(async (rdd) => {
    await rdd.count();
    if (++seen === 8) done(void ssc.stop(false));
  });
  ssc.start();
});`);
  expect(titles(graph, -1)[0]).toBe('Batches 1–7');
});

test('a task that takes in far more than the others is marked', async () => {
  const graph = await graphOf(
    `await sc.range(0, 102, 1, 1).keyBy((n) => (n < 100 ? 1 : 2 * (n - 100))).partitionBy(3).count();`,
  );
  expect(graph.stages.map(({ skew }) => skew)).toEqual([null, { partition: 1, times: 100 }]);
});
