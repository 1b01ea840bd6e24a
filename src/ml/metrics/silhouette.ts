// The silhouette by squared distances. A point's mean distance to a cluster then follows from the cluster's mean and
// spread, so two passes do where comparing every pair of points would not.
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { addRow, dotRow, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { pass } from '../data/tasks.ts';
import { addTo, dot } from '../linalg/arrays.ts';

/** By cluster: the weighted sum of its points, then of their squared lengths, then of their weights. */
type Clusters = Map<number, Float64Array>;

function squaredLength({ values, starts }: Block, row: number): number {
  const entries = values.subarray(starts[row], starts[row + 1]);
  return dot(entries, entries);
}

const sumClusters = pass(
  'sumsByCluster',
  (block: Block): Clusters => {
    const { size, labels, weights } = block;
    const clusters: Clusters = new Map();
    labels.forEach((label, row) => {
      const sums = clusters.get(label) ?? new Float64Array(size + 2);
      addRow(block, row, weights[row], sums);
      sums[size] += weights[row] * squaredLength(block, row);
      sums[size + 1] += weights[row];
      clusters.set(label, sums);
    });
    return clusters;
  },
  (clusters, more) => {
    for (const [label, sums] of more) clusters.set(label, addTo(sums, clusters.get(label) ?? []));
    return clusters;
  },
);

const sumSilhouettes = pass(
  'silhouettes',
  (block: Block, clusters: Clusters) =>
    block.labels.reduce((total, label, row) => {
      const [{ size }, weight, length] = [block, block.weights[row], squaredLength(block, row)];
      let [own, other] = [0, Infinity];
      for (const [cluster, sums] of clusters) {
        const distances = length * sums[size + 1] + sums[size] - 2 * dotRow(block, row, sums);
        if (cluster !== label) other = Math.min(other, distances / sums[size + 1]);
        else own = sums[size + 1] === weight ? NaN : distances / (sums[size + 1] - weight);
      }
      // A point alone in its cluster scores 0.
      return total + weight * ((other - own) / Math.max(own, other) || 0);
    }, 0),
  (a, b) => a + b,
);

/** The labels are the clusters. */
export async function silhouette(data: Instances): Promise<number> {
  const clusters = await data.run(sumClusters, null);
  if (clusters.size < 2) throw new SparkError(errors.oneCluster(data.parts.label));
  return (await data.run(sumSilhouettes, clusters)) / data.weight;
}
