// Chooses a node's best split from its histograms.
import { addTo, argmax, sum, tabulate } from '../../linalg/arrays.ts';
import type { Column } from './bins.ts';
import type { TreeNode } from './tree.ts';

export type Impurity = 'gini' | 'entropy' | 'variance';

/**
 * What is known of some rows. First comes their number. Then, for a classifier, the weight of each class; for
 * regression, their weight and the weighted sums of the targets and of their squares.
 */
export type Stats = Float64Array;

export interface SplitRules {
  impurity: Impurity;
  /** 0 for regression. */
  classes: number;
  maxBins: number;
  minInstancesPerNode: number;
  /** The least weight that a split may leave on a side. */
  minWeightPerNode: number;
  minInfoGain: number;
}

export const statsSize = (classes: number): number => 1 + (classes || 3);

const weightOf = (stats: Stats, { classes }: SplitRules): number => (classes ? sum(stats) - stats[0] : stats[1]);

export function impurityOf(stats: Stats, rules: SplitRules): number {
  const weight = weightOf(stats, rules);
  if (weight === 0) return 0;
  if (rules.impurity === 'variance') return (stats[3] - (stats[2] * stats[2]) / weight) / weight;
  let impurity = rules.impurity === 'gini' ? 1 : 0;
  for (let k = 1; k < stats.length; k++) {
    const share = stats[k] / weight;
    if (share > 0) impurity -= share * (rules.impurity === 'gini' ? share : Math.log(share) / Math.LN2);
  }
  return impurity;
}

export function leafOf(stats: Stats, rules: SplitRules): TreeNode {
  const [weight, classes] = [weightOf(stats, rules), rules.classes ? Array.from(stats.subarray(1)) : []];
  if (rules.classes) return { prediction: argmax(classes), weight, classes };
  return { prediction: stats[2] / weight || 0, weight, classes, variance: impurityOf(stats, rules) };
}

export interface Candidate {
  /** Its position among the columns. */
  column: number;
  leftBins: number[];
  gain: number;
  left: Stats;
  right: Stats;
}

/** Sorting categories like this makes the best split of them a prefix, for regression and for two classes. */
function rankOf(stats: Stats, rules: SplitRules): number {
  if (stats[0] === 0) return Number.MAX_VALUE;
  return rules.classes > 2 ? impurityOf(stats, rules) : stats[2] / (rules.classes ? 1 : stats[1]);
}

/** Calls `offer` with the stats to the left of each possible split, and a way to list its bins. */
function eachSplit(
  { thresholds }: Column,
  bins: Stats[],
  rules: SplitRules,
  offer: (left: Stats, leftBins: () => number[]) => void,
): void {
  const order = tabulate(bins.length, (bin) => bin);
  const left = new Float64Array(bins[0].length);
  if (!thresholds && rules.classes > 2 && bins.length <= Math.floor(Math.log2(Math.floor(rules.maxBins / 2) + 1) + 1)) {
    // With more classes no order will do, so a few categories are tried in every subset.
    for (let subset = 1; subset < 2 ** (bins.length - 1); subset++) {
      const members = order.filter((bin) => (subset >> bin) & 1);
      offer(
        members.reduce((total, bin) => addTo(total, bins[bin]), left.fill(0)),
        () => members,
      );
    }
    return;
  }
  if (!thresholds) order.sort((a, b) => rankOf(bins[a], rules) - rankOf(bins[b], rules));
  for (let last = 0; last < order.length - 1; last++)
    offer(addTo(left, bins[order[last]]), () => order.slice(0, last + 1));
}

/** `histograms` has the stats of each bin of each of the `tried` columns in turn. The first best split wins. */
export function bestSplit(
  histograms: Float64Array,
  total: Stats,
  tried: readonly number[],
  columns: readonly Column[],
  rules: SplitRules,
): Candidate | null {
  const [impurity, weight, width] = [impurityOf(total, rules), weightOf(total, rules), total.length];
  const right = new Float64Array(width);
  const share = (side: Stats): number => (weightOf(side, rules) / weight) * impurityOf(side, rules);
  let best: Candidate | null = null;
  let at = 0;
  for (const column of tried) {
    const bins = tabulate(columns[column].bins, () => histograms.subarray(at, (at += width)));
    eachSplit(columns[column], bins, rules, (left, leftBins) => {
      for (let k = 0; k < width; k++) right[k] = total[k] - left[k];
      if (Math.min(left[0], right[0]) < rules.minInstancesPerNode) return;
      if (
        rules.minWeightPerNode > 0 &&
        Math.min(weightOf(left, rules), weightOf(right, rules)) < rules.minWeightPerNode
      )
        return;
      const gain = impurity - share(left) - share(right);
      if (gain < rules.minInfoGain || gain <= (best?.gain ?? 0)) return;
      best = { column, leftBins: leftBins(), gain, left: left.slice(), right: right.slice() };
    });
  }
  return best;
}
