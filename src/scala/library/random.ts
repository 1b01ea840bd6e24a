import { JavaRandom } from '../../engine/random/java-random.ts';
import type { Long } from '../../sql/values/long.ts';
import type { Collection } from './collections/index.ts';
import { raise } from './exceptions.ts';

const ALPHANUMERIC = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

/** Scala's and Java's, which give the same sequence for a seed. */
export class Random extends JavaRandom {
  constructor(seed: Long = Math.floor(Math.random() * 2 ** 48)) {
    super(BigInt(seed));
  }

  setSeed(seed: Long): void {
    Object.assign(this, new Random(seed));
  }

  override nextInt(bound?: number): number {
    if (bound === undefined) return this.nextBits(32) | 0;
    return bound > 0 ? super.nextInt(bound) : raise('IllegalArgumentException', 'bound must be positive');
  }

  nextFloat(): number {
    return this.nextBits(24) / 2 ** 24;
  }

  nextBoolean(): boolean {
    return this.nextBits(1) === 1;
  }

  between(low: number, high: number): number {
    return low + this.nextInt(high - low);
  }

  nextPrintableChar(): string {
    return String.fromCharCode(this.between(33, 127));
  }

  nextAlphanumeric(): string {
    return ALPHANUMERIC[this.nextInt(ALPHANUMERIC.length)];
  }

  shuffle(collection: Collection): unknown {
    const items = [...collection];
    for (let count = items.length; count > 1; count--) {
      const other = this.nextInt(count);
      [items[count - 1], items[other]] = [items[other], items[count - 1]];
    }
    return collection.like(items);
  }
}

export const sharedRandom = new Random();
