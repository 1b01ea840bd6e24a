// The data and the fits of ml.py and ml.ts, which are handed this as JSON. A fit is timed with a query of its
// `result`, which gives its quality. Engines draw different random numbers, so qualities may differ a little.
export const tolerance = 0.06;
/** The rows of the fit that comes before a single timed one. */
export const warmUp = 10_000;

const each = (count, text) => Array.from({ length: count }, (_, n) => text(n));
/** A number in [0, 1) that is the same on every engine. */
const noise = (stream, key = 'id') => `(pmod(hash(${key}, ${stream}), 100000) / 100000)`;
const assembler = ['VectorAssembler', { inputCols: each(20, (n) => `x${n}`), outputCol: 'features' }];

const points = `select *, int(amount > 0.8) as label, int(2 * x0 + 2 * x1) as kind, concat('name ', id % 500) as name,
    if(x5 < 0.1, null, x6) as gappy, exp(amount) as lifetime, double(x7 < 0.8) as censor
  from (select *, x0 + x1 - 2 * x2 + x3 * x4 + ${noise(99)} as amount
  from (select id, ${each(20, (n) => `${noise(n)} as x${n}`)} from range(0, SIZE, 1, 2)))`;
const grades = `select *, int(x0 + x1 + x2 > 12) as label
  from (select id, ${each(20, (n) => `int(${noise(n)} * ${5 + 2 * n}) as x${n}`)} from range(0, SIZE, 1, 2))`;
const clusters = `select ${each(20, (n) => `${noise(n)} + ${noise(n + 50, 'id % 25')} / 2 as x${n}`)}
  from range(0, SIZE, 1, 2)`;
const words = each(8, (n) => `concat('w', int(pow(${noise(n)}, 3 - id % 2) * 2000))`);
const texts = `select *, concat_ws(' ', words) as text
  from (select id, id % 2 as label, array(${words}) as words from range(0, SIZE, 1, 2))`;
const goods = each(6, (n) => `int(pow(${noise(n)}, 3) * 200)`);
const baskets = `select id, array_distinct(array(${goods})) as items, array(${goods.map((good) => `array(${good})`)}) as sequence
  from range(0, SIZE, 1, 2)`;
const links = `select src, pmod(hash(id, 2), SIZE div 40) * 2 + src % 2 as dst, 1d + 9 * (src % 2) as weight
  from (select id, pmod(hash(id, 1), SIZE div 20) as src from range(0, SIZE, 1, 2))`;
const taste = each(5, (n) => `${noise(n, 'user')} * ${noise(n + 9, 'item')}`).join(' + ');
const ratings = `select user, item, 2 * (${taste}) + ${noise(3)} as amount
  from (select id, pmod(hash(id, 1), SIZE div 50) as user, pmod(hash(id, 2), 20 + SIZE div 300) as item
  from range(0, SIZE, 1, 2))`;

const from = (inputCol) => ({ inputCol, outputCol: 'output' });
const total = (expression) => `select ${expression} from result`;
/** Every row's vector is made, and `entries` has those of one row in 999. */
const overEntries = (term) => total(`count(output) * avg(aggregate(entries, 0d, (sum, x) -> sum + ${term}))`);
const SQUARES = overEntries('x * x');
const SUM = total('sum(output)');
const ACCURACY = total('avg(int(prediction = label))');
const ERROR = total('sqrt(avg(pow(prediction - amount, 2)))');
const SPREAD = `select sum(n * spread) / sum(n) from
  (select count(*) as n, ${each(20, (n) => `var_pop(x${n})`).join(' + ')} as spread from result group by prediction)`;

const AMOUNT = { labelCol: 'amount' };
const SELECTED = { outputCol: 'output' };
const stage = (name, params) => ({ stage: [name, params] });
const SEARCH = {
  estimator: stage('LinearRegression', AMOUNT),
  evaluator: stage('RegressionEvaluator', AMOUNT),
  estimatorParamMaps: { grid: ['regParam', [0.01, 0.1]] },
};

// A fit is a name, the parameters, the query and, for a class that has no `fit`, the method that takes its place.
// oxfmt-ignore
export const tables = [
  { query: points, stages: [assembler], fits: [
    ['StringIndexer', from('name'), SUM],
    ['OneHotEncoder', from('kind'), SQUARES],
    ['TargetEncoder', { ...from('kind'), ...AMOUNT, targetType: 'continuous' }, SUM],
    ['RFormula', { formula: 'amount ~ x0 + x1 + x2:x3 + name', featuresCol: 'output', labelCol: 'target' }, SQUARES],
    ['QuantileDiscretizer', { ...from('amount'), numBuckets: 10 }, SUM],
    ['Imputer', from('gappy'), SUM],
    ['StandardScaler', { ...from('features'), withMean: true }, SQUARES],
    ['RobustScaler', from('features'), SQUARES],
    ['MinMaxScaler', from('features'), SQUARES],
    ['MaxAbsScaler', from('features'), SQUARES],
    ['PCA', { ...from('features'), k: 3 }, SQUARES],
    ['UnivariateFeatureSelector', { ...SELECTED, featureType: 'continuous', labelType: 'categorical', selectionThreshold: 5 }, SQUARES],
    ['VarianceThresholdSelector', { ...SELECTED, varianceThreshold: 0.05 }, SQUARES],
    ['BucketedRandomProjectionLSH', { ...from('features'), bucketLength: 0.5, numHashTables: 3, seed: 1 }, total('sum(hash(output) % 10 + 10)')],
    ['LogisticRegression', { maxIter: 30, regParam: 0.001 }, ACCURACY],
    ['LogisticRegression-multinomial', { labelCol: 'kind', maxIter: 20, regParam: 0.001, elasticNetParam: 0.5 },
      total('avg(int(prediction = kind))')],
    ['LinearSVC', { maxIter: 30, regParam: 0.01 }, ACCURACY],
    ['LinearRegression', { ...AMOUNT, regParam: 0.01 }, ERROR],
    ['GeneralizedLinearRegression', { family: 'binomial', maxIter: 5 }, total('avg(abs(prediction - label))')],
    ['IsotonicRegression', AMOUNT, ERROR],
    ['AFTSurvivalRegression', { labelCol: 'lifetime', maxIter: 10 }, total('avg(prediction)')],
    ['DecisionTreeClassifier', { maxDepth: 6 }, ACCURACY],
    ['DecisionTreeRegressor', AMOUNT, ERROR],
    ['RandomForestClassifier', { numTrees: 10, featureSubsetStrategy: '0.5' }, ACCURACY],
    ['RandomForestRegressor', { ...AMOUNT, numTrees: 10, featureSubsetStrategy: '0.7' }, ERROR],
    ['GBTClassifier', { maxIter: 5 }, ACCURACY],
    ['GBTRegressor', { ...AMOUNT, maxIter: 5 }, ERROR],
    ['MultilayerPerceptronClassifier', { layers: [20, 8, 2], maxIter: 10, seed: 1 }, ACCURACY],
    ['FMClassifier', { factorSize: 4, maxIter: 5, stepSize: 0.1, seed: 1 }, ACCURACY],
    ['FMRegressor', { ...AMOUNT, factorSize: 4, maxIter: 5, stepSize: 0.1, seed: 1 }, ERROR],
    ['TrainValidationSplit', SEARCH, ERROR],
    ['CrossValidator', { ...SEARCH, numFolds: 2 }, ERROR],
    ['OneVsRest', { labelCol: 'kind', classifier: stage('LogisticRegression', { maxIter: 10 }) },
      total('avg(int(prediction = kind))') + ' where id % 99 = 0'],
  ] },
  { query: grades, stages: [assembler], fits: [
    ['VectorIndexer', from('features'), SQUARES],
    ['ChiSqSelector', { ...SELECTED, numTopFeatures: 3 }, SQUARES],
  ] },
  { query: clusters, stages: [assembler], fits: [
    ['KMeans', { k: 10, maxIter: 20, tol: 0 }, SPREAD],
    ['BisectingKMeans', { k: 4, maxIter: 5, seed: 1 }, SPREAD],
    ['GaussianMixture', { k: 3, maxIter: 3, tol: 0, seed: 1 }, SPREAD],
  ] },
  { query: texts, stages: [['HashingTF', { inputCol: 'words', outputCol: 'features', numFeatures: 2048 }]], fits: [
    ['RegexTokenizer', from('text'), total('sum(size(output))')],
    ['StopWordsRemover', from('words'), total('sum(size(output))')],
    ['HashingTF', { ...from('words'), numFeatures: 2048 }, SQUARES],
    ['CountVectorizer', from('words'), SQUARES],
    ['IDF', from('features'), SQUARES],
    ['MinHashLSH', { ...from('features'), numHashTables: 3, seed: 1 }, total('sum(hash(output) % 10 + 10)')],
    ['NaiveBayes', {}, ACCURACY],
    ['LDA', { k: 5, maxIter: 5, topicDistributionCol: 'output' }, overEntries('x') + ' where id % 27 = 0'],
    ['Word2Vec', { ...from('words'), vectorSize: 20, numPartitions: 2 }, overEntries('1')],
  ] },
  { query: ratings, stages: [], fits: [
    ['ALS', { ratingCol: 'amount', rank: 10, maxIter: 10, regParam: 0.05, numUserBlocks: 2, numItemBlocks: 2 }, ERROR],
  ] },
  { query: baskets, stages: [], fits: [
    ['FPGrowth', { minSupport: 0.01, minConfidence: 0.6 }, total('sum(size(prediction))')],
    ['PrefixSpan', { minSupport: 0.02, maxPatternLength: 3 }, total('sum(freq)'), 'findFrequentSequentialPatterns'],
  ] },
  { query: links, stages: [], fits: [
    ['PowerIterationClustering', { k: 2, maxIter: 10, weightCol: 'weight', initMode: 'degree' }, total('sum(id)'), 'assignClusters'],
  ] },
];
