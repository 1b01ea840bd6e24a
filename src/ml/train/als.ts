// Alternating least squares. The ratings stay on the executors; each half-round broadcasts one side's factors.
import { message } from '../../engine/events/message.ts';
import { seededRandom } from '../../engine/random/seeded-random.ts';
import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { gaussian } from '../data/random.ts';
import { concatenate, pass, runPass } from '../data/tasks.ts';
import { dot, norm, sum } from '../linalg/arrays.ts';
import { factorise, OuterProducts, substitute, triangleAt } from '../linalg/cholesky.ts';
import {
  dealRatings,
  groupRatings,
  listIds,
  packRatings,
  type Rating,
  type RatingBlock,
  type Side,
} from './ratings.ts';

export interface AlsOptions {
  rank: number;
  maxIter: number;
  regParam: number;
  implicitPrefs: boolean;
  alpha: number;
  nonnegative: boolean;
  seed: number;
}

/** The factors of `ids[n]`, which ascend, are the nth run of `rank` values. */
export interface Factors {
  ids: Int32Array;
  values: Float32Array;
}

interface HalfRound extends AlsOptions {
  /** The other side's factors, and for implicit preferences the sum of their outer products. */
  fixed: Float64Array;
  gram: Float64Array;
}

/** Coordinate descent. It keeps x nonnegative if asked, and also copes with equations that have many solutions. */
function relax(a: Float64Array, b: Float64Array, x: Float64Array, floor: number): void {
  x.fill(0);
  for (let sweep = 0, change = Infinity; sweep < 400 && change > 1e-7; sweep++) {
    change = 0;
    for (let i = 0; i < x.length; i++) {
      let rest = b[i];
      for (let j = 0; j < x.length; j++) rest -= a[triangleAt(i, j)] * x[j];
      const next = Math.max(floor, x[i] + (rest / a[triangleAt(i, i)] || 0));
      change = Math.max(change, Math.abs(next - x[i]));
      x[i] = next;
    }
  }
}

const solveFactors = pass(
  'solveFactors',
  ({ side, owners, ends, others, ratings }: RatingBlock, state: HalfRound) => {
    const { rank, regParam, implicitPrefs, alpha, nonnegative, fixed, gram } = state;
    const solved = new Float32Array(owners.length * rank);
    // Each owner's factors x solve the normal equations A x = b.
    const products = new OuterProducts(fixed, rank);
    const [a, factor, b, x] = [products.triangle, gram.slice(), new Float64Array(rank), new Float64Array(rank)];
    let error = 0;
    for (let owner = 0, at = 0; owner < owners.length; owner++) {
      a.set(gram);
      b.fill(0);
      let counted = 0;
      for (; at < ends[owner]; at++) {
        const rating = ratings[at];
        const confidence = implicitPrefs ? alpha * Math.abs(rating) : 1;
        const target = !implicitPrefs ? rating : rating > 0 ? 1 + confidence : 0;
        const offset = others[at] * rank;
        for (let j = 0; j < rank; j++) b[j] += target * fixed[offset + j];
        products.add(offset, confidence);
        error += implicitPrefs ? target : rating * rating;
        if (!implicitPrefs || rating > 0) counted++;
      }
      products.finish();
      for (let j = 0; j < rank; j++) a[triangleAt(j, j)] += regParam * counted;
      factor.set(a);
      x.set(b);
      if (!nonnegative && factorise(factor, rank)) substitute(factor, x);
      else relax(a, b, x, nonnegative ? 0 : -Infinity);
      // At the solution, the squared error follows from the equations, with no second look at the ratings.
      error -= dot(x, b) + regParam * counted * dot(x, x);
      solved.set(x, owner * rank);
    }
    return [{ side, owners, solved, error }];
  },
  concatenate,
);

function randomFactors(count: number, { rank, seed }: AlsOptions): Float64Array {
  const random = seededRandom(seed, -1);
  const values = new Float64Array(count * rank).map(() => Math.abs(gaussian(random)));
  for (let start = 0; start < values.length; start += rank) {
    const own = values.subarray(start, start + rank);
    const length = norm(own);
    own.forEach((value, j) => (own[j] = value / length));
  }
  return values;
}

/** Overwrites `free` with the best factors given `fixed`, and returns the squared error that remains. */
async function solveSide(
  call: LibraryCall,
  blocks: RDD<RatingBlock>,
  [free, fixed]: Float64Array[],
  options: AlsOptions,
): Promise<number> {
  const { rank, implicitPrefs } = options;
  const products = new OuterProducts(fixed, rank);
  for (let start = 0; implicitPrefs && start < fixed.length; start += rank) products.add(start, 1);
  const gram = products.finish();
  const parts = (await runPass(call, blocks, solveFactors, { ...options, fixed, gram })) ?? [];
  for (const { owners, solved } of parts) {
    owners.forEach((owner, at) => free.set(solved.subarray(at * rank, (at + 1) * rank), owner * rank));
  }
  return sum(parts.map(({ error }) => error));
}

/** `names` are what errors call a rating's three fields. */
export async function trainAls(
  call: LibraryCall,
  ratings: RDD<Rating>,
  names: string[],
  options: AlsOptions,
): Promise<{ users: Factors; items: Factors }> {
  const columns = call.step(ratings, 'ratingColumns').mapPartitions(packRatings(names)).cache();
  const cached: RDD<unknown>[] = [columns];
  try {
    const listed = await runPass(call, columns, listIds, null);
    if (!listed) throw new SparkError(`${call.operation} was given an empty dataset: ${names[2]} has no ratings.`);
    const [known, count] = [call.sc.broadcast(listed.ids), call.sc.defaultParallelism];
    const [byUser, byItem] = ([0, 1] as Side[]).map((side) => {
      const dealt = call.step(columns, 'dealRatings').flatMap(dealRatings(side, count)).partitionBy(count);
      return call
        .step(dealt, side ? 'ratingsByItem' : 'ratingsByUser')
        .mapPartitions(groupRatings(side, known))
        .cache();
    });
    cached.push(byUser, byItem);
    const [users, items] = listed.ids.map(({ length }, side) =>
      randomFactors(length, { ...options, seed: options.seed + side }),
    );
    const endRound = call.iterate(
      message('iterations.als'),
      message(options.implicitPrefs ? 'iterations.weightedError' : 'iterations.trainingError'),
    );
    for (let round = 0; round < options.maxIter; round++) {
      await solveSide(call, byItem, [items, users], options);
      endRound(Math.sqrt(Math.max(0, await solveSide(call, byUser, [users, items], options)) / listed.count));
    }
    return {
      users: { ids: listed.ids[0], values: new Float32Array(users) },
      items: { ids: listed.ids[1], values: new Float32Array(items) },
    };
  } finally {
    for (const rdd of cached) rdd.unpersist();
  }
}
