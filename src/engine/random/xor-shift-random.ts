import { JavaRandom } from './java-random.ts';
import { finalizeHash, mix } from './murmur3.ts';

const SCALA_ARRAY_SEED = 0x3c074a61;

const swapBytes = (word: number): number =>
  (word << 24) | ((word & 0xff00) << 8) | ((word >>> 8) & 0xff00) | (word >>> 24);

/** The sequence of Spark's own generator, which `repartition`, `rand` and DataFrame samples draw from. */
export class XorShiftRandom extends JavaRandom {
  /** The 64 bits of state, in halves, which is many times quicker than a bigint. */
  private high: number;
  private low: number;

  constructor(seed: number | bigint) {
    super(0n);
    const [high, low] = [32n, 0n].map((shift) => swapBytes(Number(BigInt.asIntN(32, BigInt(seed) >> shift))));
    const hash = (start: number): number => finalizeHash(mix(mix(start, high), low), 8);
    this.low = hash(SCALA_ARRAY_SEED);
    this.high = hash(this.low);
  }

  /** Shifts left by 21, right by 35 and left by 4, each time taking the exclusive or. */
  protected override nextBits(count: number): number {
    const high = this.high ^ ((this.high << 21) | (this.low >>> 11));
    const low = this.low ^ (this.low << 21) ^ (high >>> 3);
    this.high = high ^ ((high << 4) | (low >>> 28));
    this.low = low ^ (low << 4);
    return this.low & (2 ** count - 1);
  }
}
