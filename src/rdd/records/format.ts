import type { Computation, PartitionScope, RecordFormat } from '../../engine/computation.ts';
import { registerNames, shippable } from '../../engine/serialization/index.ts';
import { decodeBatch, encodeBatch, type RecordBatch } from './batch.ts';
import type { RecordColumn } from './column.ts';
import { Records } from './records.ts';

const SIZE_SAMPLE = 64;
const DEEPEST = 8;
const [WORD, HEADER] = [8, 16];

/** Roughly the heap that a value takes, judging a long collection by a few of its items. */
function sizeOfValue(value: unknown, depth: number): number {
  if (typeof value === 'string') return WORD + HEADER + value.length;
  if (typeof value !== 'object' || value === null || depth === DEEPEST) return WORD;
  if (ArrayBuffer.isView(value)) return WORD + HEADER + value.byteLength;
  const items = Array.isArray(value)
    ? value
    : value instanceof Map || value instanceof Set
      ? [...value]
      : fieldsOf(value);
  const sampled = Math.min(items.length, Math.max(2, SIZE_SAMPLE >> (2 * depth)));
  let size = 0;
  // Optimised, `items[…]` would box the numbers of each array that it reads, and they would stay boxed in the cache.
  for (let at = 0; at < sampled; at++)
    size += sizeOfValue(items.at(Math.floor((at * items.length) / sampled)), depth + 1);
  return WORD + HEADER + (sampled && (size * items.length) / sampled);
}

/** Getters are the user's code, and are not run. */
const fieldsOf = (value: object): unknown[] =>
  Object.values(Object.getOwnPropertyDescriptors(value)).map((field) => field.value);

export const sizeOfColumn = (column: RecordColumn | null): number => (column ? sizeOfValue(column, 0) : 0);

/** How the partitions of TypeScript RDDs are cached and checkpointed. */
export const format: RecordFormat<Records, RecordBatch> = {
  hold: (records) => records.toBatch(),
  sizeOf: ({ keys, values }) => sizeOfColumn(keys) + sizeOfColumn(values),
  read: (batch, tap) => Records.ofBatch(batch, tap),
  encode: encodeBatch,
  decode: decodeBatch,
};
registerNames('rdd', { format });

export type Scope = PartitionScope<Records>;

/** Declares a kind of RDD by how it makes a partition. Its arguments travel to the tasks. */
export function computation<Args extends unknown[]>(
  name: string,
  compute: (scope: Scope, ...args: Args) => Records,
): (...args: Args) => Computation {
  return shippable(`rdd.${name}`, (...args: Args) => ({ format, compute: (scope: Scope) => compute(scope, ...args) }));
}
