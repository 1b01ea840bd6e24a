import { SparkError } from '../../engine/spark-error.ts';
import { columnOf, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { pass } from '../data/tasks.ts';
import { addTo, sum } from '../linalg/arrays.ts';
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

function checkFeature(value: number, kind: BayesKind, where: string): void {
  if (kind === 'gaussian' || (kind === 'bernoulli' ? value === 0 || value === 1 : value >= 0)) return;
  const wanted = kind === 'bernoulli' ? '0 or 1' : 'nonnegative';
  throw new SparkError(
    `The ${kind} model of naive Bayes requires ${wanted} feature values, but ${where} holds ${value}.`,
  );
}

const sumByClass = pass(
  'sumsByClass',
  (block: Block, { kind, where }: { kind: BayesKind; where: string }) => {
    const { size, labels, weights, starts, values } = block;
    const classes = new Map<number, ClassSums>();
    const start = () => ({
      weight: 0,
      sums: new Float64Array(size),
      squares: new Float64Array(kind === 'gaussian' ? size : 0),
    });
    labels.forEach((label, row) => {
      const own = classes.get(label) ?? start();
      classes.set(label, own);
      own.weight += weights[row];
      for (let at = starts[row]; at < starts[row + 1]; at++) {
        checkFeature(values[at], kind, where);
        const column = columnOf(block, row, at);
        own.sums[column] += weights[row] * values[at];
        if (kind === 'gaussian') own.squares[column] += weights[row] * values[at] ** 2;
      }
    });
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

export async function trainNaiveBayes(data: Instances, kind: BayesKind, smoothing: number): Promise<BayesFit> {
  const byLabel = [...(await data.run(sumByClass, { kind, where: data.parts.features }))].sort((a, b) => a[0] - b[0]);
  const [labels, classes] = [byLabel.map(([label]) => label), byLabel.map(([, own]) => own)];
  if (kind === 'gaussian') return { kind, labels, ...fitGaussian(classes, data.weight) };
  const all = totalOf(classes, 'sums');
  const theta = classes.map(({ weight, sums }) => {
    const counts = kind === 'complement' ? addTo(all.slice(), sums, -1) : sums;
    const logTotal = Math.log(kind === 'bernoulli' ? weight + 2 * smoothing : sum(counts) + data.size * smoothing);
    return Array.from(counts, (count) => (kind === 'complement' ? -1 : 1) * (Math.log(count + smoothing) - logTotal));
  });
  const logWeight = Math.log(data.weight + labels.length * smoothing);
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
    for (const value of features.values) checkFeature(value, kind, where);
    const scores = bases.map((base, k) => base + features.dotArray(slopes[k]));
    if (kind !== 'complement') return scores;
    const highest = Math.max(...scores);
    return scores.map((score) => score - highest - Math.log(sum(scores.map((other) => Math.exp(other - highest)))));
  };
}
