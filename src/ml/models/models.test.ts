import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runProgram } from '../../host/node/run-program.ts';
import { parseFormula } from '../feature/formula.ts';

test('each model predicts the same after it is saved and loaded', async () => {
  const { output, error } = await runProgram(`import * as ml from 'shuffleboard/ml';
    const rows = Array.from({ length: 12 }, (_, n) => [1 + (n % 2), n % 2, 'abc'[n % 3], n + 0.5, [n % 2, 2 + (n % 3)]]);
    const raw = spark.createDataFrame(rows, ['time', 'label', 'kind', 'x', 'items']).coalesce(1);
    const data = (await new ml.RFormula({ formula: 'label ~ kind + x' }).fit(raw)).transform(raw).cache();
    const [few, io] = [{ maxIter: 2 }, { inputCol: 'features', outputCol: 'out' }];
    for (const stage of [
      new ml.RFormula({ formula: 'kind ~ x:time', featuresCol: 'f', labelCol: 'l' }),
      new ml.RobustScaler(io),
      new ml.MinHashLSH(io),
      new ml.BucketedRandomProjectionLSH({ ...io, bucketLength: 2 }),
      new ml.TargetEncoder({ inputCol: 'time', outputCol: 'out' }),
      new ml.VarianceThresholdSelector({ varianceThreshold: 1, outputCol: 'out' }),
      new ml.GaussianMixture(few),
      new ml.BisectingKMeans(few),
      new ml.MultilayerPerceptronClassifier({ ...few, layers: [3, 2] }),
      new ml.OneVsRest({ classifier: new ml.LogisticRegression(few) }),
      new ml.FMClassifier(few),
      new ml.FMRegressor(few),
      new ml.GeneralizedLinearRegression({ ...few, family: 'poisson' }),
      new ml.IsotonicRegression({ featureIndex: 2 }),
      new ml.AFTSurvivalRegression({ ...few, labelCol: 'time', censorCol: 'label' }),
      new ml.FPGrowth({ minSupport: 0.1, minConfidence: 0.3 }),
    ]) {
      const [model, path] = [await stage.fit(data), ${JSON.stringify(mkdtempSync(`${tmpdir()}/models-`))} + '/' + stage.uid];
      await model.save(path);
      const predict = async (each) => each + JSON.stringify(await each.transform(data).collect());
      console.log((await predict(model)) === (await predict(await ml.Stage.load(path))));
    }`);
  expect(error).toBeNull();
  expect(output).toBe('true\n'.repeat(16));
}, 120_000);

test('stages that read their rows once merge what they find in each piece', async () => {
  const { output, error } = await runProgram(`import * as ml from 'shuffleboard/ml';
    const raw = spark.range(0, 30000, 1, 2).selectExpr('id % 2 as label', 'id % 3 as a', 'id div 7000 as b', 'id div 5000 as c');
    const data = new ml.VectorAssembler({ inputCols: ['a', 'b', 'c'], outputCol: 'features' }).transform(raw);
    const io = { inputCol: 'features', outputCol: 'out' };
    const idf = await new ml.IDF(io).fit(data);
    const { categoryMaps } = await new ml.VectorIndexer({ ...io, maxCategories: 5 }).fit(data);
    const { theta } = await new ml.NaiveBayes({ modelType: 'gaussian' }).fit(data);
    console.log(idf.numDocs, ...idf.docFreq, ...[...categoryMaps].map(([j, own]) => j + ':' + own.size), theta.apply(1, 2));`);
  expect(error).toBeNull();
  expect(output).toBe('30000 20000 23000 25000 0:3 1:5 2.5\n');
}, 120_000);

test('FPGrowth finds the itemsets that counting every subset does', async () => {
  const samples = fc.sample(fc.array(fc.subarray([0, 1, 2, 3, 4]), { minLength: 1 }), { seed: 3, numRuns: 8 });
  const { output, error } = await runProgram(`import { FPGrowth } from 'shuffleboard/ml';
    for (const baskets of ${JSON.stringify(samples)}) {
      const data = spark.createDataFrame(baskets.map((items) => [items]), 'items array<int>');
      const found = await (await new FPGrowth({ minSupport: 0.25, numPartitions: 3 }).fit(data)).freqItemsets.collect();
      console.log(found.map(({ items, freq }) => items.sort().join('') + ':' + freq).sort().join());
    }`);
  const subsets = [0, 1, 2, 3, 4].reduce((all, item) => [...all, [item], ...all.map((set) => [...set, item])], []);
  const counted = samples.map((baskets) =>
    subsets
      .map((set) => [set.join(''), baskets.filter((items) => set.every((item) => items.includes(item))).length])
      .filter(([, freq]) => freq >= baskets.length / 4)
      .map((entry) => entry.join(':'))
      .sort(),
  );
  expect(error).toBeNull();
  expect(output).toBe(counted.map((line) => `${line}\n`).join(''));
}, 60_000);

test.each([
  ['y ~ . - b', 'a c', true],
  ['y ~ a * b - 1', 'a b a:b', false],
  ['y ~ (a + b + c)^2 - b:a + 0', 'a b c a:c b:c', false],
  ['y ~ a:. + a:a', 'a a:b a:c', true],
])('the formula %s has the terms %s', (text, terms, hasIntercept) => {
  const formula = parseFormula(text, ['a', 'b', 'c', 'y']);
  expect([formula.terms.map((term) => term.join(':')).join(' '), formula.hasIntercept]).toEqual([terms, hasIntercept]);
});

test.each(['y', 'y ~', 'y ~ a b', 'y ~ (a', 'y ~ log(a)'])('%s is no formula', (text) => {
  expect(() => parseFormula(text, [])).toThrow('Could not parse formula');
});
