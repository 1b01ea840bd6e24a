import { DenseVector } from '../linalg/vector.ts';
import { deviationOf, varianceOf, type Moments } from './moments.ts';

const features = (columns: Float64Array): DenseVector => new DenseVector(Array.from(columns.subarray(0, -1)));

/** Statistics of each column of some vectors. */
export interface ColumnSummary {
  count: number;
  weightSum: number;
  mean: DenseVector;
  sum: DenseVector;
  variance: DenseVector;
  std: DenseVector;
  min: DenseVector;
  max: DenseVector;
  numNonzeros: DenseVector;
  normL1: DenseVector;
  normL2: DenseVector;
}

export function summarise(moments: Moments): ColumnSummary {
  const { count, weight, mean, spread } = moments;
  return {
    count,
    weightSum: weight,
    mean: features(mean),
    sum: features(mean.map((value) => value * weight)),
    variance: features(varianceOf(moments)),
    std: features(deviationOf(moments)),
    min: features(moments.min),
    max: features(moments.max),
    numNonzeros: features(moments.nonzeros),
    normL1: features(moments.absolute),
    normL2: features(spread.map((squares, j) => Math.sqrt(squares + weight * mean[j] ** 2))),
  };
}
