const MULTIPLIER = 0x5deece66dn;

/** The sequence of `java.util.Random`, for the few places where Spark's layout depends on it. */
export class JavaRandom {
  protected state: bigint;
  private spareGaussian: number | undefined;

  constructor(seed: bigint) {
    this.state = BigInt.asUintN(48, seed ^ MULTIPLIER);
  }

  nextInt(bound: number): number {
    const isPowerOfTwo = (bound & (bound - 1)) === 0;
    if (isPowerOfTwo) return Math.floor((bound * this.nextBits(31)) / 2 ** 31);
    for (;;) {
      const bits = this.nextBits(31);
      if (bits - (bits % bound) + bound - 1 < 2 ** 31) return bits % bound;
    }
  }

  /** Any of the 2³² ints. */
  nextWord(): number {
    return this.nextBits(32) | 0;
  }

  nextDouble(): number {
    return (this.nextBits(26) * 2 ** 27 + this.nextBits(27)) / 2 ** 53;
  }

  nextLong(): bigint {
    const nextWord = (): bigint => BigInt(this.nextWord());
    return BigInt.asIntN(64, (nextWord() << 32n) + nextWord());
  }

  /** Marsaglia's polar method, which makes two at a time. */
  nextGaussian(): number {
    const spare = this.spareGaussian;
    this.spareGaussian = undefined;
    if (spare !== undefined) return spare;
    for (;;) {
      const [x, y] = [2 * this.nextDouble() - 1, 2 * this.nextDouble() - 1];
      const square = x * x + y * y;
      if (square >= 1 || square === 0) continue;
      const factor = Math.sqrt((-2 * Math.log(square)) / square);
      this.spareGaussian = y * factor;
      return x * factor;
    }
  }

  /** At most 32. */
  protected nextBits(count: number): number {
    this.state = BigInt.asUintN(48, this.state * MULTIPLIER + 11n);
    return Number(this.state >> BigInt(48 - count));
  }
}
