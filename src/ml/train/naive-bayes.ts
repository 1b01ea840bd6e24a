import { SparkError } from '../../engine/spark-error.ts';
import { columnOf, type Block } from '../data/block.ts';
import { pass } from '../data/tasks.ts';
import { addTo, sum, type Numbers } from '../linalg/arrays.ts';
import type { Vector } from '../linalg/vector.ts';

export type BayesKind = 'multinomial' | 'bernoulli' | 'gaussian' | 'complement';

/** By class, in ascending order of label. */
export interface BayesFit {
  kind: BayesKind;
  labels: number[];
  /** Log priors. */
  pi: number[];
  /** Log likelihoods of the features, or their means if Gaussian. */
  theta: number[][];
  /** Variances, if Gaussian. */
  sigma: number[][];
}

interface ClassSums {
  weight: number;
  sums: Float64Array;
  squares: Float64Array;
}

function checkFeatures(values: Numbers, kind: BayesKind, where: string): void {
  if (kind === 'gaussian') return;
  const isBinary = kind === 'bernoulli';
  let at = 0;
  while (at < values.length && (isBinary ? values[at] === 0 || values[at] === 1 : values[at] >= 0)) at++;
  if (at === values.length) return;
  const wanted = isBinary ? '0 or 1' : 'nonnegative';
  throw new SparkError(
    `The ${kind} model of naive Bayes requires ${wanted} feature values, but ${where} holds ${values[at]}.`,
  );
}

export const sumByClass = pass(
  'sumsByClass',
  (block: Block, { kind, where }: { kind: BayesKind; where: string }) => {
    const { size, labels, weights, starts, values } = block;
    checkFeatures(values, kind, where);
    const classes = new Map<number, ClassSums>();
    const start = () => ({
      weight: 0,
      sums: new Float64Array(size),
      squares: new Float64Array(kind === 'gaussian' ? size : 0),
    });
    for (let row = 0; row < labels.length; row++) {
      let own = classes.get(labels[row]);
      if (!own) classes.set(labels[row], (own = start()));
      const { sums, squares } = own;
      const weight = weights[row];
      own.weight += weight;
      for (let at = starts[row], end = starts[row + 1]; at < end; at++) {
        const value = values[at];
        const column = columnOf(block, row, at);
        sums[column] += weight * value;
        if (squares.length > 0) squares[column] += weight * value ** 2;
      }
    }
    return classes;
  },
  (classes, more) => {
    for (const [label, { weight, sums, squares }] of more) {
      const own = classes.get(label);
      if (own)
        classes.set(label, {
          weight: own.weight + weight,
          sums: addTo(sums, own.sums),
          squares: addTo(squares, own.squares),
        });
      else classes.set(label, { weight, sums, squares });
    }
    return classes;
  },
);

function totalOf(classes: readonly ClassSums[], field: 'sums' | 'squares'): Float64Array {
  return classes.reduce((total, own) => addTo(total, own[field]), new Float64Array(classes[0][field].length));
}

const variancesOf = ({ weight, sums, squares }: ClassSums): number[] =>
  Array.from(squares, (square, j) => Math.max(0, square / weight - (sums[j] / weight) ** 2));

function fitGaussian(classes: ClassSums[], weight: number): Pick<BayesFit, 'pi' | 'theta' | 'sigma'> {
  const overall = variancesOf({ weight, sums: totalOf(classes, 'sums'), squares: totalOf(classes, 'squares') });
  // Keeps a feature that is constant within a class from dividing by zero.
  const floor = 1e-9 * overall.reduce((most, variance) => Math.max(most, variance), 0);
  return {
    pi: classes.map((own) => Math.log(own.weight) - Math.log(weight)),
    theta: classes.map((own) => Array.from(own.sums, (total) => total / own.weight)),
    sigma: classes.map((own) => variancesOf(own).map((variance) => variance + floor)),
  };
}

export function fitNaiveBayes(found: Map<number, ClassSums>, kind: BayesKind, smoothing: number): BayesFit {
  const byLabel = [...found].sort((a, b) => a[0] - b[0]);
  const [labels, classes] = [byLabel.map(([label]) => label), byLabel.map(([, own]) => own)];
  const totalWeight = sum(classes.map(({ weight }) => weight));
  if (kind === 'gaussian') return { kind, labels, ...fitGaussian(classes, totalWeight) };
  const all = totalOf(classes, 'sums');
  const theta = classes.map(({ weight, sums }) => {
    const counts = kind === 'complement' ? addTo(all.slice(), sums, -1) : sums;
    const logTotal = Math.log(kind === 'bernoulli' ? weight + 2 * smoothing : sum(counts) + all.length * smoothing);
    return Array.from(counts, (count) => (kind === 'complement' ? -1 : 1) * (Math.log(count + smoothing) - logTotal));
  });
  const logWeight = Math.log(totalWeight + labels.length * smoothing);
  return { kind, labels, pi: classes.map(({ weight }) => Math.log(weight + smoothing) - logWeight), theta, sigma: [] };
}

/** Gives a function from a vector to each class's log probability, up to a constant. */
export function bayesScorer({ kind, pi, theta, sigma }: BayesFit, where: string): (features: Vector) => number[] {
  if (kind === 'gaussian') {
    return (features) => {
      const x = features.toArray();
      const surprise = (k: number) =>
        sum(x.map((value, j) => (value - theta[k][j]) ** 2 / sigma[k][j] + Math.log(sigma[k][j])));
      return pi.map((prior, k) => prior - surprise(k) / 2);
    };
  }
  const absent = kind === 'bernoulli' ? theta.map((row) => row.map((log) => Math.log1p(-Math.exp(log)))) : null;
  const slopes = absent ? theta.map((row, k) => addTo(row.slice(), absent[k], -1)) : theta;
  const bases = pi.map((prior, k) => (kind === 'complement' ? 0 : prior + sum(absent?.[k] ?? [])));
  return (features) => {
    checkFeatures(features.values, kind, where);
    const scores = bases.slice();
    for (let k = 0; k < scores.length; k++) scores[k] += features.dotArray(slopes[k]);
    if (kind !== 'complement') return scores;
    const highest = Math.max(...scores);
    return scores.map((score) => score - highest - Math.log(sum(scores.map((other) => Math.exp(other - highest)))));
  };
}
