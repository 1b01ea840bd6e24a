// The rising function nearest to some points, by pooling each run of neighbours that falls.
import { radixOrder } from '../../rdd/keys/radix-sort.ts';
import { concatenate } from '../../rdd/records/column.ts';
import { denseRow, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { pass } from '../data/tasks.ts';
import { lowerBound, tabulate } from '../linalg/arrays.ts';

/** The corners of the function, which is straight between them and level outside them. */
export interface Corners {
  boundaries: number[];
  predictions: number[];
}

/** Values of the feature, each with the weight of its rows and the weighted sum of their labels. */
type Sums = Record<'values' | 'weights' | 'totals', Float64Array>;

/** The same, with each value once, in ascending order. */
function byValue(given: Sums): Sums {
  const order = radixOrder(given.values);
  const [values, weights, totals] = tabulate(3, () => new Float64Array(order.length));
  let count = 0;
  for (const at of order) {
    if (count === 0 || values[count - 1] !== given.values[at]) values[count++] = given.values[at];
    weights[count - 1] += given.weights[at];
    totals[count - 1] += given.totals[at];
  }
  return { values: values.slice(0, count), weights: weights.slice(0, count), totals: totals.slice(0, count) };
}

const sumByValue = pass(
  'sumsByValue',
  (block: Block, feature: number) => {
    const [{ weights, labels }, point] = [block, new Float64Array(block.size)];
    const values = weights.map((_, row) => denseRow(block, row, point)[feature]);
    return byValue({ values, weights, totals: weights.map((weight, row) => weight * labels[row]) });
  },
  (a, b) => {
    const both = (part: keyof Sums) => concatenate([a[part], b[part]]) as Float64Array;
    return byValue({ values: both('values'), weights: both('weights'), totals: both('totals') });
  },
);

export async function trainIsotonic(data: Instances, feature: number, rises: boolean): Promise<Corners> {
  const pools: { first: number; last: number; weight: number; total: number }[] = [];
  const height = ({ weight, total }: (typeof pools)[number]): number => ((rises ? 1 : -1) * total) / weight;
  const { values, weights, totals } = await data.run(sumByValue, feature);
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    let pool = { first: value, last: value, weight: weights[at], total: totals[at] };
    while (pools.length > 0 && height(pools[pools.length - 1]) >= height(pool)) {
      const before = pools.pop() as typeof pool;
      pool = {
        first: before.first,
        last: value,
        weight: before.weight + pool.weight,
        total: before.total + pool.total,
      };
    }
    pools.push(pool);
  }
  const corners = pools.flatMap(({ first, last, weight, total }) =>
    [...new Set([first, last])].map((x) => [x, total / weight]),
  );
  return { boundaries: corners.map(([x]) => x), predictions: corners.map(([, y]) => y) };
}

export function interpolate({ boundaries: xs, predictions: ys }: Corners, x: number): number {
  const at = lowerBound(xs, x);
  if (at === xs.length) return ys[at - 1];
  if (at === 0 || xs[at] === x) return ys[at];
  return ys[at - 1] + ((ys[at] - ys[at - 1]) * (x - xs[at - 1])) / (xs[at] - xs[at - 1]);
}
