// The loss of a linear model, and its gradient, summed over the rows of each block.
import type { Block } from '../data/block.ts';
import { partitionRandom } from '../data/random.ts';
import { STACK_ROWS, stacksOf, type Stack } from '../data/stack.ts';
import { pass } from '../data/tasks.ts';
import { addTo, sum } from '../linalg/arrays.ts';
import { exp } from '../linalg/exponential.ts';
import { Grid } from '../linalg/grid.ts';

export type Loss = 'logistic' | 'softmax' | 'hinge' | 'squared';

/** For each output, its coefficients and then its intercept. Only `softmax` has several outputs. */
export type Coefficients = Float64Array;

interface Query {
  loss: Loss;
  coefficients: Coefficients;
  /** Uses this share of the rows. */
  sample?: { fraction: number; seed: number };
}

// Each of these returns the loss of a row whose margin is `at`, and replaces that by the loss's derivative.

export function logisticLoss(margins: Float64Array, at: number, label: number): number {
  const against = label > 0 ? -margins[at] : margins[at];
  // The odds of the less likely class, which cannot overflow.
  const odds = Math.exp(-Math.abs(against));
  margins[at] = (margins[at] > 0 ? 1 : odds) / (1 + odds) - label;
  return Math.max(against, 0) + Math.log1p(odds);
}

function hingeLoss(margins: Float64Array, at: number, label: number): number {
  const sign = 2 * label - 1;
  const loss = Math.max(0, 1 - sign * margins[at]);
  margins[at] = -sign * Number(loss > 0);
  return loss;
}

function squaredLoss(margins: Float64Array, at: number, label: number): number {
  margins[at] -= label;
  return (margins[at] * margins[at]) / 2;
}

type Targets = Pick<Block, 'labels' | 'weights'>;

/** The weighted loss of a stack of a block's rows, each with `count` margins, which are replaced by its derivatives. */
export function softmaxLoss(
  { first, rows }: Stack,
  { labels, weights }: Targets,
  margins: Float64Array,
  count: number,
): number {
  let loss = 0;
  // Successive rows of one weight share a logarithm, which is taken of the product of their totals.
  let product = 1;
  for (let row = first, last = first + rows - 1, at = 0; row <= last; row++, at += count) {
    const end = at + count;
    const own = at + (labels[row] | 0);
    const weight = weights[row];
    // Any shift will do that keeps the powers from overflowing.
    let shift = margins[own];
    for (let k = at; k < end; k++) if (margins[k] > shift + 30) shift = margins[k];
    loss += weight * (shift - margins[own]);
    let total = 0;
    for (let k = at; k < end; k++) total += margins[k] = exp(margins[k] - shift);
    for (let k = at, share = weight / total; k < end; k++) margins[k] *= share;
    margins[own] -= weight;
    product *= total;
    if (row < last && product < 1e200 && weights[row + 1] === weight) continue;
    loss += weight * Math.log(product);
    product = 1;
  }
  return loss;
}

/** The same for rows of one margin. */
function marginLoss({ first, rows }: Stack, { labels, weights }: Targets, margins: Float64Array, loss: Loss): number {
  const [isLogistic, isHinge] = [loss === 'logistic', loss === 'hinge'];
  let total = 0;
  for (let at = 0, row = first; at < rows; at++, row++) {
    const weight = weights[row];
    // A call through a table could not be inlined, and would box each number.
    if (weight === 0) margins[at] = 0;
    else if (isLogistic) total += weight * logisticLoss(margins, at, labels[row]);
    else if (isHinge) total += weight * hingeLoss(margins, at, labels[row]);
    else total += weight * squaredLoss(margins, at, labels[row]);
    margins[at] *= weight;
  }
  return total;
}

/** A loss and its gradient, summed over rows of this total weight. */
export interface Losses {
  value: number;
  weight: number;
  gradient: Float64Array;
}

export const addLosses = (a: Losses, b: Losses): Losses => ({
  value: a.value + b.value,
  weight: a.weight + b.weight,
  gradient: addTo(a.gradient, b.gradient),
});

export const lossAndGradient = pass(
  'gradient',
  (block: Block, { loss, coefficients, sample }: Query) => {
    const [{ size, labels }, random] = [block, partitionRandom(sample?.seed ?? 0)];
    const weights = sample ? block.weights.map((weight) => (random() < sample.fraction ? weight : 0)) : block.weights;
    const outputs = coefficients.length / (size + 1);
    const [margins, gradient] = [new Float64Array(STACK_ROWS * outputs), new Float64Array(coefficients.length)];
    const [model, slopes] = [coefficients, gradient].map((numbers) => new Grid(numbers, outputs, size + 1));
    const targets = { labels, weights };
    let value = 0;
    for (const stack of stacksOf(block)) {
      stack.apply(model, margins);
      value +=
        loss === 'softmax' ? softmaxLoss(stack, targets, margins, outputs) : marginLoss(stack, targets, margins, loss);
      stack.addGradient(margins, slopes);
    }
    return { value, weight: sum(weights), gradient };
  },
  addLosses,
);
