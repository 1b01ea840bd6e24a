// Alternating least squares. The ratings stay on the executors; each half-round broadcasts one side's factors.
import { seededRandom } from '../../engine/random/seeded-random.ts';
import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { gaussian } from '../data/random.ts';
import { concatenate, pass, runPass } from '../data/tasks.ts';
import { dot, norm, sum } from '../linalg/arrays.ts';
import { addOuterProduct, factorise, substitute, triangleAt, triangleSize } from '../linalg/cholesky.ts';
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

/** The normal equations of one user or item. Ratings are added four at a time, which reads and writes A a quarter as often. */
class Equations {
  readonly a: Float64Array;
  readonly b: Float64Array;
  private readonly fixed: Float64Array;
  private readonly offsets = new Int32Array(4);
  private readonly confidences = new Float64Array(4);
  private waiting = 0;

  constructor({ rank, fixed }: HalfRound) {
    this.a = new Float64Array(triangleSize(rank));
    this.b = new Float64Array(rank);
    this.fixed = fixed;
  }

  add(other: number, confidence: number, target: number): void {
    const { b, fixed } = this;
    const offset = other * b.length;
    for (let j = 0; j < b.length; j++) b[j] += target * fixed[offset + j];
    this.offsets[this.waiting] = offset;
    this.confidences[this.waiting] = confidence;
    if (++this.waiting === 4) this.flush();
  }

  flush(): void {
    const { a, fixed, offsets, confidences } = this;
    for (let slot = this.waiting; slot < 4; slot++) confidences[slot] = 0;
    this.waiting = 0;
    const p = offsets[0];
    const q = offsets[1];
    const r = offsets[2];
    const s = offsets[3];
    for (let row = 0, at = 0, rank = this.b.length; row < rank; row++) {
      const ofP = confidences[0] * fixed[p + row];
      const ofQ = confidences[1] * fixed[q + row];
      const ofR = confidences[2] * fixed[r + row];
      const ofS = confidences[3] * fixed[s + row];
      for (let j = 0; j <= row; j++)
        a[at++] += ofP * fixed[p + j] + ofQ * fixed[q + j] + ofR * fixed[r + j] + ofS * fixed[s + j];
    }
  }
}

const solveFactors = pass(
  'solve factors',
  ({ owners, ends, others, ratings }: RatingBlock, state: HalfRound) => {
    const { rank, regParam, implicitPrefs, alpha, nonnegative, gram } = state;
    const solved = new Float32Array(owners.length * rank);
    const equations = new Equations(state);
    const [{ a, b }, factor, x] = [equations, gram.slice(), new Float64Array(rank)];
    let error = 0;
    for (let owner = 0, at = 0; owner < owners.length; owner++) {
      a.set(gram);
      b.fill(0);
      let counted = 0;
      for (; at < ends[owner]; at++) {
        const rating = ratings[at];
        const confidence = implicitPrefs ? alpha * Math.abs(rating) : 1;
        const target = !implicitPrefs ? rating : rating > 0 ? 1 + confidence : 0;
        equations.add(others[at], confidence, target);
        error += implicitPrefs ? target : rating * rating;
        if (!implicitPrefs || rating > 0) counted++;
      }
      equations.flush();
      for (let j = 0; j < rank; j++) a[triangleAt(j, j)] += regParam * counted;
      factor.set(a);
      x.set(b);
      if (!nonnegative && factorise(factor, rank)) substitute(factor, x);
      else relax(a, b, x, nonnegative ? 0 : -Infinity);
      // At the solution, the squared error follows from the equations, with no second look at the ratings.
      error -= dot(x, b) + regParam * counted * dot(x, x);
      solved.set(x, owner * rank);
    }
    return [{ owners, solved, error }];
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
  const gram = new Float64Array(triangleSize(rank));
  for (let start = 0; implicitPrefs && start < fixed.length; start += rank)
    addOuterProduct(gram, fixed, start, rank, 1);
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
  const columns = call.step(ratings, 'rating columns').mapPartitions(packRatings(names)).cache();
  const cached: RDD<unknown>[] = [columns];
  try {
    const listed = await runPass(call, columns, listIds, null);
    if (!listed) throw new SparkError(`${call.operation} was given an empty dataset: ${names[2]} has no ratings.`);
    const [known, count] = [call.sc.broadcast(listed.ids), call.sc.defaultParallelism];
    const [byUser, byItem] = ([0, 1] as Side[]).map((side) => {
      const dealt = call.step(columns, 'deal ratings').flatMap(dealRatings(side, count)).partitionBy(count);
      return call
        .step(dealt, side ? 'ratings by item' : 'ratings by user')
        .mapPartitions(groupRatings(side, known))
        .cache();
    });
    cached.push(byUser, byItem);
    const [users, items] = listed.ids.map(({ length }, side) =>
      randomFactors(length, { ...options, seed: options.seed + side }),
    );
    const endRound = call.iterate('ALS', options.implicitPrefs ? 'weighted error' : 'training RMSE');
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
