import { message } from '../../engine/events/message.ts';
import { seededRandom } from '../../engine/random/seeded-random.ts';
import { addRow, denseRow, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { drawWeighted, partitionRandom, type Random } from '../data/random.ts';
import { concatenate, pass } from '../data/tasks.ts';
import { addTo, argmax, dot, norm, squaredDistance } from '../linalg/arrays.ts';
import { nearestCentres, type Centres } from './nearest.ts';

export interface KMeansOptions {
  k: number;
  maxIter: number;
  tol: number;
  seed: number;
  initMode: string;
  initSteps: number;
  /** For the cosine distance: the rows have length 1, and the centres are kept so. */
  isSpherical?: boolean;
  initialCenters?: readonly (readonly number[])[];
}

export interface KMeansFit {
  centres: number[][];
  cost: number;
  iterations: number;
}

const MOST_DRAWN = { points: 400, centres: 40 };

export const assign = pass(
  'nearestCentres',
  (block: Block, centres: Centres) => {
    const [sums, weights] = [centres.map(() => new Float64Array(block.size)), new Float64Array(centres.length)];
    const { owners, distances } = nearestCentres(block, centres);
    for (let row = 0; row < block.rows; row++) {
      addRow(block, row, block.weights[row], sums[owners[row]]);
      weights[owners[row]] += block.weights[row];
    }
    return { cost: dot(block.weights, distances), weights, sums };
  },
  (a, b) => ({
    cost: a.cost + b.cost,
    weights: addTo(a.weights, b.weights),
    sums: a.sums.map((total, k) => addTo(total, b.sums[k])),
  }),
);

interface Draw {
  key: number;
  point: Float64Array;
}

const keepLowest = (draws: Draw[], count: number): Draw[] => draws.sort((a, b) => a.key - b.key).slice(0, count);

/** Draws rows without replacement, in proportion to their squared distance from the centres if there are any. */
const drawRows = pass(
  'drawPoints',
  (block: Block, { centres, count, seed }: { centres: Centres; count: number; seed: number }) => {
    const random = partitionRandom(seed);
    let [kept, ceiling]: [{ key: number; row: number }[], number] = [[], Infinity];
    const prune = () => (kept = kept.sort((a, b) => a.key - b.key).slice(0, count));
    const odds = centres.length > 0 ? nearestCentres(block, centres).distances : block.weights;
    for (let row = 0; row < block.rows; row++) {
      const key = -Math.log(1 - random()) / odds[row];
      if (key < ceiling && kept.push({ key, row }) >= 2 * count) ceiling = prune()[count - 1].key;
    }
    return prune().map(({ key, row }): Draw => ({ key, point: denseRow(block, row) }));
  },
  concatenate,
);

async function draw(data: Instances, centres: Centres, count: number, seed: number): Promise<Centres> {
  return keepLowest(await data.run(drawRows, { centres, count, seed }), count).map(({ point }) => point);
}

const distinct = (points: Centres): Centres => [...new Map(points.map((point) => [point.join(), point])).values()];

const nearestOf = (point: Float64Array, centres: Centres): number =>
  argmax(centres.map((centre) => -squaredDistance(point, centre)));

/** k-means++ and then Lloyd's rounds, on the few weighted candidates that the driver holds. */
function clusterCandidates(points: Centres, weights: Float64Array, k: number, random: Random): Centres {
  let centres: Centres = [];
  let distances = points.map(() => Infinity);
  while (centres.length < k) {
    const odds = distances.map((distance, at) => weights[at] * (centres.length > 0 ? distance : 1));
    const chosen = points[drawWeighted(random, odds)];
    centres.push(chosen);
    distances = distances.map((distance, at) => Math.min(distance, squaredDistance(points[at], chosen)));
  }
  for (let round = 0, last = ''; round < 30; round++) {
    const owners = points.map((point) => nearestOf(point, centres));
    if (last === (last = owners.join())) break;
    const [sums, totals] = [centres.map(({ length }) => new Float64Array(length)), new Float64Array(k)];
    owners.forEach((owner, at) => {
      addTo(sums[owner], points[at], weights[at]);
      totals[owner] += weights[at];
    });
    centres = meansOf(sums, totals, centres);
  }
  return centres;
}

/** A centre that has no points stays where it is. */
const meansOf = (sums: Centres, weights: Float64Array, previous: Centres): Centres =>
  sums.map((total, k) => (weights[k] > 0 ? total.map((entry) => entry / weights[k]) : previous[k]));

/** k-means||: a few rounds each draw 2k points far from those so far, and the driver picks k among them. */
async function initialCentres(data: Instances, { k, seed, initMode, initSteps }: KMeansOptions): Promise<Centres> {
  if (initMode === 'random') return distinct(await draw(data, [], k, seed));
  let candidates = await draw(data, [], 1, seed);
  for (let step = 1; step <= initSteps; step++) {
    candidates = distinct([...candidates, ...(await draw(data, candidates, 2 * k, seed + 7919 * step))]);
  }
  if (candidates.length <= k) return candidates;
  return clusterCandidates(candidates, (await data.run(assign, candidates)).weights, k, seededRandom(seed, -1));
}

const toPoints = (points: Centres): [number, number][] => points.map(([x, y]) => [x, y]);

export async function trainKMeans(data: Instances, options: KMeansOptions): Promise<KMeansFit> {
  const { maxIter, tol, seed, isSpherical } = options;
  let centres = options.initialCenters?.map((centre): Float64Array => Float64Array.from(centre));
  centres ??= await initialCentres(data, options);
  const isDrawn = data.size === 2 && centres.length <= MOST_DRAWN.centres;
  const points = isDrawn ? toPoints(await draw(data, [], MOST_DRAWN.points, seed)) : undefined;
  const endRound = data.call.iterate(message('iterations.kMeans'), message('iterations.cost'));
  let [cost, iterations, hasMoved] = [0, 0, true];
  for (; hasMoved && iterations < maxIter; iterations++) {
    const previous: Centres = centres;
    const found = await data.run(assign, previous);
    cost = isSpherical ? found.cost / 2 : found.cost;
    endRound(cost, points && { kind: 'clusters', centres: toPoints(previous), ...(iterations === 0 && { points }) });
    centres = meansOf(found.sums, isSpherical ? Float64Array.from(found.sums, norm) : found.weights, previous);
    hasMoved = centres.some((centre, k) => squaredDistance(centre, previous[k]) > tol * tol);
  }
  return { centres: centres.map((centre) => Array.from(centre)), cost, iterations };
}
