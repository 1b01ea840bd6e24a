import { registerNames } from '../../engine/serialization/index.ts';
import { errors } from '../../messages/en/errors/streaming.ts';
import { preview } from '../../rdd/records/preview.ts';

/** A length of time. Make one with `Seconds`, `Milliseconds` or `Minutes`. */
export class Duration {
  constructor(readonly milliseconds: number) {}

  plus(other: Duration): Duration {
    return new Duration(this.milliseconds + other.milliseconds);
  }

  times(factor: number): Duration {
    return new Duration(this.milliseconds * factor);
  }

  toString(): string {
    return `${this.milliseconds} ms`;
  }
}

/** The time of a batch, in milliseconds since 1970. */
export class Time {
  constructor(readonly milliseconds: number) {}

  plus(duration: Duration): Time {
    return new Time(this.milliseconds + duration.milliseconds);
  }

  minus(duration: Duration): Time {
    return new Time(this.milliseconds - duration.milliseconds);
  }

  toString(): string {
    return `${this.milliseconds} ms`;
  }
}

export const Milliseconds = (count: number): Duration => new Duration(Math.round(count));
export const Seconds = (count: number): Duration => Milliseconds(count * 1000);
export const Minutes = (count: number): Duration => Seconds(count * 60);

registerNames('streaming', { Duration, Time, Milliseconds, Seconds, Minutes });

/** @internal */
export function millisecondsOf(duration: unknown, operation: string): number {
  if (duration instanceof Duration) return duration.milliseconds;
  throw new TypeError(errors.needsDuration(operation, preview(duration)));
}
