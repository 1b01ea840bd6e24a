// Clusters from the top down: level by level, the largest clusters are each cut in two by 2-means.
import { message } from '../../engine/events/message.ts';
import { JavaRandom } from '../../engine/random/java-random.ts';
import { denseRow, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { pass } from '../data/tasks.ts';
import { addTo, dot, norm, squaredDistance, sum, tabulate, type Numbers } from '../linalg/arrays.ts';

export interface Cluster {
  centre: number[];
  rows: number;
  cost: number;
  /** None, or those of its two halves that have rows. */
  halves: Cluster[];
}

export interface BisectingOptions {
  k: number;
  maxIter: number;
  minDivisibleClusterSize: number;
  seed: number | bigint;
  /** For the cosine distance: the rows have length 1, and the centres are kept so. */
  isSpherical: boolean;
}

export const leavesOf = (cluster: Cluster): Cluster[] =>
  cluster.halves.length > 0 ? cluster.halves.flatMap(leavesOf) : [cluster];

/** A point goes to the nearer half at each level, which need not lead to the nearest leaf. */
export function leafFor(root: Cluster, point: Numbers): Cluster {
  let cluster = root;
  while (cluster.halves.length > 0) {
    const [a, b = a] = cluster.halves;
    cluster = squaredDistance(a.centre, point) <= squaredDistance(b.centre, point) ? a : b;
  }
  return cluster;
}

const sumLeaves = pass(
  'sumsByLeaf',
  (block: Block, root: Cluster) => {
    const start = () => ({ rows: 0, weight: 0, squares: 0, cost: 0, total: new Float64Array(block.size) });
    const [sums, point] = [new Map(leavesOf(root).map((leaf) => [leaf, start()])), new Float64Array(block.size)];
    block.weights.forEach((weight, row) => {
      const leaf = leafFor(root, denseRow(block, row, point));
      const own = sums.get(leaf)!;
      own.rows++;
      own.weight += weight;
      own.squares += weight * dot(point, point);
      own.cost += weight * squaredDistance(leaf.centre, point);
      addTo(own.total, point, weight);
    });
    return [...sums.values()];
  },
  (a, b) =>
    a.map((own, at) => ({
      rows: own.rows + b[at].rows,
      weight: own.weight + b[at].weight,
      squares: own.squares + b[at].squares,
      cost: own.cost + b[at].cost,
      total: addTo(own.total, b[at].total),
    })),
);

/** The squared distances from the rows to their leaves' centres, added up. */
export const costOf = async (data: Instances, root: Cluster): Promise<number> =>
  sum((await data.run(sumLeaves, root)).map(({ cost }) => cost));

/** Moves these leaves to the means of their rows, and says whether any moved. */
async function settle(data: Instances, root: Cluster, moving: Cluster[], isSpherical: boolean): Promise<boolean> {
  const [leaves, sums] = [leavesOf(root), await data.run(sumLeaves, root)];
  const before = String(moving.map(({ centre }) => centre));
  for (const leaf of moving) {
    const { rows, weight, squares, total } = sums[leaves.indexOf(leaf)];
    leaf.rows = rows;
    if (rows === 0) continue;
    const unit = 1 / (isSpherical ? norm(total) : weight);
    leaf.centre = Array.from(total, (entry) => entry * unit);
    leaf.cost = Math.max(0, isSpherical ? weight - norm(total) : squares - weight * norm(leaf.centre) ** 2);
  }
  return String(moving.map(({ centre }) => centre)) !== before;
}

const clusterAt = (centre: number[]): Cluster => ({ centre, rows: 0, cost: 0, halves: [] });

/** Two centres a hair's breadth to each side of the cluster's. */
function halve({ centre }: Cluster, random: JavaRandom, isSpherical: boolean): Cluster[] {
  const noise = centre.map(() => random.nextDouble());
  return [-1e-4, 1e-4].map((side) => {
    const moved = addTo([...centre], noise, side * norm(centre));
    const length = isSpherical ? norm(moved) : 1;
    return clusterAt(moved.map((entry) => entry / length));
  });
}

export async function trainBisecting(
  data: Instances,
  options: BisectingOptions,
): Promise<{ root: Cluster; cost: number }> {
  const { minDivisibleClusterSize: smallest, isSpherical } = options;
  const [root, random] = [clusterAt(tabulate(data.size, () => 0)), new JavaRandom(BigInt(options.seed))];
  const totalCost = (): number => sum(leavesOf(root).map(({ cost }) => cost));
  const endRound = data.call.iterate(message('iterations.bisectingKMeans'), message('iterations.cost'));
  await settle(data, root, [root], isSpherical);
  const fewest = Math.ceil(smallest >= 1 ? smallest : smallest * data.rows);
  for (let level = [root], wanted = options.k - 1; level.length > 0 && wanted > 0;) {
    let parents = level.filter(({ rows, cost }) => rows >= fewest && cost > Number.EPSILON * rows);
    if (parents.length > wanted) parents = parents.sort((a, b) => b.rows - a.rows).slice(0, wanted);
    for (const parent of parents) parent.halves = halve(parent, random, isSpherical);
    level = parents.flatMap(({ halves }) => halves);
    for (let round = 0, hasMoved = level.length > 0; hasMoved && round < options.maxIter; round++) {
      hasMoved = await settle(data, root, level, isSpherical);
      for (const parent of parents) parent.halves = parent.halves.filter(({ rows }) => rows > 0);
      level = parents.flatMap(({ halves }) => halves);
      endRound(totalCost());
    }
    wanted -= parents.length;
  }
  return { root, cost: totalCost() };
}
