// Folds the values of each key into one, before a shuffle and after it.
import type { RecordId } from '../../engine/events/records.ts';
import { PartitionTap } from '../../engine/executor/partition-tap.ts';
import { deserialize, serialize, shippable } from '../../engine/serialization/index.ts';
import { KeyIndex } from '../keys/key-index.ts';
import type { Caller } from '../records/blame.ts';
import { ColumnBuilder } from '../records/column.ts';
import { computation, type Scope } from '../records/format.ts';
import { Records } from '../records/records.ts';
import { openParent } from './narrow.ts';
import { firstRowsOf, readPairs, type Origins } from './shuffle-read.ts';

export type Create = (value: never) => unknown;
export type Merge = (combined: never, value: never) => unknown;

const identity = (value: unknown): unknown => value;

/** The state of the `combine` operator: a value for each key, and the sampled records that went into it. */
class Combiner {
  readonly index = new KeyIndex();
  readonly values = new ColumnBuilder();
  readonly parents = new Map<number, RecordId[]>();
  readonly create: Create;
  private readonly origins: [row: number, origin: RecordId][];
  private row = 0;
  private nextSampledRow: number;

  constructor(create: Create, origins: Origins) {
    this.create = create;
    this.origins = [...origins].reverse();
    this.nextSampledRow = this.origins.at(-1)?.[0] ?? -1;
  }

  slotOf(key: unknown): number {
    const slot = this.index.add(key);
    if (this.row++ === this.nextSampledRow) this.noteParent(slot);
    return slot;
  }

  private noteParent(slot: number): void {
    const [, origin] = this.origins.pop() as [number, RecordId];
    const parents = this.parents.get(slot) ?? [];
    parents.push(origin);
    this.parents.set(slot, parents);
    this.nextSampledRow = this.origins.at(-1)?.[0] ?? -1;
  }
}

function openInput(scope: Scope, caller: Caller): [Records, Origins] {
  if (!scope.shuffled(0)) {
    const records = openParent(scope);
    return [records, firstRowsOf(records.tap)];
  }
  const { batch, origins } = readPairs(scope, 0, caller);
  return [Records.ofBatch(batch, new PartitionTap(scope.tap.rdd, scope.partition, 0)), origins];
}

/** Without `create`, a key's first value starts it off. Keys come out in the order they first came in. */
export const combine = computation('combine', (scope, caller: Caller, create: Create | null, merge: Merge) => {
  const [records, origins] = openInput(scope, caller);
  const combiner = new Combiner(create ?? identity, origins);
  records.drain({ operator: 'combine', fn: merge, state: combiner, caller });
  const batch = { keys: combiner.index.keys.finish(), values: combiner.values.finish() };
  return Records.ofBatch(batch, scope.tap, (slot) => combiner.parents.get(slot) ?? []);
});

const isPrimitive = (value: unknown): boolean => value !== Object(value);

/** Makes copies of a value as it is now. */
export function copier<T>(value: T): () => T {
  if (isPrimitive(value)) return () => value;
  if (Array.isArray(value) && value.every(isPrimitive)) {
    const items = value.slice();
    return () => items.slice() as T;
  }
  const bytes = serialize(value);
  return () => deserialize(bytes) as T;
}

/** Starts each key from its own copy of `zero`, which `merge` is free to change. */
export const startFrom = shippable('rdd.startFrom', (zero: unknown, merge: Merge): Create => {
  const copyZero = copier(zero as never);
  return (value) => merge(copyZero(), value);
});
