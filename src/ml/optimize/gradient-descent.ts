import { message } from '../../engine/events/message.ts';
import type { Instances } from '../data/instances.ts';
import { dot, norm, squaredDistance, sum } from '../linalg/arrays.ts';
import type { Descent, Minimum } from './lbfgs.ts';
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
  /** Whether a classifier checks that the labels are 0 and 1. */
  validateData: boolean;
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

/** The next point, in rounds from 1. */
export type Update = (x: Float64Array, gradient: Float64Array, round: number) => Float64Array;

/**
 * Takes steps until one hardly moves. The objective gives null for a round that drew no rows. With
 * `measuresLast`, the history ends with the objective after the last step.
 */
export async function takeSteps(
  objective: (x: Float64Array, round: number) => Promise<{ value: number; gradient: Float64Array } | null>,
  start: Float64Array,
  update: Update,
  { maxIter, tol, endRound, measuresLast }: Descent & { measuresLast?: boolean },
): Promise<Minimum> {
  const history: number[] = [];
  let x = start;
  for (let round = 1; round <= maxIter + Number(measuresLast ?? 0); round++) {
    const [previous, found] = [x, await objective(x, round)];
    if (!found) continue;
    history.push(found.value);
    endRound?.(found.value);
    if (round > maxIter) break;
    x = update(x, found.gradient, round);
    if (round > 1 && Math.sqrt(squaredDistance(previous, x)) < tol * Math.max(norm(x), 1)) break;
  }
  return { x, history };
}

/** Mini-batch gradient descent on unscaled features. As in MLlib, an intercept starts at 1 and is penalised too. */
export async function descend(data: Instances, loss: Loss, options: GradientDescent): Promise<Coefficients> {
  const { iterations: maxIter, miniBatchFraction: fraction, regType, intercept, convergenceTol: tol } = options;
  const [penalty, regParam] = [PENALTIES[regType ?? 'l2'], regType ? options.regParam : 0];
  const endRound = data.call.iterate(message('iterations.gradientDescent'), message('iterations.loss'));
  const start = new Float64Array(data.size + 1);
  start.set(options.initialWeights ?? []);
  start[data.size] = Number(intercept);
  const objective = async (x: Float64Array, round: number) => {
    const sample = fraction < 1 ? { fraction, seed: 42 + round } : undefined;
    const { value, weight, gradient } = await data.run(lossAndGradient, { loss, coefficients: x, sample });
    if (weight === 0) return null;
    if (!intercept) gradient[data.size] = 0;
    return { value: value / weight + regParam * penalty.value(x), gradient: gradient.map((slope) => slope / weight) };
  };
  const update: Update = (x, gradient, round) => {
    const step = options.step / Math.sqrt(round);
    return x.map((entry, j) => penalty.update(entry, step * gradient[j], step * regParam));
  };
  return (await takeSteps(objective, start, update, { maxIter, tol, endRound })).x;
}
