import type { Application } from '../engine/driver/application.ts';
import { requireTask } from '../engine/executor/running-task.ts';
import { callSite, NAME_AS, registerNames, SHIP_AS, shippable } from '../engine/serialization/index.ts';
import { SparkError } from '../engine/spark-error.ts';
import { errors } from '../messages/en/errors/rdd.ts';
import { preview } from './records/preview.ts';

/**
 * A variable that tasks add to and only the driver reads. Each task adds to an empty copy, which is merged in when
 * the task succeeds. Extend it for a type of your own, and pass an instance to `sc.register`.
 */
export abstract class AccumulatorV2<In, Out> {
  abstract readonly value: Out;
  abstract add(item: In): void;
  abstract merge(other: this): void;
  abstract copy(): AccumulatorV2<In, Out>;
  abstract reset(): void;
}

/** Adds up numbers. */
export class DoubleAccumulator extends AccumulatorV2<number, number> {
  sum = 0;
  /** How many numbers were added. */
  count = 0;

  get value(): number {
    return this.sum;
  }

  get avg(): number {
    return this.sum / this.count;
  }

  get isZero(): boolean {
    return this.count === 0;
  }

  add(amount: number): void {
    if (typeof amount !== 'number') throw new TypeError(errors.notAnAmount(preview(amount)));
    this.sum += amount;
    this.count++;
  }

  merge(other: DoubleAccumulator): void {
    this.sum += other.sum;
    this.count += other.count;
  }

  copy(): DoubleAccumulator {
    return Object.assign(new DoubleAccumulator(), this);
  }

  reset(): void {
    this.sum = this.count = 0;
  }
}

/** Adds up whole numbers. */
export class LongAccumulator extends DoubleAccumulator {}

/** Gathers items into a list. */
export class CollectionAccumulator<T> extends AccumulatorV2<T, T[]> {
  value: T[] = [];

  add(item: T): void {
    this.value.push(item);
  }

  merge(other: CollectionAccumulator<T>): void {
    for (const item of other.value) this.value.push(item);
  }

  copy(): CollectionAccumulator<T> {
    return Object.assign(new CollectionAccumulator<T>(), { value: [...this.value] });
  }

  reset(): void {
    this.value = [];
  }
}

registerNames('rdd', { AccumulatorV2, CollectionAccumulator, DoubleAccumulator, LongAccumulator });

type Accumulator = AccumulatorV2<unknown, unknown>;

function refuseReading(): never {
  throw new SparkError(errors.accumulatorInTask());
}

/** What a task holds in place of an accumulator. */
const addOnly = shippable('rdd.accumulator', (id: number, empty: Accumulator) => {
  const handle = {
    /** What this task has added, which Scala lets it read. */
    ownShare(): Accumulator {
      const updates = requireTask('This accumulator').accumulatorUpdates;
      let update = updates.get(id) as Accumulator | undefined;
      if (!update) updates.set(id, (update = empty.copy()));
      return update;
    },
    add: (item: unknown): void => handle.ownShare().add(item),
  };
  for (const name of ['value', 'sum', 'count', 'avg']) Object.defineProperty(handle, name, { get: refuseReading });
  return handle;
});

/** @internal Ties an accumulator to an application, so that tasks can add to it and the picture shows it. */
export function register(application: Application, accumulator: Accumulator, name?: string): void {
  if (SHIP_AS in accumulator) throw new SparkError('Cannot register an Accumulator twice.');
  const { log } = application;
  const report = (task: number | null, update: unknown): void =>
    log.emit({
      type: 'accumulatorUpdated',
      accumulator: id,
      task,
      update: preview(update),
      value: preview(accumulator.value),
    });
  const id: number = application.accumulators.create(preview(accumulator.value), callSite(), (update, task) => {
    accumulator.merge(update as Accumulator);
    report(task, (update as Accumulator).value);
  });
  if (name) log.emit({ type: 'named', target: 'accumulator', id, name, by: 'setName' });

  const empty = accumulator.copy();
  empty.reset();
  const reporting = (method: (item?: unknown) => void) => (item?: unknown) => {
    method.call(accumulator, item);
    report(null, item ?? accumulator.value);
  };
  // Not enumerable, so that a `copy` that spreads the instance leaves them out.
  Object.defineProperties(accumulator, {
    add: { value: reporting(accumulator.add) },
    reset: { value: reporting(accumulator.reset) },
    [SHIP_AS]: { value: () => addOnly(id, empty) },
    [NAME_AS]: {
      value: (name: string) => log.emit({ type: 'named', target: 'accumulator', id, name, by: 'variable' }),
    },
  });
}
