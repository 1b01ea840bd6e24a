import { registerNames } from '../engine/serialization/index.ts';
import { errors } from '../messages/en/errors/rdd.ts';
import { BoxedNumber } from './keys/boxed-number.ts';
import { preview } from './records/preview.ts';

/** @internal */
export function checkNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  if (value instanceof BoxedNumber) return value.value;
  throw new TypeError(errors.needsNumbers(preview(value)));
}

/** The count, mean, spread and extremes of some numbers, gathered in one pass. */
export class StatCounter {
  count = 0;
  mean = 0;
  max = -Infinity;
  min = Infinity;
  /** The sum of squared distances from the mean. */
  private spread = 0;

  constructor(values: Iterable<number> = []) {
    for (const value of values) this.merge(value);
  }

  /** Adds a number, or all the numbers of another counter. */
  merge(other: number | StatCounter): this {
    if (typeof other === 'number') {
      const distance = other - this.mean;
      this.mean += distance / ++this.count;
      this.spread += distance * (other - this.mean);
      this.max = Math.max(this.max, other);
      this.min = Math.min(this.min, other);
    } else if (other.count > 0) {
      const count = this.count + other.count;
      const distance = other.mean - this.mean;
      this.spread += other.spread + (distance * distance * this.count * other.count) / count;
      this.mean = this.count === 0 ? other.mean : (this.mean * this.count + other.mean * other.count) / count;
      this.count = count;
      this.max = Math.max(this.max, other.max);
      this.min = Math.min(this.min, other.min);
    }
    return this;
  }

  get sum(): number {
    return this.count * this.mean;
  }

  /** Of the whole population: divided by the count. */
  get variance(): number {
    return this.spread / this.count;
  }

  /** Estimated from a sample: divided by one less than the count. */
  get sampleVariance(): number {
    return this.count > 1 ? this.spread / (this.count - 1) : NaN;
  }

  get stdev(): number {
    return Math.sqrt(this.variance);
  }

  get sampleStdev(): number {
    return Math.sqrt(this.sampleVariance);
  }

  toString(): string {
    const [mean, stdev, max, min] = [this.mean, this.stdev, this.max, this.min].map((value) => value.toFixed(6));
    return `(count: ${this.count}, mean: ${mean}, stdev: ${stdev}, max: ${max}, min: ${min})`;
  }

  /** @internal */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this.toString();
  }
}

registerNames('rdd', { StatCounter });
