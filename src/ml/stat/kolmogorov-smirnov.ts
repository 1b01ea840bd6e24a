// Tests whether some numbers follow a distribution, by the largest gap between their share below a value and its.
import { SparkError } from '../../engine/spark-error.ts';
import { formatDouble } from '../../sql/values/format.ts';
import { dot, sum, tabulate } from '../linalg/arrays.ts';
import type { Distribution } from './quantiles.ts';
import { logGamma, normalBelow } from './special-functions.ts';
import { verdictOf } from './chi-squared.ts';

/** Above this many values, the limiting distribution is near enough. */
const MOST_EXACT = 140;

/** The chance of a gap under `d` among `n` values, by Durbin's matrix as Marsaglia, Tsang and Wang give it. */
function exactChance(d: number, n: number): number {
  const k = Math.ceil(n * d);
  const [size, h] = [2 * k - 1, k - n * d];
  const entry = (i: number, j: number): number => {
    if (j > i + 1) return 0;
    const [isFirst, isLast] = [j === 0, i === size - 1];
    const corner = isFirst && isLast && h > 0.5 ? (2 * h - 1) ** size : 0;
    return (1 - (isFirst ? h ** (i + 1) : 0) - (isLast ? h ** (size - j) : 0) + corner) / Math.exp(logGamma(i - j + 2));
  };
  const matrix = tabulate(size, (i) => tabulate(size, (j) => entry(i, j)));
  let column = tabulate(size, (i) => Number(i === k - 1));
  for (let step = 1; step <= n; step++) {
    const before = column;
    column = matrix.map((row) => (dot(row, before) * step) / n);
  }
  return column[k - 1];
}

/** The same for many values: Kolmogorov's series, with the first corrections for their number. */
function limitingChance(d: number, n: number): number {
  const root = Math.sqrt(n);
  const z = root * d + 1 / (6 * root) + (root * d - 1) / (4 * n);
  return z < 0.1 ? 0 : 1 - 2 * sum(tabulate(100, (j) => (-1) ** j * Math.exp(-2 * ((j + 1) * z) ** 2)));
}

export class KolmogorovSmirnovTestResult {
  readonly degreesOfFreedom = 0;
  readonly nullHypothesis = 'Sample follows theoretical distribution';
  readonly statistic: number;
  readonly pValue: number;

  /** @internal */
  constructor(statistic: number, count: number) {
    this.statistic = statistic;
    this.pValue = Math.max(0, 1 - (count <= MOST_EXACT ? exactChance : limitingChance)(statistic, count));
  }

  toString(): string {
    return (
      `Kolmogorov-Smirnov test summary:\ndegrees of freedom = 0 \nstatistic = ${formatDouble(this.statistic)} \n` +
      `pValue = ${formatDouble(this.pValue)} \n${verdictOf(this)}`
    );
  }
}

/** As in Spark, the only distribution is `norm`, whose parameters are its mean and its deviation. */
export function testDistribution(
  { values, counts }: Distribution,
  name: string,
  parameters: number[],
): KolmogorovSmirnovTestResult {
  if (name !== 'norm') throw new SparkError(`The distribution ${name} is not supported. Use norm.`);
  if (![0, 2].includes(parameters.length))
    throw new SparkError('The distribution norm takes a mean and a standard deviation.');
  const [[mean = 0, deviation = 1], total] = [parameters, sum(counts)];
  if (total === 0) throw new SparkError('A Kolmogorov-Smirnov test was given no values.');
  let [below, gap] = [0, 0];
  values.forEach((value, at) => {
    const expected = normalBelow((value - mean) / deviation);
    gap = Math.max(gap, expected - below / total, (below += counts[at]) / total - expected);
  });
  return new KolmogorovSmirnovTestResult(gap, total);
}
