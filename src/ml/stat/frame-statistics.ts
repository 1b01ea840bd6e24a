// Statistics of a DataFrame's column of vectors, each given as a small DataFrame.
import { arrayOf, DOUBLE, field, INT } from '../../sql/types/data-type.ts';
import { DenseVector } from '../linalg/vector.ts';
import { frameOf, type DataFrame } from '../pipeline/frames.ts';
import { asCall } from '../pipeline/stages.ts';
import { chunksIn, withInstances } from '../pipeline/training-data.ts';
import { MATRIX, VECTOR } from '../pipeline/vector-types.ts';
import { testFeatures } from './chi-squared.ts';
import { correlation } from './correlation.ts';
import { testDistribution } from './kolmogorov-smirnov.ts';
import { distributionsOf } from './quantiles.ts';

export const Correlation = {
  /** One row, with the matrix of correlations between the vectors' entries. `method` is pearson or spearman. */
  async corr(dataset: DataFrame, column: string, method = 'pearson'): Promise<DataFrame> {
    const columns = { kind: 'Correlation', features: column, allowsNaN: true };
    const matrix = await asCall(dataset, 'corr', (call) =>
      withInstances(call, dataset, columns, (data) => correlation(data, method)),
    );
    return frameOf([[matrix]], [field(`${method}(${column})`, MATRIX, false)]);
  },
};

export const ChiSquareTest = {
  /** Tests each feature for independence of the label. One row has all the results, or with `flatten` each has its own. */
  async test(dataset: DataFrame, featuresCol: string, labelCol: string, flatten = false): Promise<DataFrame> {
    const columns = { kind: 'ChiSquareTest', features: featuresCol, label: labelCol };
    const tests = await asCall(dataset, 'test', (call) => withInstances(call, dataset, columns, testFeatures));
    const rows = tests.map((test, feature) => [feature, test.pValue, test.degreesOfFreedom, test.statistic]);
    if (flatten) {
      return frameOf(rows, [
        field('featureIndex', INT),
        field('pValue', DOUBLE),
        field('degreesOfFreedom', INT),
        field('statistic', DOUBLE),
      ]);
    }
    const [pValues, freedoms, statistics] = [1, 2, 3].map((at) => rows.map((row) => row[at]));
    return frameOf(
      [[new DenseVector(pValues), freedoms, new DenseVector(statistics)]],
      [field('pValues', VECTOR), field('degreesOfFreedom', arrayOf(INT, false)), field('statistics', VECTOR)],
    );
  },
};

export const KolmogorovSmirnovTest = {
  /** Tests a column against a distribution: `norm`, with its mean and standard deviation. It gives one row. */
  async test(dataset: DataFrame, sampleCol: string, distName: string, ...params: number[]): Promise<DataFrame> {
    const stage = { kind: 'KolmogorovSmirnovTest' };
    const [distribution] = await asCall(dataset, 'test', (call) =>
      distributionsOf(call, chunksIn(call, dataset, stage, [sampleCol], 'number'), 1),
    );
    const { pValue, statistic } = testDistribution(distribution, distName, params);
    return frameOf([[pValue, statistic]], [field('pValue', DOUBLE, false), field('statistic', DOUBLE, false)]);
  },
};
