// The transformations of a stream that look back over earlier batches: windows and state.
import { checkFunction } from '../../rdd/api/arguments.ts';
import { planOf } from '../../rdd/api/plan-of.ts';
import type { Pair } from '../../rdd/api/types.ts';
import type { Partitioner, Partitioning } from '../../rdd/keys/partitioner.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { reducedWindow, stateful, windowed, type WindowSize } from '../core/operators.ts';
import type { Label } from '../core/stream.ts';
import { hold, labelOf, unionOf, type Held } from './batch-rdds.ts';
import type { DStream } from './dstream.ts';
import type { Pairs } from './stateless.ts';
import { nextState, slideValue, TASK, type Merge, type Update } from './task-functions.ts';
import { millisecondsOf, type Duration } from './time.ts';

type Keep<K, V> = (pair: [K, V]) => unknown;

const sizeOf = ({ operation }: Label, window: unknown, slide: unknown): WindowSize => ({
  windowMs: millisecondsOf(window, operation),
  slideMs: slide === undefined ? null : millisecondsOf(slide, operation),
});

/** Scala overloads on whether the inverse function follows the first. Null stands for none too. */
const withInverse = (args: unknown[]): unknown[] =>
  typeof args[0] === 'function' || args[0] === null ? args : [null, ...args];

/** Every `slideDuration`, the records of the last `windowDuration`. Both are multiples of the batch interval. */
export function window<T>(this: DStream<T>, windowDuration: Duration, slideDuration?: Duration): DStream<T> {
  const label = labelOf('window');
  return windowOf(this, label, sizeOf(label, windowDuration, slideDuration));
}

/** One record for each window: all its records, merged. */
export function reduceByWindow<T>(
  this: DStream<T>,
  f: Merge<T>,
  windowDuration: Duration,
  slideDuration: Duration,
): DStream<T>;
export function reduceByWindow<T>(
  this: DStream<T>,
  f: Merge<T>,
  inverse: Merge<T>,
  windowDuration: Duration,
  slideDuration: Duration,
): DStream<T>;
export function reduceByWindow<T>(this: DStream<T>, f: Merge<T>, ...args: unknown[]): DStream<T> {
  const label = labelOf('reduceByWindow');
  const [inverse, window, slide] = withInverse(args);
  const size = sizeOf(label, window, slide);
  checkFunction(f, label.operation);
  if (inverse) return reduceAll(this, label, f, inverse as Merge<T>, size);
  return windowOf(this.reduceAs(label, f), label, size).reduceAs(label, f);
}

/** One record for each window: how many it has. It needs `ssc.checkpoint`. */
export function countByWindow(
  this: DStream<unknown>,
  windowDuration: Duration,
  slideDuration: Duration,
): DStream<number> {
  const label = labelOf('countByWindow');
  const ones = this.derive<number>(label, (call, rdd) => call.step(rdd).map(TASK.one));
  return reduceAll(ones, label, TASK.add, TASK.subtract, sizeOf(label, windowDuration, slideDuration));
}

/** Each distinct record of a window, and how often it occurs there. It needs `ssc.checkpoint`. */
export function countByValueAndWindow<T>(
  this: DStream<T>,
  windowDuration: Duration,
  slideDuration: Duration,
  numPartitions?: number,
): DStream<[T, number]> {
  const label = labelOf('countByValueAndWindow');
  const size = sizeOf(label, windowDuration, slideDuration);
  const ones = this.derive(label, (call, rdd) => call.step(rdd).map(TASK.withOne));
  return reduceIncrementally<T, number>(
    ones,
    label,
    TASK.add,
    TASK.subtract,
    size,
    this.partitionerOf(numPartitions),
    TASK.isCounted,
  );
}

/** Each key's values in a window. */
export function groupByKeyAndWindow<K, V>(
  this: Pairs<K, V>,
  windowDuration: Duration,
  slideDuration?: Duration,
  partitioning?: Partitioning<K>,
): DStream<[K, V[]]> {
  const label = labelOf('groupByKeyAndWindow');
  const partitioner = this.partitionerOf(partitioning);
  const grouped = this.derive(label, (_, rdd) => rdd.groupByKey(partitioner));
  return windowOf(grouped, label, sizeOf(label, windowDuration, slideDuration)).derive(
    label,
    (call, rdd: RDD<[K, V[]]>) => call.result(call.step(rdd).groupByKey(partitioner)).mapValues(TASK.flatten),
  );
}

/** Merges each key's values in a window. */
export function reduceByKeyAndWindow<K, V>(
  this: Pairs<K, V>,
  f: Merge<V>,
  windowDuration: Duration,
  slideDuration?: Duration,
  partitioning?: Partitioning<K>,
): DStream<[K, V]>;
/**
 * Makes each window from the last: `inverse` takes out the batches that leave, and `f` adds those that enter. A key
 * stays for ever unless `filter` drops it. It needs `ssc.checkpoint`.
 */
export function reduceByKeyAndWindow<K, V>(
  this: Pairs<K, V>,
  f: Merge<V>,
  inverse: Merge<V> | null,
  windowDuration: Duration,
  slideDuration?: Duration,
  partitioning?: Partitioning<K>,
  filter?: Keep<K, V>,
): DStream<[K, V]>;
export function reduceByKeyAndWindow<K, V>(this: DStream<unknown>, f: Merge<V>, ...args: unknown[]): DStream<[K, V]> {
  const label = labelOf('reduceByKeyAndWindow');
  const [inverse, window, slide, partitioning, filter] = withInverse(args);
  const [size, partitioner] = [sizeOf(label, window, slide), this.partitionerOf(partitioning)];
  for (const each of [f, inverse ?? f, filter ?? f]) checkFunction(each, label.operation);
  if (inverse)
    return reduceIncrementally(
      this,
      label,
      f,
      inverse as Merge<V>,
      size,
      partitioner,
      filter as Keep<K, V> | undefined,
    );
  return windowOf(this.reduceByKeyAs(label, f, partitioner), label, size).reduceByKeyAs(label, f, partitioner);
}

/**
 * Keeps a state for each key. In every batch `update` gets each key's new values, if any, and its state, null at
 * first. Returning null forgets the key. It needs `ssc.checkpoint`.
 */
export function updateStateByKey<K, V, S = V>(
  this: Pairs<K, V>,
  update: Update<V, S>,
  partitioning?: Partitioning<K>,
  initialRDD?: RDD<Pair<K, S>>,
): DStream<[K, S]> {
  const label = labelOf('updateStateByKey');
  const next = nextState(checkFunction(update, label.operation));
  const partitioner = this.partitionerOf(partitioning);
  if (initialRDD) planOf(initialRDD, label.operation);
  return this.context.wrap(
    stateful(this.stream, label, (previous, arrivals) => {
      const call = this.callOf(label);
      const states = (previous?.rdd ?? initialRDD ?? call.sc.emptyRDD()) as RDD<Pair<K, S>>;
      const values = (arrivals?.rdd ?? call.sc.emptyRDD()) as RDD<Pair<K, V>>;
      const grouped = call.step(values).cogroup(states, partitioner);
      return hold(call.result(grouped).flatMapValues(next as (groups: [V[], S[]]) => never[]), label);
    }),
  );
}

function windowOf<T>(stream: DStream<T>, label: Label, size: WindowSize): DStream<T> {
  return stream.context.wrap(
    windowed(stream.stream, label, size, async (parts) => unionOf(stream.application, label, parts)),
  );
}

function reduceAll<T>(stream: DStream<T>, label: Label, f: Merge<T>, inverse: Merge<T>, size: WindowSize): DStream<T> {
  const keyed = stream.derive(label, (call, rdd) => call.step(rdd).map(TASK.underOneKey));
  return reduceIncrementally(keyed, label, f, inverse, size, stream.partitionerOf(1)).derive(label, (_, rdd) =>
    rdd.values(),
  );
}

function reduceIncrementally<K, V>(
  stream: DStream<unknown>,
  label: Label,
  f: Merge<V>,
  inverse: Merge<V>,
  size: WindowSize,
  partitioner: Partitioner,
  filter?: Keep<K, V>,
): DStream<[K, V]> {
  const gather = (parts: Held[], detail: string) =>
    (parts.length === 1 ? parts[0] : unionOf(stream.application, label, parts, detail)).rdd as RDD<[K, V]>;
  const next = slideValue(f, inverse) as (groups: [V[], V[], V[]]) => never;
  const update = (previous: Held | null, leaving: Held[], entering: Held[]): Promise<Held> => {
    const call = stream.callOf(label);
    const grouped = call
      .step(gather(previous ? [previous] : [], 'noEarlierWindow'))
      .cogroup(gather(leaving, 'leaving'), gather(entering, 'entering'), partitioner);
    if (!filter) return hold(call.result(grouped).mapValues(next), label);
    return hold(call.result(grouped.mapValues(next) as RDD<[K, V]>).filter(filter), label);
  };
  return stream.context.wrap(reducedWindow(stream.reduceByKeyAs(label, f, partitioner).stream, label, size, 0, update));
}
