// The accelerated failure time model: the logarithm of a lifetime is linear in the features, plus scaled noise.
import { message } from '../../engine/events/message.ts';
import { SparkError } from '../../engine/spark-error.ts';
import type { Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { STACK_ROWS, stacksOf } from '../data/stack.ts';
import { pass } from '../data/tasks.ts';
import { Grid } from '../linalg/grid.ts';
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
    const [model, slopes] = [coefficients, gradient].map((numbers) => new Grid(numbers, 1, size + 1));
    const [margins, logScale] = [new Float64Array(STACK_ROWS), Math.log(scale)];
    let value = 0;
    for (const stack of stacksOf(block)) {
      stack.apply(model, margins);
      for (let at = 0, row = stack.first; at < stack.rows; at++, row++) {
        const isSeen = extras[row];
        if (!(labels[row] > 0) || (isSeen !== 0 && isSeen !== 1))
          throw new SparkError(
            `A lifetime must be above 0, and its censor 0 or 1, but a row has ${labels[row]} and ${isSeen}.`,
          );
        const noise = (Math.log(labels[row]) - margins[at]) / scale;
        const hazard = Math.exp(noise);
        value += isSeen * logScale - isSeen * noise + hazard;
        margins[at] = (isSeen - hazard) / scale;
        gradient[size + 1] += isSeen + (isSeen - hazard) * noise;
      }
      stack.addGradient(margins, slopes);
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
