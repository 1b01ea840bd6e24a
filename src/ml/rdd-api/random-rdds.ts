import { randomSeed } from '../../engine/random/seeded-random.ts';
import { shippable } from '../../engine/serialization/index.ts';
import type { SparkContext } from '../../rdd/context.ts';
import { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { poisson } from '../../engine/random/samplers.ts';
import { gamma, gaussian, partitionRandom, type Random } from '../data/random.ts';
import { tabulate } from '../linalg/arrays.ts';
import { DenseVector } from '../linalg/vector.ts';

const DISTRIBUTIONS = {
  uniform: (random: Random) => random(),
  normal: gaussian,
  logNormal: (random: Random, mean: number, std: number) => Math.exp(mean + std * gaussian(random)),
  poisson: (random: Random, mean: number) => poisson(mean, random),
  exponential: (random: Random, mean: number) => -mean * Math.log(1 - random()),
  gamma: (random: Random, shape: number, scale: number) => scale * gamma(random, shape),
};

export interface Draws {
  distribution: keyof typeof DISTRIBUTIONS;
  parameters: number[];
  count: number;
  /** The size of each vector; without it the records are numbers. */
  size?: number | null;
  numPartitions?: number | null;
  seed?: number | null;
}

const draw = shippable(
  'ml.draw',
  ({ distribution, parameters, size }: Draws, seed: number) =>
    function* (slots: Iterable<number>): Iterable<number | DenseVector> {
      const random = partitionRandom(seed);
      const next = (): number => DISTRIBUTIONS[distribution](random, parameters[0], parameters[1]);
      for (const _ of slots) yield size ? new DenseVector(tabulate(size, next)) : next();
    },
);

function randomRdd<Drawn>({ application }: SparkContext, draws: Draws): RDD<Drawn> {
  const call = new LibraryCall(application, `${draws.distribution}${draws.size ? 'Vector' : ''}RDD`);
  const slots = call.sc.range(0, draws.count, 1, draws.numPartitions || undefined);
  return call.result(slots).mapPartitions(draw(draws, draws.seed ?? randomSeed())) as RDD<Drawn>;
}

type Rest = [numPartitions?: number, seed?: number];

/** A maker of RDDs that takes the distribution's `arity` parameters first. */
function makers<Parameters extends number[]>(distribution: Draws['distribution'], arity: Parameters['length']) {
  const make = <Drawn>(sc: SparkContext, args: (number | undefined)[], isVector: boolean): RDD<Drawn> => {
    const parameters = args.splice(0, arity) as number[];
    const [count = 0, size] = args.splice(0, isVector ? 2 : 1);
    return randomRdd(sc, { distribution, parameters, count, size, numPartitions: args[0], seed: args[1] });
  };
  return [
    (sc: SparkContext, ...args: [...Parameters, size: number, ...Rest]) => make<number>(sc, args, false),
    (sc: SparkContext, ...args: [...Parameters, numRows: number, numCols: number, ...Rest]) =>
      make<DenseVector>(sc, args, true),
  ] as const;
}

const [uniformRDD, uniformVectorRDD] = makers<[]>('uniform', 0);
const [normalRDD, normalVectorRDD] = makers<[]>('normal', 0);
const [logNormalRDD, logNormalVectorRDD] = makers<[mean: number, std: number]>('logNormal', 2);
const [poissonRDD, poissonVectorRDD] = makers<[mean: number]>('poisson', 1);
const [exponentialRDD, exponentialVectorRDD] = makers<[mean: number]>('exponential', 1);
const [gammaRDD, gammaVectorRDD] = makers<[shape: number, scale: number]>('gamma', 2);

/** RDDs of independent draws. A seed repeats them, though not with Spark's numbers. */
export const RandomRDDs = {
  uniformRDD,
  uniformVectorRDD,
  normalRDD,
  normalVectorRDD,
  logNormalRDD,
  logNormalVectorRDD,
  poissonRDD,
  poissonVectorRDD,
  exponentialRDD,
  exponentialVectorRDD,
  gammaRDD,
  gammaVectorRDD,
};
