// The type classes Ordering and Numeric.
import { compareKeys } from '../../rdd/keys/ordering.ts';
import { addLongs, double, float, multiplyLongs, unbox } from './numbers.ts';
import type { Fn, Option } from './option.ts';
import { ScalaObject } from './values.ts';

export abstract class Ordering extends ScalaObject {
  abstract compare(a: unknown, b: unknown): number;

  get isSerializable(): boolean {
    return true;
  }

  reverse(): Ordering {
    return new Reversed(this);
  }

  on(key: Fn): Ordering {
    return new ByKey(key, this);
  }

  orElse(next: Ordering): Ordering {
    return new ByKey(twice, new ByFields([this, next]));
  }
}

export const twice = (value: unknown): unknown[] => [value, value];

/** Numbers, strings, tuples of them and whatever is `Ordered`: the order that the engine knows. */
export class Natural extends Ordering {
  compare(a: unknown, b: unknown): number {
    return compareKeys(a, b);
  }
}

export const natural = new Natural();

export class Reversed extends Ordering {
  constructor(readonly inner: Ordering) {
    super();
  }

  compare(a: unknown, b: unknown): number {
    return this.inner.compare(b, a);
  }
}

export class ByKey extends Ordering {
  constructor(
    readonly key: Fn,
    readonly inner: Ordering,
  ) {
    super();
  }

  compare(a: unknown, b: unknown): number {
    return this.inner.compare(this.key(a), this.key(b));
  }
}

export class ByLessThan extends Ordering {
  constructor(private readonly isLess: Fn<boolean>) {
    super();
  }

  compare(a: unknown, b: unknown): number {
    return this.isLess(a, b) ? -1 : Number(this.isLess(b, a));
  }
}

export class ByFields extends Ordering {
  constructor(private readonly fields: Ordering[]) {
    super();
  }

  compare(a: unknown, b: unknown): number {
    let order = 0;
    for (let at = 0; order === 0 && at < this.fields.length; at++)
      order = this.fields[at].compare((a as unknown[])[at], (b as unknown[])[at]);
    return order;
  }
}

export const tupleOrdering = (fields: Ordering[]): Ordering =>
  fields.every((field) => field === natural) ? natural : new ByFields(fields);

export class NoneFirst extends Ordering {
  constructor(private readonly inner: Ordering) {
    super();
  }

  compare(a: Option, b: Option): number {
    return a.isDefined && b.isDefined
      ? this.inner.compare(a.value, b.value)
      : Number(a.isDefined) - Number(b.isDefined);
  }
}

export interface Numeric<Value> {
  fromInt(value: number): Value;
  plus(a: Value, b: Value): Value;
  times(a: Value, b: Value): Value;
  toDouble(value: Value): number;
}

function fractional(box: (value: number) => ReturnType<typeof double>): Numeric<ReturnType<typeof double>> {
  return {
    fromInt: box,
    plus: (a, b) => box(unbox(a) + unbox(b)),
    times: (a, b) => box(unbox(a) * unbox(b)),
    toDouble: unbox,
  };
}

export const IntIsNumeric: Numeric<number> = {
  fromInt: Number,
  plus: (a, b) => (a + b) | 0,
  times: Math.imul,
  toDouble: Number,
};
export const LongIsNumeric: Numeric<number | bigint> = {
  fromInt: Number,
  plus: addLongs,
  times: multiplyLongs,
  toDouble: Number,
};
export const DoubleIsNumeric = fractional(double);
export const FloatIsNumeric = fractional(float);
