// The accelerated failure time model: the logarithm of a lifetime is linear in the features, plus scaled noise.
import { message } from '../../engine/events/message.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { addRow, dotRow, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { pass } from '../data/tasks.ts';
import { minimise, type Objective } from '../optimize/lbfgs.ts';
import { addLosses, type Coefficients } from '../optimize/losses.ts';
import { deviationOf, moments } from '../stat/moments.ts';
import { Standardised, toLinearFit, type LinearFit } from './standardised.ts';

export type SurvivalFit = LinearFit & { scale: number };

/** The gradient is by the coefficients, the intercept and then the logarithm of the scale. */
const survivalGradient = pass(
  'survivalGradient',
  (block: Block, { coefficients, scale }: { coefficients: Coefficients; scale: number }) => {
    const [{ size, rows, labels, extras }, gradient] = [block, new Float64Array(block.size + 2)];
    let value = 0;
    for (let row = 0; row < rows; row++) {
      const isSeen = extras[row];
      if (!(labels[row] > 0) || (isSeen !== 0 && isSeen !== 1))
        throw new SparkError(
          `A lifetime must be above 0, and its censor 0 or 1, but a row has ${labels[row]} and ${isSeen}.`,
        );
      const noise = (Math.log(labels[row]) - dotRow(block, row, coefficients) - coefficients[size]) / scale;
      const slope = (isSeen - Math.exp(noise)) / scale;
      value += isSeen * Math.log(scale) - isSeen * noise + Math.exp(noise);
      addRow(block, row, slope, gradient);
      gradient[size] += slope;
      gradient[size + 1] += isSeen + slope * scale * noise;
    }
    return { value, weight: rows, gradient };
  },
  addLosses,
);

export async function trainSurvival(
  data: Instances,
  options: { maxIter: number; tol: number; fitIntercept: boolean },
): Promise<SurvivalFit> {
  const summary = await data.run(moments, null);
  const space = new Standardised(summary.mean, deviationOf(summary), {
    ...options,
    regParam: 0,
    standardization: true,
  });
  const modelAt = (x: Float64Array) => ({ coefficients: space.toCoefficients(x), scale: Math.exp(x[space.stride]) });
  const objective: Objective = async (x) => {
    const { value, weight, gradient } = await data.run(survivalGradient, modelAt(x));
    const slopes = Float64Array.from([...space.slopesOf(gradient), gradient[data.size + 1]]);
    return { value: value / weight, gradient: slopes.map((slope) => slope / weight) };
  };
  const endRound = data.call.iterate(message('iterations.survival'), message('iterations.loss'));
  const { x, history } = await minimise(objective, new Float64Array(space.stride + 1), { ...options, endRound });
  const { coefficients, scale } = modelAt(x);
  return { ...toLinearFit(coefficients, data.size, history), scale };
}
