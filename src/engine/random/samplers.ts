// How Scala's RDDs draw samples, so that a seed picks the records that it picks on Spark.
import { JavaRandom } from './java-random.ts';
import { wellRandom } from './well-random.ts';
import { XorShiftRandom } from './xor-shift-random.ts';

type Random = () => number;
/** Each call gives the number of copies of the next record. */
export type Sampler = () => number;
export type Seed = number | bigint;

/** Up to this fraction, Spark draws the gaps between the records that it takes. */
const SPARSE = 0.4;
/** From this mean on, Spark draws by another method, which is not followed here. */
const LARGE_MEAN = 40;

export function uniform(seed: Seed): Random {
  const generator = new XorShiftRandom(seed);
  return () => generator.nextDouble();
}

/** A Poisson draw: the number of arrivals in this much time. */
export function poisson(mean: number, random: Random): number {
  let count = -1;
  for (let time = 0; time < mean; count++) time -= Math.log(1 - random());
  return Math.max(0, count);
}

/** How many more draws it takes for a product to fall to the limit. */
function drawsAbove(limit: number, product: number, random: Random): number {
  let count = 0;
  while ((product *= random()) > limit) count++;
  return count;
}

export function poissonSampler(mean: number, seed: bigint): Sampler {
  const [none, random] = [Math.exp(-mean), wellRandom(seed)];
  return mean < LARGE_MEAN ? () => drawsAbove(none, 1, random) : () => poisson(mean, random);
}

/** `logOfNone` is the logarithm of the chance that a record is passed over. */
function withGaps(logOfNone: number, random: Random, copies: Sampler): Sampler {
  const drawGap = (): number => Math.trunc(Math.log(Math.max(random(), 5e-11)) / logOfNone);
  let gap = drawGap();
  return () => {
    if (gap-- > 0) return 0;
    const count = copies();
    gap = drawGap();
    return count;
  };
}

/** The sampler of one partition of `rdd.sample`. */
export function partitionSampler(withReplacement: boolean, fraction: number, seed: Seed, partition: number): Sampler {
  if (fraction === 0) return () => 0;
  const seeds = new JavaRandom(BigInt(seed));
  for (let skipped = 0; skipped < partition; skipped++) seeds.nextLong();
  const own = seeds.nextLong();
  const [random, none] = [uniform(own), Math.exp(-fraction)];
  if (fraction > SPARSE) return withReplacement ? poissonSampler(fraction, own) : () => Number(random() <= fraction);
  return withReplacement
    ? withGaps(-fraction, random, () => 1 + drawsAbove(none, none + (1 - none) * random(), random))
    : withGaps(Math.log1p(-fraction), random, () => 1);
}

export interface ExactSample {
  withReplacement: boolean;
  wanted: number;
  total: number;
  seed: Seed;
}

/** A fraction that gives too few records about once in 10,000 times. */
function safeFraction({ withReplacement, wanted, total }: ExactSample): number {
  if (withReplacement) return (wanted + (wanted < 6 ? 12 : wanted < 16 ? 9 : 6) * Math.sqrt(wanted)) / total;
  const [share, margin] = [wanted / total, -Math.log(1e-4) / total];
  return Math.min(1, share + margin + Math.sqrt(margin * margin + 2 * margin * share));
}

/** `takeSample`: has `draw` sample somewhat more than are wanted, and keeps that many at random. */
export async function drawExactly<T>(
  sample: ExactSample,
  draw: (fraction: number, seed: number) => Promise<T[]>,
  all?: T[],
): Promise<T[]> {
  const random = new JavaRandom(BigInt(sample.seed));
  let drawn = all ?? [];
  if (!all) while (drawn.length < sample.wanted) drawn = await draw(safeFraction(sample), random.nextWord());
  for (let last = drawn.length - 1; last > 0; last--) {
    const other = random.nextInt(last + 1);
    [drawn[last], drawn[other]] = [drawn[other], drawn[last]];
  }
  return drawn.slice(0, sample.wanted);
}
