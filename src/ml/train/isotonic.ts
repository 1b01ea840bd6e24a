// The rising function nearest to some points, by pooling each run of neighbours that falls.
import { denseRow, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { pass } from '../data/tasks.ts';
import { addTo, lowerBound } from '../linalg/arrays.ts';

/** The corners of the function, which is straight between them and level outside them. */
export interface Corners {
  boundaries: number[];
  predictions: number[];
}

/** For each value of the feature, the weight of its rows and the weighted sum of their labels. */
const sumByValue = pass(
  'sumsByValue',
  (block: Block, feature: number) => {
    const [sums, point] = [new Map<number, number[]>(), new Float64Array(block.size)];
    block.weights.forEach((weight, row) => {
      const value = denseRow(block, row, point)[feature];
      sums.set(value, addTo([weight, weight * block.labels[row]], sums.get(value) ?? []));
    });
    return sums;
  },
  (sums, more) => {
    for (const [value, own] of more) sums.set(value, addTo(own, sums.get(value) ?? []));
    return sums;
  },
);

export async function trainIsotonic(data: Instances, feature: number, rises: boolean): Promise<Corners> {
  const pools: { first: number; last: number; weight: number; total: number }[] = [];
  const height = ({ weight, total }: (typeof pools)[number]): number => ((rises ? 1 : -1) * total) / weight;
  for (const [value, [weight, total]] of [...(await data.run(sumByValue, feature))].sort((a, b) => a[0] - b[0])) {
    let pool = { first: value, last: value, weight, total };
    while (pools.length > 0 && height(pools[pools.length - 1]) >= height(pool)) {
      const before = pools.pop() as typeof pool;
      pool = { ...before, last: value, weight: before.weight + pool.weight, total: before.total + pool.total };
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
