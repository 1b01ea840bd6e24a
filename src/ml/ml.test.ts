import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { ScriptedFault } from '../engine/driver/faults.ts';
import { runProgram } from '../host/node/run-program.ts';

const SETUP = `import * as ml from 'shuffleboard/ml';
const points = sc.range(0, 90, 1, 3).map((n) => new ml.LabeledPoint(n % 7 < 3 ? 1 : 0, [n % 7, (n * n) % 11]));
const vectors = points.map((point) => point.features);
`;

const KILL: ScriptedFault[] = [{ when: { beforeJob: 3 }, fault: { kind: 'killExecutor', executor: 0 } }];

/** Checks the model and the caching, and gives the labels of the jobs. */
async function fitTwice(code: string, language: 'typescript' | 'python') {
  const calm = await runProgram(code, { language });
  const broken = await runProgram(code, { language, faults: KILL });
  expect([calm.error, broken.error, broken.output]).toEqual([null, null, calm.output]);
  expect(calm.output).toMatch(/\d\.\d{3}/);
  expect(broken.events.some(({ type }) => type === 'executorRemoved')).toBe(true);
  const jobs = calm.events.filter((event) => event.type === 'jobStarted');
  expect(jobs.length).toBeGreaterThan(3);
  const reads = calm.events.flatMap((event) => (event.type === 'taskEnded' ? event.partitions : []));
  expect(reads.filter(({ source }) => source === 'cache').length).toBeGreaterThan(jobs.length);
  return [...new Set(jobs.map((job) => `${job.action} ${job.site?.line}`))];
}

describe("a fit runs as tasks over cached blocks, and gives the same model after an executor's death", () => {
  test.each([
    ['LogisticRegression', '{ regParam: 0.1, maxIter: 5 }', 'points'],
    ['RandomForestRegressor', '{ numTrees: 3, maxDepth: 3 }', 'points'],
    ['GBTClassifier', '{ maxIter: 2, maxDepth: 1, subsamplingRate: 0.8 }', 'points'],
    ['KMeans', '{ k: 3, maxIter: 4 }', 'vectors'],
    ['LDA', '{ k: 2, maxIter: 4, subsamplingRate: 0.5 }', 'vectors'],
    ['ALS', '{ rank: 2, maxIter: 2 }', 'sc.range(0, 40).map((n) => [n % 7, n % 5, n % 3])'],
  ])('%s', { timeout: 60_000 }, async (name, params, data) => {
    const code = `${SETUP}console.log(JSON.stringify((await new ml.${name}(${params}).fit(${data})).state));`;
    expect(await fitTwice(code, 'typescript')).toEqual([`${name}.fit 4`]);
  });

  test('from Python', { timeout: 120_000 }, async () => {
    const code = `from pyspark.mllib.classification import LabeledPoint, LogisticRegressionWithLBFGS
points = sc.range(0, 90, 1, 3).map(lambda n: LabeledPoint(n % 7 < 3, [n % 7, n * n % 11]))
print(LogisticRegressionWithLBFGS.train(points, iterations=4, regParam=0.1))`;
    expect(await fitTwice(code, 'python')).toEqual(['LogisticRegression.fit 3']);
  });
});

test('a saved model predicts as before, and is not overwritten by accident', async () => {
  const path = JSON.stringify(join(mkdtempSync(join(tmpdir(), 'model-')), 'forest'));
  const { output, error } = await runProgram(`${SETUP}
    const model = await new ml.RandomForestClassifier({ numTrees: 3, predictionCol: 'guess' }).fit(points);
    await model.save(${path});
    await model.write().overwrite().save(${path});
    const loaded = await ml.RandomForestClassificationModel.load(${path});
    console.log(loaded.toDebugString === model.toDebugString, loaded.getPredictionCol());
    console.log(await points.filter((point) => loaded.predict(point.features) === point.label).count());
    await model.save(${path});`);
  expect(output).toBe('true guess\n90\n');
  expect(error?.message).toContain('already exists');
});

test('two-dimensional k-means reports its points once, and its centres and cost every round', async () => {
  const { events } = await runProgram(`${SETUP}await new ml.KMeans({ k: 3, initMode: 'random' }).fit(vectors);`);
  const rounds = events.filter((event) => event.type === 'roundEnded');
  const costs = rounds.map(({ value }) => value!);
  expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  expect(
    rounds
      .slice(0, 2)
      .map(({ sketch }) => sketch?.kind === 'clusters' && [sketch.centres.length, sketch.points?.length]),
  ).toEqual([
    [3, 90],
    [3, undefined],
  ]);
});

test.each([
  [`new ml.KMeans().fit(sc.parallelize([[1, 2], [3]], 2))`, 'must have one size, but there are sizes 2 and 1'],
  [`new ml.KMeans().fit(sc.parallelize([[1, NaN]]))`, 'entry 1 of a vector in the RDD is NaN'],
  [`new ml.LinearSVC().fit(points.filter(() => false))`, 'LinearSVC.fit was given an empty dataset'],
  [`new ml.LogisticRegression().fit(points.map((p) => new ml.LabeledPoint(0.5, p.features)))`, 'holds 0.5'],
  [`(await new ml.NaiveBayes().fit(points)).predict([1, 2, 3])`, 'has size 3, but 2 is needed'],
  [`new ml.KMeans().setK(0)`, 'parameter k given invalid value 0. It must be at least 1'],
])('%s is refused with its line', async (code, message) => {
  const { error } = await runProgram(`${SETUP}await ${code};`);
  expect(error).toMatchObject({ message: expect.stringContaining(message), site: { line: 4 } });
});
