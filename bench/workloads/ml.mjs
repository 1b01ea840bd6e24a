// The data and the fits of ml.py and ml.ts, which are handed this as JSON. A fit is timed with a query of its
// `result`, which gives its quality. Engines draw different random numbers, so qualities may differ a little.
export const tolerance = 0.06;

const each = (count, text) => Array.from({ length: count }, (_, n) => text(n));
/** A number in [0, 1) that is the same on every engine. */
const noise = (stream, key = 'id') => `(pmod(hash(${key}, ${stream}), 100000) / 100000)`;
const assembler = ['VectorAssembler', { inputCols: each(20, (n) => `x${n}`), outputCol: 'features' }];

const points = `select *, int(amount > 0.8) as label, int(2 * x0 + 2 * x1) as kind, concat('name ', id % 500) as name
  from (select *, x0 + x1 - 2 * x2 + x3 * x4 + ${noise(99)} as amount
  from (select id, ${each(20, (n) => `${noise(n)} as x${n}`)} from range(0, SIZE, 1, 2)))`;
const clusters = `select ${each(20, (n) => `${noise(n)} + ${noise(n + 50, 'id % 25')} / 2 as x${n}`)}
  from range(0, SIZE, 1, 2)`;
const words = each(20, (n) => `concat('w', int(pow(${noise(n)}, 3 - id % 2) * 2000))`);
const texts = `select *, concat_ws(' ', words) as text
  from (select id % 2 as label, array(${words}) as words from range(0, SIZE div 10, 1, 2))`;
const taste = each(5, (n) => `${noise(n, 'user')} * ${noise(n + 9, 'item')}`).join(' + ');
const ratings = `select user, item, 2 * (${taste}) + ${noise(3)} as amount
  from (select id, pmod(hash(id, 1), SIZE div 50) as user, pmod(hash(id, 2), 20 + SIZE div 300) as item
  from range(0, SIZE, 1, 2))`;

const from = (inputCol) => ({ inputCol, outputCol: 'output' });
const total = (expression) => `select ${expression} from result`;
const COUNT = total('count(output)');
const ACCURACY = total('avg(int(prediction = label))');
const ERROR = total('sqrt(avg(pow(prediction - amount, 2)))');
const SPREAD = `select sum(n * spread) / sum(n) from
  (select count(*) as n, ${each(20, (n) => `var_pop(x${n})`).join(' + ')} as spread from result group by prediction)`;

// oxfmt-ignore
export const tables = [
  { query: texts, stages: [['HashingTF', { inputCol: 'words', outputCol: 'features', numFeatures: 2048 }]], fits: [
    ['RegexTokenizer', from('text'), total('sum(size(output))')],
    ['StopWordsRemover', from('words'), total('sum(size(output))')],
    ['HashingTF', from('words'), COUNT],
    ['CountVectorizer', from('words'), COUNT],
    ['IDF', from('features'), COUNT],
    ['Word2Vec', { ...from('words'), vectorSize: 20, numPartitions: 2 }, COUNT],
    ['LDA', { k: 5, maxIter: 10, topicDistributionCol: 'output' }, COUNT],
    ['NaiveBayes', {}, ACCURACY],
  ] },
  { query: points, stages: [assembler], fits: [
    ['StringIndexer', from('name'), total('max(output)')],
    ['OneHotEncoder', from('kind'), COUNT],
    ['StandardScaler', { ...from('features'), withMean: true }, COUNT],
    ['PCA', { ...from('features'), k: 3 }, COUNT],
    ['LogisticRegression', { maxIter: 30, regParam: 0.001 }, ACCURACY],
    ['LogisticRegression-multinomial', { labelCol: 'kind', maxIter: 20, regParam: 0.001, elasticNetParam: 0.5 },
      total('avg(int(prediction = kind))')],
    ['LinearSVC', { maxIter: 30, regParam: 0.01 }, ACCURACY],
    ['LinearRegression', { labelCol: 'amount', regParam: 0.01 }, ERROR],
    ['DecisionTreeClassifier', { maxDepth: 6 }, ACCURACY],
    ['RandomForestClassifier', { numTrees: 10 }, ACCURACY],
    ['GBTRegressor', { labelCol: 'amount', maxIter: 5 }, ERROR],
  ] },
  { query: clusters, stages: [assembler], fits: [['KMeans', { k: 10, maxIter: 20, tol: 0 }, SPREAD]] },
  { query: ratings, stages: [], fits: [
    ['ALS', { ratingCol: 'amount', rank: 10, maxIter: 10, regParam: 0.05, numUserBlocks: 2, numItemBlocks: 2 }, ERROR],
  ] },
];
