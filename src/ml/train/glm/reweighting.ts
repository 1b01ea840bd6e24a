// Iteratively reweighted least squares: each round fits a line to labels and weights that the last line implies.
import { message } from '../../../engine/events/message.ts';
import { shippable } from '../../../engine/serialization/index.ts';
import { SparkError } from '../../../engine/spark-error.ts';
import { dotRow, type Block } from '../../data/block.ts';
import type { Instances } from '../../data/instances.ts';
import { trainLeastSquares, type LeastSquaresFit } from '../least-squares.ts';
import type { LinearFit } from '../standardised.ts';
import { resolve, type Assumptions, type Family, type Link } from './families.ts';

/** The weighted sum of each row's features, with the intercept and the row's offset. */
export function linearPredictions(block: Block, { weights, intercepts }: LinearFit): Float64Array {
  const coefficients = Float64Array.from(weights[0]);
  const [sums, { rows, extras }] = [new Float64Array(block.rows), block];
  for (let row = 0; row < rows; row++)
    sums[row] = dotRow(block, row, coefficients) + intercepts[0] + (extras.length > 0 ? extras[row] : 0);
  return sums;
}

/** The labels and weights of the straight problem that is nearest to the model's at these sums. */
export function linearised(block: Block, sums: Float64Array, model: Family & Link): Block {
  const { rows, extras } = block;
  const [labels, weights] = [new Float64Array(rows), new Float64Array(rows)];
  for (let row = 0; row < rows; row++) {
    const mean = model.project(model.unlink(sums[row]));
    const slope = model.slope(mean);
    labels[row] = sums[row] - (extras.length > 0 ? extras[row] : 0) + (block.labels[row] - mean) * slope;
    weights[row] = block.weights[row] / (slope * slope * model.variance(mean));
  }
  return { ...block, labels, weights };
}

const reweigh = shippable('ml.reweigh', (assumed: Assumptions, fit: LinearFit | null) => (block: Block): Block => {
  const model = resolve(assumed);
  if (fit) return linearised(block, linearPredictions(block, fit), model);
  const bad = block.labels.find((label) => !model.labels.test(label));
  if (bad !== undefined)
    throw new SparkError(
      `The labels of the ${assumed.family} family must be ${model.labels.wanted}, but one is ${bad}.`,
    );
  const labels = block.labels.map(
    (y, row) => model.link(model.start(y, block.weights[row])) - (block.extras[row] ?? 0),
  );
  return { ...block, labels };
});

export interface GlmOptions extends Assumptions {
  fitIntercept: boolean;
  regParam: number;
  maxIter: number;
  tol: number;
}

export async function trainGlm(
  data: Instances,
  options: GlmOptions,
): Promise<LeastSquaresFit & { iterations: number }> {
  const { family, link, variancePower, linkPower, fitIntercept, regParam } = options;
  const assumed = { family, link, variancePower, linkPower };
  // As in Spark, only the first fit penalises standardised weights.
  const solve = (last: LinearFit | null): Promise<LeastSquaresFit> => {
    const rules = { fitIntercept, regParam, maxIter: 100, tol: 1e-6, standardization: !last, keepsLabelScale: !!last };
    return trainLeastSquares(data.revised(reweigh(assumed, last)), { ...rules, solver: 'normal' });
  };
  const model = resolve(assumed);
  let fit = await solve(null);
  if (model.variance(2) === 1 && model.link(2) === 2) return { ...fit, iterations: 1 };
  const endRound = data.call.iterate(message('iterations.generalizedLinear'), message('iterations.largestChange'));
  let iterations = 0;
  for (let change = Infinity; iterations < options.maxIter && !(change < options.tol); iterations++) {
    const before = [...fit.weights[0], ...fit.intercepts];
    fit = await solve(fit);
    change = Math.max(...[...fit.weights[0], ...fit.intercepts].map((value, at) => Math.abs(value - before[at])));
    endRound(change);
  }
  return { ...fit, iterations };
}
