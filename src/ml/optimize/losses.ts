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

/** Returns the loss of a row whose `count` margins start `at`, and replaces them by the loss's derivatives. */
type RowLoss = (margins: Float64Array, label: number, at: number, count: number) => number;

export const LOSSES: Record<Loss, RowLoss> = {
  logistic(margins, label, at) {
    const against = label > 0 ? -margins[at] : margins[at];
    // The odds of the less likely class, which cannot overflow.
    const odds = Math.exp(-Math.abs(against));
    margins[at] = (margins[at] > 0 ? 1 : odds) / (1 + odds) - label;
    return Math.max(against, 0) + Math.log1p(odds);
  },
  softmax(margins, label, at, count) {
    const end = at + count;
    const own = at + (label | 0);
    let highest = margins[at];
    let total = 0;
    for (let k = at + 1; k < end; k++) if (margins[k] > highest) highest = margins[k];
    const shortfall = highest - margins[own];
    for (let k = at; k < end; k++) total += margins[k] = margins[k] === highest ? 1 : Math.exp(margins[k] - highest);
    for (let k = at; k < end; k++) margins[k] /= total;
    margins[own]--;
    return shortfall + Math.log(total);
  },
  hinge(margins, label, at) {
    const sign = 2 * label - 1;
    const loss = Math.max(0, 1 - sign * margins[at]);
    margins[at] = loss > 0 ? -sign : 0;
    return loss;
  },
  squared(margins, label, at) {
    margins[at] -= label;
    return (margins[at] * margins[at]) / 2;
  },
};

/** The weighted loss of a stack of a block's rows. Their margins are replaced by its derivatives. */
export function stackLoss(
  lossOf: RowLoss,
  { first, rows }: Stack,
  { labels, weights }: Pick<Block, 'labels' | 'weights'>,
  margins: Float64Array,
  count: number,
): number {
  let total = 0;
  for (let row = first, at = 0; row < first + rows; row++, at += count) {
    const weight = weights[row];
    if (weight > 0) total += weight * lossOf(margins, labels[row], at, count);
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
      value += stackLoss(LOSSES[loss], stack, { labels, weights }, margins, outputs);
      stack.addGradient(margins, slopes);
    }
    return { value, weight: sum(weights), gradient };
  },
  addLosses,
);
