// Option, Try and Either.
import { PREVIEW, preview } from '../../rdd/records/preview.ts';
import { caught, EXCEPTIONS, isNonFatal, raise, type Throwable } from './exceptions.ts';
import { CaseClass, equal, show } from './values.ts';

export type Fn<Result = unknown> = (...args: unknown[]) => Result;
export type PartialFunction = Fn & { isDefinedAt: Fn<boolean> };

/** A value, or a reason why there is none. */
abstract class Outcome extends CaseClass {
  abstract readonly isDefined: boolean;
  declare readonly value: unknown;

  /** The same kind of thing, with a value. */
  protected abstract wrap(compute: () => unknown): Outcome;
  abstract get(): unknown;

  map(f: Fn): Outcome {
    return this.isDefined ? this.wrap(() => f(this.value)) : this;
  }

  flatMap(f: Fn): unknown {
    return this.isDefined ? f(this.value) : this;
  }

  foreach(f: Fn): void {
    if (this.isDefined) f(this.value);
  }

  getOrElse(otherwise: Fn): unknown {
    return this.isDefined ? this.value : otherwise();
  }

  orElse(otherwise: Fn): unknown {
    return this.isDefined ? this : otherwise();
  }

  /** `otherwise` is given the reason. */
  fold(otherwise: Fn, f: Fn): unknown {
    return (this.isDefined ? f : otherwise)(this.value);
  }

  exists(holds: Fn<boolean>): boolean {
    return this.isDefined && holds(this.value);
  }

  forall(holds: Fn<boolean>): boolean {
    return !this.isDefined || holds(this.value);
  }

  contains(item: unknown): boolean {
    return this.isDefined && equal(this.value, item);
  }

  toOption(): Option {
    return this.isDefined ? new Some(this.value) : None;
  }

  [Symbol.iterator](): Iterator<unknown> {
    return (this.isDefined ? [this.value] : [])[Symbol.iterator]();
  }

  [PREVIEW](): string {
    return 'value' in this ? `${this.productPrefix}(${preview(this.value)})` : 'None';
  }
}

export class Option extends Outcome {
  get productPrefix(): string {
    return this.isDefined ? 'Some' : 'None';
  }

  get className(): string {
    return this.isDefined ? 'scala.Some' : 'scala.None$';
  }

  get isDefined(): boolean {
    return false;
  }

  protected wrap(compute: () => unknown): Option {
    return new Some(compute());
  }

  get(): unknown {
    return this.isDefined ? this.value : raise('NoSuchElementException', 'None.get');
  }

  filter(holds: Fn<boolean>): Option {
    return this.exists(holds) ? this : None;
  }

  collect(f: PartialFunction): unknown {
    return this.filter(f.isDefinedAt).map(f);
  }

  override equals(other: unknown): boolean {
    return other instanceof Option && other.isDefined === this.isDefined && equal(other.value, this.value);
  }
}

export class Some extends Option {
  constructor(override readonly value: unknown) {
    super();
  }

  override get isDefined(): boolean {
    return true;
  }
}

export const None = new Option();

/** Null and undefined are None. */
export const option = (value: unknown, convert?: (value: never) => unknown): Option =>
  value == null ? None : new Some(convert ? convert(value as never) : value);
export const orNull = (given: Option, convert?: Fn): unknown =>
  !given.isDefined ? null : convert ? convert(given.value) : given.value;

/** An outcome that holds something either way. */
abstract class TwoSided extends Outcome {
  constructor(
    readonly isDefined: boolean,
    override readonly value: unknown,
  ) {
    super();
  }

  override get productValues(): unknown[] {
    return [this.value];
  }

  override equals(other: unknown): boolean {
    return super.equals(other) && (other as TwoSided).isDefined === this.isDefined;
  }
}

export class Try extends TwoSided {
  get productPrefix(): string {
    return this.isDefined ? 'Success' : 'Failure';
  }

  protected wrap(compute: () => unknown): Try {
    return attempt(compute);
  }

  get(): unknown {
    if (this.isDefined) return this.value;
    throw this.value;
  }

  override flatMap(f: Fn): unknown {
    return this.isDefined ? flatten(this.map(f) as Try) : this;
  }

  filter(holds: Fn<boolean>): unknown {
    return this.flatMap((value) =>
      holds(value) ? this : raise('NoSuchElementException', `Predicate does not hold for ${show(value)}`),
    );
  }

  recover(f: PartialFunction): Try {
    return !this.isDefined && f.isDefinedAt(this.value) ? attempt(() => f(this.value)) : this;
  }

  recoverWith(f: PartialFunction): Try {
    const recovered = this.recover(f);
    return recovered === this ? this : flatten(recovered);
  }

  failed(): Try {
    return new Try(
      !this.isDefined,
      this.isDefined ? new EXCEPTIONS.UnsupportedOperationException().init('Success.failed') : this.value,
    );
  }
}

const flatten = (nested: Try): Try => (nested.isDefined ? (nested.value as Try) : nested);

export function attempt(compute: () => unknown): Try {
  try {
    return new Try(true, compute());
  } catch (error) {
    const seen: Throwable = caught(error);
    if (!isNonFatal(seen)) throw error;
    return new Try(false, seen);
  }
}

export class Either extends TwoSided {
  get productPrefix(): string {
    return this.isDefined ? 'Right' : 'Left';
  }

  protected wrap(compute: () => unknown): Either {
    return new Either(true, compute());
  }

  get(): unknown {
    return this.isDefined ? this.value : raise('NoSuchElementException', 'Either.get on the other side');
  }

  swap(): Either {
    return new Either(!this.isDefined, this.value);
  }
}
