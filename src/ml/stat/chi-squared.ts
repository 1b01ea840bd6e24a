import { SparkError } from '../../engine/spark-error.ts';
import { denseRow, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { pass } from '../data/tasks.ts';
import { mergeTallies, sum, tabulate, tally } from '../linalg/arrays.ts';
import { formatDouble } from '../../sql/values/format.ts';
import { chiSquaredTail } from './special-functions.ts';

const MOST_CATEGORIES = 10_000;
const VERDICTS = [
  [0.01, 'Very strong'],
  [0.05, 'Strong'],
  [0.1, 'Low'],
] as const;

export function verdictOf({ pValue, nullHypothesis }: { pValue: number; nullHypothesis: string }): string {
  const strength = VERDICTS.find(([level]) => pValue <= level)?.[1] ?? 'No';
  return `${strength} presumption against null hypothesis: ${nullHypothesis}.`;
}

export class ChiSqTestResult {
  readonly method = 'pearson';
  readonly statistic: number;
  readonly degreesOfFreedom: number;
  readonly pValue: number;
  readonly nullHypothesis: string;

  /** @internal */
  constructor(statistic: number, degreesOfFreedom: number, nullHypothesis: string) {
    this.statistic = degreesOfFreedom === 0 ? 0 : statistic;
    this.degreesOfFreedom = degreesOfFreedom;
    this.pValue = chiSquaredTail(statistic, degreesOfFreedom);
    this.nullHypothesis = nullHypothesis;
  }

  toString(): string {
    return (
      `Chi squared test summary:\nmethod: ${this.method}\ndegrees of freedom = ${this.degreesOfFreedom} \n` +
      `statistic = ${formatDouble(this.statistic)} \npValue = ${formatDouble(this.pValue)} \n` +
      verdictOf(this)
    );
  }
}

function statisticOf(observed: readonly number[], expected: readonly number[]): number {
  if ([...observed, ...expected].some((count) => count < 0)) {
    throw new SparkError('A chi-squared test cannot take negative counts.');
  }
  if (expected.some((count, at) => !count && observed[at] === 0)) {
    throw new SparkError('The chi-squared statistic is undefined, because a category has no count at all.');
  }
  return sum(observed.map((count, at) => (count - expected[at]) ** 2 / expected[at]));
}

export function goodnessOfFit(observed: number[], shares = observed.map(() => 1)): ChiSqTestResult {
  const expected = shares.map((share) => (share * sum(observed)) / sum(shares));
  const hypothesis = 'observed follows the same distribution as expected.';
  return new ChiSqTestResult(statisticOf(observed, expected), observed.length - 1, hypothesis);
}

export function independence(table: readonly number[][]): ChiSqTestResult {
  const rowSums = table.map(sum);
  const columnSums = table[0].map((_, column) => sum(table.map((row) => row[column])));
  const total = sum(rowSums);
  const expected = rowSums.flatMap((rowSum) => columnSums.map((columnSum) => (rowSum * columnSum) / total));
  const freedom = (rowSums.length - 1) * (columnSums.length - 1);
  const hypothesis = 'the occurrence of the outcomes is statistically independent.';
  return new ChiSqTestResult(statisticOf(table.flat(), expected), freedom, hypothesis);
}

/** For each label, each feature's count of each value. */
type Counts = Map<number, Map<number, number>[]>;

const contingency = pass(
  'contingencyTables',
  (block: Block, where: string): Counts => {
    const counts: Counts = new Map();
    const whole = new Float64Array(block.size);
    block.labels.forEach((label, row) => {
      const features = counts.get(label) ?? tabulate(block.size, () => new Map<number, number>());
      denseRow(block, row, whole).forEach((value, j) => tally(features[j], value));
      if (counts.set(label, features).size > MOST_CATEGORIES || features.some(({ size }) => size > MOST_CATEGORIES)) {
        throw new SparkError(`A chi-squared test needs categories, but ${where} has over ${MOST_CATEGORIES} values.`);
      }
    });
    return counts;
  },
  (counts, more) => {
    for (const [label, features] of more) {
      counts.set(label, counts.get(label)?.map((values, j) => mergeTallies(values, features[j])) ?? features);
    }
    return counts;
  },
);

/** Tests each feature against the label. */
export async function testFeatures(data: Instances): Promise<ChiSqTestResult[]> {
  const byLabel = [...(await data.run(contingency, `${data.parts.features} or ${data.parts.label}`)).values()];
  return tabulate(data.size, (j) => {
    const values = [...new Set(byLabel.flatMap((features) => [...features[j].keys()]))];
    return independence(values.map((value) => byLabel.map((features) => features[j].get(value) ?? 0)));
  });
}
