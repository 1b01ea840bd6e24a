// Gives each vertex a number, by averaging over its neighbours until the numbers of a cluster are alike.
import { message } from '../../engine/events/message.ts';
import { seededRandom } from '../../engine/random/seeded-random.ts';
import { shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { gaussian } from '../data/random.ts';
import { pass, runPass } from '../data/tasks.ts';
import { mergeTallies, sum, tally } from '../linalg/arrays.ts';

export type Similarity = readonly [src: number, dst: number, weight?: number];
type ByVertex = Map<number, number>;

const listEdges = shippable('ml.listEdges', () => (edges: Iterable<Similarity>): Similarity[][] => {
  const listed = [...edges];
  const bad = listed.find(
    ([src, dst, weight = 1]) => src === null || dst === null || weight === null || !(weight >= 0),
  );
  if (bad) throw new SparkError(`A similarity needs two ids and a weight of at least 0, but one is (${bad}).`);
  return [listed.filter(([src, dst]) => src !== dst)];
});

/** For each vertex, the weighted sum of its neighbours' values, which are 1 unless they are given. */
const sumNeighbours = pass(
  'sumNeighbours',
  (edges: Similarity[], values: ByVertex | null) => {
    const sums: ByVertex = new Map();
    for (const [src, dst, weight = 1] of edges) {
      tally(sums, src, weight * (values?.get(dst) ?? 1));
      tally(sums, dst, weight * (values?.get(src) ?? 1));
    }
    return sums;
  },
  mergeTallies,
);

/** In the order of the ids. */
export async function embedVertices(
  call: LibraryCall,
  similarities: RDD<Similarity>,
  { maxIter, initMode }: { maxIter: number; initMode: string },
): Promise<ByVertex> {
  const edges = call.step(similarities, 'edgeBlocks').mapPartitions(listEdges()).cache();
  try {
    const degrees = [...((await runPass(call, edges, sumNeighbours, null)) ?? [])].sort((a, b) => a[0] - b[0]);
    const scaled = (valueOf: (id: number, degree: number) => number): ByVertex => {
      const values = degrees.map(([id, degree]) => valueOf(id, degree));
      const length = sum(values.map(Math.abs));
      return new Map(degrees.map(([id], at) => [id, values[at] / length]));
    };
    const [random, settled] = [seededRandom(0), Math.max(1e-5 / degrees.length, 1e-8)];
    const endRound = call.iterate(message('iterations.powerIteration'), message('iterations.totalChange'));
    let values = scaled((_, degree) => (initMode === 'degree' ? degree : gaussian(random)));
    for (let round = 0, change = Infinity, slowing = Infinity; round < maxIter && slowing > settled; round++) {
      const [before, sums] = [values, (await runPass(call, edges, sumNeighbours, values)) as ByVertex];
      values = scaled((id, degree) => Number(sums.get(id)) / Math.max(degree, Number.EPSILON));
      const moved = sum(Array.from(values, ([id, value]) => Math.abs(value - Number(before.get(id)))));
      [slowing, change] = [Math.abs(moved - change), moved];
      endRound(change);
    }
    return values;
  } finally {
    edges.unpersist();
  }
}
