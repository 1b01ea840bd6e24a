// Alternating least squares. The ratings stay on the executors; each half-round broadcasts one side's factors.
import { message } from '../../engine/events/message.ts';
import { XorShiftRandom } from '../../engine/random/xor-shift-random.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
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
  seed: number | bigint;
  numUserBlocks: number;
  numItemBlocks: number;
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

/** Scala's `byteswap64`, which spreads the bits of a seed. */
function scramble(seed: bigint): bigint {
  const [factor, bytes] = [0x9e3775cd9e3775cdn, new DataView(new ArrayBuffer(8))];
  bytes.setBigInt64(0, seed * factor, true);
  return BigInt.asIntN(64, bytes.getBigInt64(0) * factor);
}

/** Spark's own first factors: each block of ids draws vectors of length 1 from a generator of its own. */
function randomFactors(ids: Int32Array, rank: number, blocks: number, seed: bigint): Float64Array {
  const [values, generators] = [new Float64Array(ids.length * rank), new Map<number, XorShiftRandom>()];
  ids.forEach((id, at) => {
    const block = ((id % blocks) + blocks) % blocks;
    const random = generators.get(block) ?? new XorShiftRandom(scramble(seed ^ BigInt(block)));
    generators.set(block, random);
    const drawn = new Float32Array(rank).map(() => random.nextGaussian());
    const scale = Math.fround(1 / Math.fround(norm(drawn)));
    values.set(
      drawn.map((value) => value * scale),
      at * rank,
    );
  });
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
    if (!listed) throw new SparkError(errors.noRatings(call.operation, names[2]));
    const [known, count] = [call.sc.broadcast(listed.ids), call.sc.defaultParallelism];
    const [byUser, byItem] = ([0, 1] as Side[]).map((side) => {
      const dealt = call.step(columns, 'dealRatings').flatMap(dealRatings(side, count)).partitionBy(count);
      return call
        .step(dealt, side ? 'ratingsByItem' : 'ratingsByUser')
        .mapPartitions(groupRatings(side, known))
        .cache();
    });
    cached.push(byUser, byItem);
    const [seeds, blocks] = [new XorShiftRandom(options.seed), [options.numUserBlocks, options.numItemBlocks]];
    const [users, items] = listed.ids.map((ids, side) =>
      randomFactors(ids, options.rank, blocks[side], seeds.nextLong()),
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
