import { registerNames } from '../../engine/serialization/index.ts';
import { PREVIEW } from '../../rdd/records/preview.ts';
import { decimalToNumber, formatDecimal, parseDecimal, rescale, tenTo } from '../values/decimal.ts';
import type { Long } from '../values/long.ts';

/** A decimal with more digits than a number holds. It prints them all, and in arithmetic it is the nearest number. */
export class LongDecimal {
  /** The digits, without their point. */
  readonly unscaled: Long;
  readonly scale: number;

  constructor(unscaled: Long, scale: number) {
    this.unscaled = unscaled;
    this.scale = scale;
  }

  valueOf(): number {
    return decimalToNumber(this.unscaled, this.scale);
  }

  toFixed(places = 0): string {
    return formatDecimal(rescale(this.unscaled, this.scale, places), places);
  }

  toString(): string {
    return this.toFixed(this.scale);
  }

  toJSON(): string {
    return this.toString();
  }

  /** @internal */
  [PREVIEW](): string {
    return this.toString();
  }

  /** @internal */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this.toString();
  }
}

/** Any 15 digits survive being a double. */
const SAFE = tenTo(15);

/** A number, if that prints as the same value. */
export function decimalToExternal(unscaled: Long, scale: number): number | LongDecimal {
  const nearest = decimalToNumber(unscaled, scale);
  if (-SAFE < unscaled && unscaled < SAFE) return nearest;
  const printed = parseDecimal(String(nearest));
  const isExact = printed && printed.scale <= scale && rescale(printed.unscaled, printed.scale, scale) === unscaled;
  return isExact ? nearest : new LongDecimal(unscaled, scale);
}

registerNames('sql', { LongDecimal });
