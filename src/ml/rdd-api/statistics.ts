import { RDD } from '../../rdd/rdd.ts';
import type { Instances } from '../data/instances.ts';
import { DenseMatrix } from '../linalg/matrix.ts';
import { checkSize, type LabeledPoint, type Vector } from '../linalg/vector.ts';
import { asCall } from '../pipeline/stages.ts';
import { withInstances } from '../pipeline/training-data.ts';
import { goodnessOfFit, independence, testFeatures, type ChiSqTestResult } from '../stat/chi-squared.ts';
import { summarise, type ColumnSummary } from '../stat/column-summary.ts';
import { correlation } from '../stat/correlation.ts';
import { testDistribution, type KolmogorovSmirnovTestResult } from '../stat/kolmogorov-smirnov.ts';
import { moments } from '../stat/moments.ts';
import { distributionOf } from '../stat/quantiles.ts';

export type Rows = RDD<Vector | readonly number[]>;

/** Runs `work` on an RDD of vectors, or of labelled points, as one call by the user. */
export function overRows<Result>(
  rows: RDD<unknown>,
  operation: string,
  work: (data: Instances) => Promise<Result>,
  { label, allowsNaN }: { label?: string; allowsNaN?: boolean } = {},
): Promise<Result> {
  return asCall(rows, operation, (call) =>
    withInstances(call, rows, { kind: operation, features: '', label, allowsNaN }, work),
  );
}

/** The correlations between columns, or that between two RDDs of numbers. `method` is pearson or spearman. */
function corr(rows: Rows, method?: string): Promise<DenseMatrix>;
function corr(x: RDD<number>, y: RDD<number>, method?: string): Promise<number>;
async function corr(
  x: RDD<unknown>,
  second?: RDD<number> | string | null,
  method = 'pearson',
): Promise<DenseMatrix | number> {
  const options = { allowsNaN: true };
  if (!(second instanceof RDD)) return overRows(x, 'corr', (data) => correlation(data, second ?? method), options);
  return (await overRows(x.zip(second), 'corr', (data) => correlation(data, method), options)).apply(0, 1);
}

/** Tests counts against expected shares, a table for independence, or each feature against the label. */
function chiSqTest(observed: Vector, expected?: Vector): ChiSqTestResult;
function chiSqTest(table: DenseMatrix): ChiSqTestResult;
function chiSqTest(points: RDD<LabeledPoint>): Promise<ChiSqTestResult[]>;
function chiSqTest(given: Vector | DenseMatrix | RDD<LabeledPoint>, expected?: Vector | null): unknown {
  if (given instanceof RDD) return overRows(given, 'chiSqTest', testFeatures, { label: 'label' });
  if (given instanceof DenseMatrix) return independence(given.toRows());
  return goodnessOfFit(given.toArray(), expected ? checkSize(expected, given.size, 'expected').toArray() : undefined);
}

export const Statistics = {
  colStats: (rows: Rows): Promise<ColumnSummary> =>
    overRows(rows, 'colStats', async (data) => summarise(await data.run(moments, null)), { allowsNaN: true }),
  corr,
  chiSqTest,
  /** Tests numbers against a distribution: `norm`, with its mean and standard deviation. */
  kolmogorovSmirnovTest: (
    data: RDD<number>,
    distName = 'norm',
    ...params: number[]
  ): Promise<KolmogorovSmirnovTestResult> =>
    asCall(data, 'kolmogorovSmirnovTest', async (call) =>
      testDistribution(distributionOf(await call.step(data).countByValue()), distName, params),
    ),
};
