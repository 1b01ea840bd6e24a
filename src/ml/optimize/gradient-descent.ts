import { message } from '../../engine/events/message.ts';
import type { Instances } from '../data/instances.ts';
import { dot, norm, squaredDistance, sum } from '../linalg/arrays.ts';
import { lossAndGradient, type Coefficients, type Loss } from './losses.ts';

export interface GradientDescent {
  iterations: number;
  /** The first step. Step n is this over √n. */
  step: number;
  miniBatchFraction: number;
  regParam: number;
  regType: 'l1' | 'l2' | null;
  intercept: boolean;
  convergenceTol: number;
  initialWeights?: readonly number[] | null;
}

const PENALTIES = {
  l1: {
    value: (x: Float64Array): number => sum(x.map(Math.abs)),
    update: (x: number, move: number, pull: number) => Math.sign(x - move) * Math.max(0, Math.abs(x - move) - pull),
  },
  l2: {
    value: (x: Float64Array): number => dot(x, x) / 2,
    update: (x: number, move: number, pull: number) => x * (1 - pull) - move,
  },
};

/** Mini-batch gradient descent on unscaled features. As in MLlib, an intercept starts at 1 and is penalised too. */
export async function descend(data: Instances, loss: Loss, options: GradientDescent): Promise<Coefficients> {
  const { iterations, miniBatchFraction: fraction, regType, intercept, convergenceTol } = options;
  const [penalty, regParam] = [PENALTIES[regType ?? 'l2'], regType ? options.regParam : 0];
  const endRound = data.call.iterate(message('iterations.gradientDescent'), message('iterations.loss'));
  let x = new Float64Array(data.size + 1);
  x.set(options.initialWeights ?? []);
  x[data.size] = Number(intercept);
  for (let round = 1; round <= iterations; round++) {
    const sample = fraction < 1 ? { fraction, seed: 42 + round } : undefined;
    const { value, weight, gradient } = await data.run(lossAndGradient, { loss, coefficients: x, sample });
    endRound(value / weight + regParam * penalty.value(x));
    if (weight === 0) continue;
    if (!intercept) gradient[data.size] = 0;
    const [previous, step] = [x, options.step / Math.sqrt(round)];
    x = x.map((entry, j) => penalty.update(entry, (step * gradient[j]) / weight, step * regParam));
    if (round > 1 && Math.sqrt(squaredDistance(previous, x)) < convergenceTol * Math.max(norm(x), 1)) break;
  }
  return x;
}
