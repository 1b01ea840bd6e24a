// What Scala can ask of accumulators and broadcasts, and how it prints them.
import {
  AccumulatorV2,
  Broadcast,
  CollectionAccumulator,
  DoubleAccumulator,
  LongAccumulator,
  type SparkContext,
} from '../../rdd/index.ts';
import { seqOf } from '../library/collections/index.ts';
import { double } from '../library/numbers.ts';
import { option } from '../library/option.ts';
import { customTexts, show } from '../library/values.ts';

type Accumulator = AccumulatorV2<unknown, unknown>;

const registered = new WeakMap<object, { id: number; name: string | undefined }>();
const counts = new WeakMap<object, number>();

export function register(sc: SparkContext, accumulator: Accumulator, name?: string): unknown {
  const id = counts.get(sc.application) ?? 0;
  counts.set(sc.application, id + 1);
  registered.set(accumulator, { id, name });
  return sc.register(accumulator, name);
}

export const registration = (accumulator: object): ReturnType<typeof registered.get> => registered.get(accumulator);

/** Inside a task, an accumulator holds only what that task has added. */
export const readable = (accumulator: Accumulator | { ownShare(): Accumulator }): Accumulator =>
  'ownShare' in accumulator ? accumulator.ownShare() : accumulator;

function valueOf(accumulator: Accumulator): unknown {
  if (accumulator instanceof CollectionAccumulator) return seqOf('ArrayList', accumulator.value);
  const isDouble = accumulator instanceof DoubleAccumulator && !(accumulator instanceof LongAccumulator);
  return isDouble ? double(accumulator.value as number) : accumulator.value;
}

const BUILT_IN = Object.entries({ LongAccumulator, DoubleAccumulator, CollectionAccumulator });

customTexts.push((value) => {
  if (value instanceof Broadcast) return `Broadcast(${value.id})`;
  if (!(value instanceof AccumulatorV2) || value.toString !== Object.prototype.toString) return undefined;
  const [kind = value.constructor.name] = BUILT_IN.find(([, type]) => value instanceof type) ?? [];
  const known = registered.get(value);
  return known
    ? `${kind}(id: ${known.id}, name: ${show(option(known.name))}, value: ${show(valueOf(value))})`
    : `Un-registered Accumulator: ${kind}`;
});
