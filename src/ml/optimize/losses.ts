// The loss of a linear model, and its gradient, summed over the rows of each block.
import type { Block } from '../data/block.ts';
import { partitionRandom } from '../data/random.ts';
import { STACK_ROWS, stacksOf, type Stack } from '../data/stack.ts';
import { pass } from '../data/tasks.ts';
import { addTo, sum } from '../linalg/arrays.ts';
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

// Each of these returns the loss of a row whose margins start `at`, and replaces them by the loss's derivatives.

export function logisticLoss(margins: Float64Array, at: number, label: number): number {
  const against = label > 0 ? -margins[at] : margins[at];
  // The odds of the less likely class, which cannot overflow.
  const odds = Math.exp(-Math.abs(against));
  margins[at] = (margins[at] > 0 ? 1 : odds) / (1 + odds) - label;
  return Math.max(against, 0) + Math.log1p(odds);
}

function softmaxLoss(margins: Float64Array, at: number, end: number, label: number): number {
  let highest = margins[at];
  let total = 0;
  for (let k = at + 1; k < end; k++) if (margins[k] > highest) highest = margins[k];
  const shortfall = highest - margins[at + label];
  for (let k = at; k < end; k++) total += margins[k] = margins[k] === highest ? 1 : Math.exp(margins[k] - highest);
  for (let k = at, share = 1 / total; k < end; k++) margins[k] *= share;
  margins[at + label]--;
  return shortfall + Math.log(total);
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

/** The weighted loss of a stack of a block's rows, each with `count` margins, which are replaced by its derivatives. */
export function stackLoss(
  loss: Loss,
  { first, rows }: Stack,
  { labels, weights }: Pick<Block, 'labels' | 'weights'>,
  margins: Float64Array,
  count: number,
): number {
  const [isLogistic, isSoftmax, isHinge] = [loss === 'logistic', loss === 'softmax', loss === 'hinge'];
  let total = 0;
  for (let row = first, at = 0; row < first + rows; row++, at += count) {
    const weight = weights[row];
    // A call through a table could not be inlined, and would box each number.
    if (weight === 0) margins.fill(0, at, at + count);
    else if (isLogistic) total += weight * logisticLoss(margins, at, labels[row]);
    else if (isSoftmax) total += weight * softmaxLoss(margins, at, at + count, labels[row] | 0);
    else if (isHinge) total += weight * hingeLoss(margins, at, labels[row]);
    else total += weight * squaredLoss(margins, at, labels[row]);
    if (weight !== 1) for (let k = at; k < at + count; k++) margins[k] *= weight;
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
    let value = 0;
    for (const stack of stacksOf(block)) {
      stack.apply(model, margins);
      value += stackLoss(loss, stack, { labels, weights }, margins, outputs);
      stack.addGradient(margins, slopes);
    }
    return { value, weight: sum(weights), gradient };
  },
  addLosses,
);
