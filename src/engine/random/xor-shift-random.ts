import { JavaRandom } from './java-random.ts';
import { finalizeHash, mix } from './murmur3.ts';

const SCALA_ARRAY_SEED = 0x3c074a61;

const swapBytes = (word: number): number =>
  (word << 24) | ((word & 0xff00) << 8) | ((word >>> 8) & 0xff00) | (word >>> 24);

/** The sequence of Spark's own generator, which picks where `repartition` starts dealing. */
export class XorShiftRandom extends JavaRandom {
  /** `seed` is a partition's number. */
  constructor(seed: number) {
    super(0n);
    const hash = (start: number): number => finalizeHash(mix(mix(start, 0), swapBytes(seed)), 8);
    const low = hash(SCALA_ARRAY_SEED);
    this.state = (BigInt(hash(low) >>> 0) << 32n) | BigInt(low >>> 0);
  }

  protected override next31Bits(): number {
    let state = BigInt.asUintN(64, this.state ^ (this.state << 21n));
    state ^= state >> 35n;
    this.state = BigInt.asUintN(64, state ^ (state << 4n));
    return Number(BigInt.asUintN(31, this.state));
  }
}
