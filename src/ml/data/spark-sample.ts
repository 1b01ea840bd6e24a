// The rows that Scala's `takeSample(withReplacement = true)` draws, so that a seed starts a model where Spark's does.
import { requireTask } from '../../engine/executor/running-task.ts';
import { JavaRandom } from '../../engine/random/java-random.ts';
import { wellRandom } from '../../engine/random/well-random.ts';
import { XorShiftRandom } from '../../engine/random/xor-shift-random.ts';
import { denseRow, type Block } from './block.ts';
import type { Instances } from './instances.ts';
import type { Random } from './random.ts';
import { concatenate, pass } from './tasks.ts';

/** Up to this fraction, Spark draws the gaps between the rows that it takes. */
const SPARSE = 0.4;

/** How many more draws it takes for a product to fall to the limit. */
function drawsAbove(limit: number, product: number, random: Random): number {
  let count = 0;
  while ((product *= random()) > limit) count++;
  return count;
}

/** Each call gives the number of copies of the next row. */
function copiesOfEach(fraction: number, seed: bigint): () => number {
  const none = Math.exp(-fraction);
  if (fraction > SPARSE) {
    const random = wellRandom(seed);
    return () => drawsAbove(none, 1, random);
  }
  const generator = new XorShiftRandom(seed);
  const random = (): number => generator.nextDouble();
  const drawGap = (): number => Math.trunc(Math.log(Math.max(random(), 5e-11)) / -fraction);
  let gap = drawGap();
  return () => {
    if (gap-- > 0) return 0;
    const copies = 1 + drawsAbove(none, none + (1 - none) * random(), random);
    gap = drawGap();
    return copies;
  };
}

const sampleRows = pass(
  'sample',
  (block: Block, { fraction, seed }: { fraction: number; seed: number }) => {
    const seeds = new JavaRandom(BigInt(seed));
    for (let { partition } = requireTask('This draw'); partition > 0; partition--) seeds.nextLong();
    const [nextCopies, drawn] = [copiesOfEach(fraction, seeds.nextLong()), [] as Float64Array[]];
    for (let row = 0; row < block.rows; row++)
      for (let copies = nextCopies(); copies > 0; copies--) drawn.push(denseRow(block, row));
    return drawn;
  },
  concatenate,
);

export async function sampleWithReplacement(
  data: Instances,
  count: number,
  seed: number | bigint,
): Promise<Float64Array[]> {
  const random = new JavaRandom(BigInt(seed));
  const deviations = count < 6 ? 12 : count < 16 ? 9 : 6;
  const fraction = (count + deviations * Math.sqrt(count)) / data.rows;
  let drawn: Float64Array[] = [];
  while (drawn.length < count) drawn = await data.run(sampleRows, { fraction, seed: random.nextWord() });
  for (let last = drawn.length - 1; last > 0; last--) {
    const other = random.nextInt(last + 1);
    [drawn[last], drawn[other]] = [drawn[other], drawn[last]];
  }
  return drawn.slice(0, count);
}
