// Which records the option `samplingRatio` shows to schema inference. Spark's seed is fixed, so these are its own.
import { JavaRandom } from '../../engine/random/java-random.ts';
import { XorShiftRandom } from '../../engine/random/xor-shift-random.ts';
import type { Options } from './options.ts';
import { isByLine } from './text.ts';

const SEED = 1;
/** Up to this ratio, an RDD draws the gaps between the records that it takes. */
const MOST_FOR_GAPS = 0.4;

export const isSampled = (options: Options): boolean => Number(options.samplingratio ?? 1) <= 0.99;

/** Says of each record of a partition in turn whether it is taken. Lines are sampled as a DataFrame, others as an RDD. */
export function samplerOf(partition: number, options: Options): () => boolean {
  const [ratio, seeds] = [Number(options.samplingratio), new JavaRandom(BigInt(SEED))];
  const random = new XorShiftRandom(
    isByLine(options) ? SEED + partition : Array.from({ length: partition + 1 }, () => seeds.nextLong())[partition],
  );
  if (isByLine(options) || ratio > MOST_FOR_GAPS) return () => random.nextDouble() < ratio;
  const nextGap = (): number => Math.floor(Math.log(random.nextDouble()) / Math.log1p(-ratio));
  let gap = nextGap();
  return () => {
    if (gap-- > 0) return false;
    gap = nextGap();
    return true;
  };
}
