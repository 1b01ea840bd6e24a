// All of streaming that runs in tasks.
import { registerNames, shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/streaming.ts';
import { FUNCTIONS } from '../../rdd/plan/library-functions.ts';
import './time.ts';

export type Merge<V> = (a: V, b: V) => V;

export const TASK = {
  one: FUNCTIONS.one,
  withOne: <T>(record: T): [T, number] => [record, 1],
  underOneKey: <T>(record: T): [number, T] => [0, record],
  add: FUNCTIONS.add,
  subtract: (a: number, b: number): number => a - b,
  isCounted: ([, count]: readonly [unknown, number]): boolean => count !== 0,
  flatten: <T>(groups: T[][]): T[] => groups.flat(),
  countAll: (records: Iterable<unknown>): number[] => [Array.from(records).length],
};
registerNames('streaming.task', TASK);

/** A key's value in the next window, from its value in the last and those that leave and enter. */
export const slideValue = shippable('streaming.slideValue', <V>(merge: Merge<V>, inverse: Merge<V>) => {
  const total = (values: V[]): V => values.reduce((a, b) => merge(a, b));
  return ([previous, leaving, entering]: [V[], V[], V[]]): V => {
    if (previous.length === 0) {
      if (entering.length > 0) return total(entering);
      throw new SparkError(errors.keyDropped());
    }
    const kept = leaving.length > 0 ? inverse(previous[0], total(leaving)) : previous[0];
    return entering.length > 0 ? merge(kept, total(entering)) : kept;
  };
});

export type Update<V, S> = (values: V[], state: S | null) => S | null | undefined;

/** A key's next state, or nothing if it is to be forgotten. */
export const nextState = shippable('streaming.nextState', <V, S>(update: Update<V, S>) => {
  return ([values, states]: [V[], S[]]): S[] => {
    const state = update(values, states[0] ?? null);
    return state == null ? [] : [state];
  };
});
