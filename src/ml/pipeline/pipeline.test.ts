import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runProgram } from '../../host/node/run-program.ts';

const SETUP = `import * as ml from 'shuffleboard/ml';
const rows = Array.from({ length: 48 }, (_, n) => [['bus', 'tram', 'ferry'][n % 3], n % 8, n % 3 === 1 ? 1 : 0]);
const trips = spark.createDataFrame(rows, ['mode', 'km', 'label']);
const assemble = (...inputCols) => new ml.VectorAssembler({ inputCols, outputCol: 'features' });
`;

test('a search picks the best parameters of a pipeline, whose model can be saved', async () => {
  const path = JSON.stringify(join(mkdtempSync(join(tmpdir(), 'model-')), 'pipeline'));
  const { output, error, events } = await runProgram(`${SETUP}
    const tree = new ml.DecisionTreeClassifier();
    const stages = [new ml.StringIndexer({ inputCol: 'mode', outputCol: 'index' }), assemble('km', 'index'), tree];
    const evaluator = new ml.MulticlassClassificationEvaluator({ metricName: 'accuracy' });
    const estimatorParamMaps = new ml.ParamGridBuilder().addGrid(tree.maxDepth, [0, 1]).build();
    const search = new ml.CrossValidator({ estimator: new ml.Pipeline({ stages }), estimatorParamMaps, evaluator });
    const { bestModel, avgMetrics } = await search.fit(trips);
    await bestModel.save(${path});
    const loaded = await ml.PipelineModel.load(${path});
    console.log(avgMetrics[0] < 0.8, avgMetrics[1], await evaluator.evaluate(loaded.transform(trips)));
    console.log(loaded.stages[2].toDebugString.split('\\n')[1]);`);
  expect(error).toBeNull();
  expect(output).toBe('true 1 1\n  If (feature 1 in {0.0,1.0})\n');
  const actions = events.flatMap((event) => (event.type === 'jobStarted' ? event.action : []));
  expect(actions).toEqual(expect.arrayContaining(['StringIndexer.fit', 'DecisionTreeClassifier.fit']));
}, 60_000);

test('a param map is read by its parameters', async () => {
  const { output } = await runProgram(`import * as ml from 'shuffleboard/ml';
    const lr = new ml.LinearRegression({ maxIter: 3 });
    const [point] = new ml.ParamGridBuilder().addGrid(lr.regParam, [0.5]).build();
    console.log(point.get(lr.regParam), lr.copy().extractParamMap().get(lr.maxIter));`);
  expect(output).toBe('0.5 3\n');
});

test('Summarizer aggregates vectors by group', async () => {
  const { output, error } = await runProgram(`${SETUP}
    const { summary } = ml.Summarizer.metrics('count', 'max');
    const grouped = assemble('km', 'label').transform(trips).groupBy('label');
    await grouped.agg(ml.Summarizer.mean('features'), summary('features').alias('more')).orderBy('label').show(2, false);`);
  expect(error).toBeNull();
  expect(output.split('\n').filter((line) => line.startsWith('|'))).toEqual([
    '|label|mean(features)|more           |',
    '|0    |[3.5,0.0]     |{32, [7.0,0.0]}|',
    '|1    |[3.5,1.0]     |{16, [7.0,1.0]}|',
  ]);
});

test.each([
  [`assemble('mode').transform(trips)`, `needs column 'mode' to be numeric, or a vector`],
  [`new ml.LinearSVC({ featuresCol: 'km' }).fit(trips)`, `needs column 'km' to be a vector`],
  [`new ml.KMeans().fit(trips)`, `needs column 'features', which does not exist. Available: mode, km, label`],
  [`new ml.KMeans().fit(assemble('km').transform(trips.filter('km > 9')))`, `empty dataset: column 'features'`],
  [`assemble('x').transform(trips.selectExpr('IF(km = 3, NULL, km) AS x')).collect()`, `column 'x'. It holds NULL`],
  [
    `new ml.KMeans().fit(assemble('x').setHandleInvalid('keep').transform(trips.selectExpr("CAST('NaN' AS DOUBLE) AS x")))`,
    `entry 0 of a vector in column 'features' is NaN`,
  ],
])('%s is refused, naming the column', async (code, message) => {
  const { error } = await runProgram(`${SETUP}await ${code};`);
  expect(error?.message).toContain(message);
});

test("a Python program's own stage takes part in a search, and its pipelines can be saved", async () => {
  const { output, error } = await runProgram(readFileSync('e2e/fixtures/ml-own-stages.py', 'utf8'), {
    language: 'python',
  });
  expect(error).toBeNull();
  expect(output.trim().split('\n')).toEqual([
    '[0.5, 1.0] Scale 2.0 2',
    "3 (1,[0],[1.0]) ['scaled']",
    '(1.0, 0.0)',
    "{'numeric': [{'idx': 0, 'name': 'scaled'}]}",
  ]);
}, 120_000);

test('models that were saved in version 1 of the format predict as they did', async () => {
  const path = 'e2e/formats/models-v1/save-models.py';
  const { output, error } = await runProgram(readFileSync(path, 'utf8'), { language: 'python', path, args: ['load'] });
  expect(error).toBeNull();
  expect(output).toBe(readFileSync('e2e/formats/models-v1/predictions.txt', 'utf8'));
}, 120_000);
