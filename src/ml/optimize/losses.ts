// The loss of a linear model, and its gradient, summed over the rows of each block.
import { addRow, dotRow, type Block } from '../data/block.ts';
import { partitionRandom } from '../data/random.ts';
import { pass } from '../data/tasks.ts';
import { addTo } from '../linalg/arrays.ts';

export type Loss = 'logistic' | 'softmax' | 'hinge' | 'squared';

/** For each output, its coefficients and then its intercept. Only `softmax` has several outputs. */
export type Coefficients = Float64Array;

interface Query {
  loss: Loss;
  coefficients: Coefficients;
  /** Uses this share of the rows. */
  sample?: { fraction: number; seed: number };
}

/** Each returns a row's loss, and replaces its margins by the loss's derivatives. */
export const LOSSES: Record<Loss, (margins: Float64Array, label: number) => number> = {
  logistic(margins, label) {
    const against = label > 0 ? -margins[0] : margins[0];
    // The odds of the less likely class, which cannot overflow.
    const odds = Math.exp(-Math.abs(against));
    margins[0] = (margins[0] > 0 ? 1 : odds) / (1 + odds) - label;
    return Math.max(against, 0) + Math.log1p(odds);
  },
  softmax(margins, label) {
    let highest = -Infinity;
    let total = 0;
    for (let k = 0; k < margins.length; k++) highest = Math.max(highest, margins[k]);
    const shortfall = highest - margins[label];
    for (let k = 0; k < margins.length; k++) total += margins[k] = Math.exp(margins[k] - highest);
    for (let k = 0; k < margins.length; k++) margins[k] /= total;
    margins[label]--;
    return shortfall + Math.log(total);
  },
  hinge(margins, label) {
    const sign = 2 * label - 1;
    const loss = Math.max(0, 1 - sign * margins[0]);
    margins[0] = loss > 0 ? -sign : 0;
    return loss;
  },
  squared(margins, label) {
    margins[0] -= label;
    return (margins[0] * margins[0]) / 2;
  },
};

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
    const { rows, size, labels, weights } = block;
    const [lossOf, random] = [LOSSES[loss], partitionRandom(sample?.seed ?? 0)];
    const margins = new Float64Array(coefficients.length / (size + 1));
    const gradient = new Float64Array(coefficients.length);
    let [value, weight] = [0, 0];
    for (let row = 0; row < rows; row++) {
      if (sample && random() >= sample.fraction) continue;
      for (let k = 0, at = 0; k < margins.length; k++, at += size + 1) {
        margins[k] = dotRow(block, row, coefficients, at) + coefficients[at + size];
      }
      value += weights[row] * lossOf(margins, labels[row]);
      weight += weights[row];
      for (let k = 0, at = 0; k < margins.length; k++, at += size + 1) {
        if (margins[k] === 0) continue;
        addRow(block, row, weights[row] * margins[k], gradient, at);
        gradient[at + size] += weights[row] * margins[k];
      }
    }
    return { value, weight, gradient };
  },
  addLosses,
);
