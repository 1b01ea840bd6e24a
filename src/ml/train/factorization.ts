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
import { addLosses, logisticLoss } from '../optimize/losses.ts';

/** `weights` has each feature's factors, then each feature's own weight, and last the intercept. */
export interface Machine {
  size: number;
  factorSize: number;
  weights: Numbers;
}

/** Without `indices`, a row has every entry. */
interface Entries {
  indices: Numbers | null;
  values: Numbers;
}

/** The score of the row from `start` up to `end`. It leaves each factor's sum over the row in `sums`. */
export function scoreOf(
  { size, factorSize, weights }: Machine,
  { indices, values }: Entries,
  start: number,
  end: number,
  sums?: Float64Array,
): number {
  let score = weights[weights.length - 1];
  for (let at = start; at < end; at++)
    score += weights[size * factorSize + (indices ? indices[at] : at - start)] * values[at];
  for (let f = 0; f < factorSize; f++) {
    let total = 0;
    let squares = 0;
    for (let at = start; at < end; at++) {
      const term = weights[(indices ? indices[at] : at - start) * factorSize + f] * values[at];
      squares += term * term;
      total += term;
    }
    if (sums) sums[f] = total;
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
    const { size, factorSize, weights, isClassifier, fitLinear, miniBatchFraction } = state;
    const { rows, starts, values, labels } = block;
    const [gradient, sums, margin] = [weights.length, factorSize, 1].map((length) => new Float64Array(length));
    const random = partitionRandom(42, state.round);
    let [value, weight] = [0, 0];
    for (let row = 0; row < rows; row++) {
      if (miniBatchFraction < 1 && random() >= miniBatchFraction) continue;
      const score = (margin[0] = scoreOf(state, block, starts[row], starts[row + 1], sums));
      const slope = isClassifier ? sigmoid(score) - labels[row] : 2 * (score - labels[row]);
      value += isClassifier ? logisticLoss(margin, 0, labels[row]) : (score - labels[row]) ** 2;
      weight++;
      for (let at = starts[row]; at < starts[row + 1]; at++) {
        const x = values[at];
        const feature = columnOf(block, row, at);
        for (let f = 0, j = feature * factorSize; f < factorSize; f++, j++)
          gradient[j] += slope * (x * sums[f] - weights[j] * x * x);
        if (fitLinear) gradient[size * factorSize + feature] += slope * x;
      }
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
