// Factorization machines: a linear model, and for each pair of features a weight that is the dot product of their factors.
import { message } from '../../engine/events/message.ts';
import { JavaRandom } from '../../engine/random/java-random.ts';
import { columnOf, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { partitionRandom } from '../data/random.ts';
import { pass } from '../data/tasks.ts';
import { sigmoid, tabulate, type Numbers } from '../linalg/arrays.ts';
import { takeSteps, type Update } from '../optimize/gradient-descent.ts';
import type { Minimum } from '../optimize/lbfgs.ts';
import { addLosses, LOSSES } from '../optimize/losses.ts';

/** `weights` has each feature's factors, then each feature's own weight, and last the intercept. */
export interface Machine {
  size: number;
  factorSize: number;
  weights: Numbers;
}

/** The score of a row with these entries. It leaves each factor's sum over the row in `sums`. */
export function scoreOf(
  { size, factorSize, weights }: Machine,
  indices: Numbers,
  values: Numbers,
  sums: number[] = [],
): number {
  let score = weights[weights.length - 1];
  for (let at = 0; at < values.length; at++) score += weights[size * factorSize + indices[at]] * values[at];
  for (let f = 0; f < factorSize; f++) {
    let [total, squares] = [0, 0];
    for (let at = 0; at < values.length; at++) {
      const term = weights[indices[at] * factorSize + f] * values[at];
      squares += term * term;
      total += term;
    }
    sums[f] = total;
    score += 0.5 * (total * total - squares);
  }
  return score;
}

export interface MachineOptions {
  isClassifier: boolean;
  factorSize: number;
  fitIntercept: boolean;
  fitLinear: boolean;
  initStd: number;
  miniBatchFraction: number;
  regParam: number;
  solver: string;
  stepSize: number;
  maxIter: number;
  tol: number;
  seed: number | bigint;
}

const machineGradient = pass(
  'factorGradient',
  (block: Block, state: Machine & MachineOptions & { round: number }) => {
    const { size, factorSize, weights, isClassifier } = state;
    const [gradient, random, sums] = [new Float64Array(weights.length), partitionRandom(42, state.round), [0]];
    let [value, weight] = [0, 0];
    for (let row = 0; row < block.rows; row++) {
      if (random() >= state.miniBatchFraction) continue;
      const [start, label] = [block.starts[row], block.labels[row]];
      const values = block.values.subarray(start, block.starts[row + 1]);
      const indices = tabulate(values.length, (at) => columnOf(block, row, start + at));
      const score = scoreOf(state, indices, values, sums);
      const slope = isClassifier ? sigmoid(score) - label : 2 * (score - label);
      value += isClassifier ? LOSSES.logistic(Float64Array.of(score), label) : (score - label) ** 2;
      weight++;
      values.forEach((x, at) => {
        for (let f = 0, j = indices[at] * factorSize; f < factorSize; f++, j++)
          gradient[j] += slope * (x * sums[f] - weights[j] * x * x);
        if (state.fitLinear) gradient[size * factorSize + indices[at]] += slope * x;
      });
      if (state.fitIntercept) gradient[weights.length - 1] += slope;
    }
    return { value, weight, gradient };
  },
  addLosses,
);

/** Each coordinate's step follows its recent slopes, over their size. */
function adamW({ stepSize, regParam }: MachineOptions, length: number): Update {
  const [slopes, squares] = tabulate(2, () => new Float64Array(length));
  let [slopeBias, squareBias] = [1, 1];
  return (x, gradient) => {
    slopeBias *= 0.9;
    squareBias *= 0.999;
    return x.map((entry, j) => {
      slopes[j] = slopes[j] * 0.9 + (1 - 0.9) * gradient[j];
      squares[j] = squares[j] * 0.999 + (1 - 0.999) * (gradient[j] * gradient[j]);
      const move = (stepSize * (slopes[j] / (1 - slopeBias))) / (Math.sqrt(squares[j] / (1 - squareBias)) + 1e-8);
      return entry - (move + regParam * entry);
    });
  };
}

const plainSteps =
  ({ stepSize, regParam }: MachineOptions): Update =>
  (x, gradient, round) =>
    x.map((entry, j) => entry - (stepSize / Math.sqrt(round)) * (gradient[j] + regParam * entry));

export function trainMachine(data: Instances, options: MachineOptions): Promise<Minimum> {
  const [{ size }, { factorSize, initStd }, random] = [data, options, new JavaRandom(BigInt(options.seed))];
  const start = new Float64Array(size * factorSize + size + 1);
  start.set(tabulate(size * factorSize, () => random.nextGaussian() * initStd));
  const endRound = data.call.iterate(message('iterations.factorizationMachine'), message('iterations.loss'));
  return takeSteps(
    async (weights, round) => {
      const { value, weight, gradient } = await data.run(machineGradient, { ...options, size, weights, round });
      return weight === 0 ? null : { value: value / weight, gradient: gradient.map((slope) => slope / weight) };
    },
    start,
    options.solver === 'gd' ? plainSteps(options) : adamW(options, start.length),
    { ...options, endRound, measuresLast: true },
  );
}
