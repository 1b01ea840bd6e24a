// What the tasks of each action do with their partition.
import type { Action, SinkScope } from '../../engine/computation.ts';
import { seededRandom } from '../../engine/random/seeded-random.ts';
import { shippable } from '../../engine/serialization/index.ts';
import { keysEqual } from '../keys/equality.ts';
import { orderingOf, type Ordering } from '../keys/ordering.ts';
import { encodeBatch, packBatch } from '../records/batch.ts';
import { locate, type Caller } from '../records/blame.ts';
import { toLines } from '../records/line-text.ts';
import type { Records } from '../records/records.ts';
import type { Merge } from './combine.ts';

/** Declares an action. Its arguments travel to the tasks, and its result comes back. */
export function action<Args extends unknown[], Result>(
  name: string,
  run: (records: Records, ...args: Args) => Result,
): (...args: Args) => Action<unknown, Result> {
  return shippable(`rdd.${name}`, (...args: Args) => ({ run: (records: Records) => run(records, ...args) }));
}

export const collect = action('collect', (records) => packBatch(records.toBatch()));

export const count = action('count', (records) => records.count());

export const take = action('take', (records, wanted: number) => {
  const taken: unknown[] = [];
  for (const record of records.iterator()) if (taken.push(record) >= wanted) break;
  return taken;
});

export const foreach = action('foreach', (records, caller: Caller, fn: (record: never) => unknown) => {
  records.drain({ operator: 'each', fn, caller });
});

export const withIterator = action('withIterator', (records, fn: (records: never) => unknown, keepsResult: boolean) => {
  const result = fn(records.iterator() as never);
  return keepsResult ? result : null;
});

export const fold = action('fold', (records, caller: Caller, zero: unknown, fn: Merge) =>
  records.drain({ operator: 'fold', fn, caller }, zero),
);

/** Gives one value, or none for an empty partition. */
export const reduce = action('reduce', (records, caller: Caller, fn: Merge) => {
  const nothing = {};
  const result = records.drain({ operator: 'reduce', fn, state: nothing, caller }, nothing);
  return result === nothing ? [] : [result];
});

export const lookup = action('lookup', (records, caller: Caller, wanted: unknown) => {
  const values: unknown[] = [];
  const fn = (key: unknown, value: unknown): unknown => keysEqual(key, wanted) && values.push(value);
  records.drain({ operator: 'eachPair', fn, caller });
  return values;
});

export function directed<T>(given: Ordering<T> | undefined, ascending: boolean): Ordering<T> {
  const ordering = orderingOf(given);
  return ascending ? ordering : (a, b) => ordering(b, a);
}

/** The first `wanted` records in order. It sorts a buffer whenever that fills, and skips what can no longer count. */
export const takeOrdered = action(
  'takeOrdered',
  (records, caller: Caller, wanted: number, given: Ordering<never> | undefined, ascending: boolean) => {
    const ordering = directed(given, ascending);
    let best: never[] = [];
    let isFull = false;
    const fn = (record: never): void => {
      if ((isFull && ordering(record, best[wanted - 1]) >= 0) || best.push(record) < 2 * wanted) return;
      best = best.sort(ordering).slice(0, wanted);
      isFull = true;
    };
    records.drain({ operator: 'each', fn, caller });
    try {
      return best.sort(ordering).slice(0, wanted);
    } catch (error) {
      throw locate(error, caller);
    }
  },
);

export interface KeySample {
  count: number;
  keys: unknown[];
}

/** An even sample of up to `sizes[partition]` keys. It draws how many records to skip, not a number for each. */
export const sampleKeys = shippable(
  'rdd.sampleKeys',
  (caller: Caller, sizes: number[] | number, seed: number): Action<unknown, KeySample> => ({
    run(records: Records, { task }: SinkScope) {
      const size = typeof sizes === 'number' ? sizes : sizes[task.partition];
      const random = seededRandom(seed, task.partition);
      const keys: unknown[] = [];
      let [skip, threshold] = [0, 1];
      const fn = (key: unknown): void => {
        if (skip-- > 0) return;
        keys[keys.length < size ? keys.length : Math.floor(random() * size)] = key;
        if (keys.length === size) threshold *= (1 - random()) ** (1 / size);
        skip = keys.length < size ? 0 : Math.floor(Math.log(1 - random()) / Math.log(1 - threshold));
      };
      records.drain({ operator: 'eachPair', fn, caller });
      return { count: records.tap.count, keys };
    },
  }),
);

export const encodeLines = action('encodeLines', (records) => new TextEncoder().encode(toLines(records)));

export const encodeObjects = action('encodeObjects', (records) => encodeBatch(records.toBatch()));
