const MULTIPLIER = 0x5deece66dn;

/** The sequence of `java.util.Random`, for the few places where Spark's layout depends on it. */
export class JavaRandom {
  protected state: bigint;

  constructor(seed: bigint) {
    this.state = BigInt.asUintN(48, seed ^ MULTIPLIER);
  }

  nextInt(bound: number): number {
    const isPowerOfTwo = (bound & (bound - 1)) === 0;
    if (isPowerOfTwo) return Math.floor((bound * this.next31Bits()) / 2 ** 31);
    for (;;) {
      const bits = this.next31Bits();
      if (bits - (bits % bound) + bound - 1 < 2 ** 31) return bits % bound;
    }
  }

  protected next31Bits(): number {
    this.state = BigInt.asUintN(48, this.state * MULTIPLIER + 11n);
    return Number(this.state >> 17n);
  }
}
