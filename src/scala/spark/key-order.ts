// Spark promises no order for the keys of a partition, but courses print them unsorted. This gives Spark's own, which is
// that of its hash table, wherever a partition is small enough for that to cost little.
import type { Computation } from '../../engine/computation.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { finalizeHash, mix } from '../../engine/random/murmur3.ts';
import type { RDD } from '../../rdd/index.ts';
import { Grouping } from '../../rdd/keys/grouping.ts';
import { hashCode } from '../../rdd/keys/hash.ts';
import { KeyIndex } from '../../rdd/keys/key-index.ts';
import { choosePartitioner } from '../../rdd/plan/shuffles.ts';
import type { RecordColumn } from '../../rdd/records/column.ts';
import { computation } from '../../rdd/records/format.ts';
import type { Records } from '../../rdd/records/records.ts';

const MOST_RECORDS = 20_000;
const FIRST_CAPACITY = 64;
const LOAD_FACTOR = 0.7;

/** A slot holds a key's number plus one, or 0. */
function place(table: Int32Array, hash: number, slot: number): void {
  const mask = table.length - 1;
  let at = hash & mask;
  for (let step = 1; table[at] !== 0; step++) at = (at + step) & mask;
  table[at] = slot;
}

/** Where each of `count` keys comes when the table is read. */
function tableRanks(count: number, hashCodeOf: (key: number) => number): Int32Array {
  const [hashes, ranks] = [new Int32Array(count), new Int32Array(count)];
  let table = new Int32Array(FIRST_CAPACITY);
  for (let key = 0; key < count; key++) {
    place(table, (hashes[key] = finalizeHash(mix(0, hashCodeOf(key)), 4)), key + 1);
    if (key + 1 <= table.length * LOAD_FACTOR) continue;
    const old = table;
    table = new Int32Array(old.length * 2);
    for (let at = 0; at < old.length; at++) if (old[at] !== 0) place(table, hashes[old[at] - 1], old[at]);
  }
  for (let at = 0, rank = 0; at < table.length; at++) if (table[at] !== 0) ranks[table[at] - 1] = rank++;
  return ranks;
}

const isWorthOrdering = ({ length }: RecordColumn): boolean => length > 1 && length <= MOST_RECORDS;

function tableRows(column: RecordColumn): Int32Array | undefined {
  if (!isWorthOrdering(column)) return undefined;
  const index = new KeyIndex();
  const ids = index.addAll(column);
  const keys = index.keys.finish();
  const ranks = tableRanks(keys.length, (id) => hashCode(keys[id]));
  for (let row = 0; row < ids.length; row++) ids[row] = ranks[ids[row]];
  return new Grouping(ids, keys.length).rows;
}

/** Spark writes combined keys to a shuffle sorted by their hash codes. That decides who wins a slot after it. */
function writtenRows(keys: RecordColumn): Int32Array | undefined {
  if (!isWorthOrdering(keys)) return undefined;
  const packed = new Float64Array(keys.length);
  for (let row = 0; row < packed.length; row++) packed[row] = (hashCode(keys[row]) + 2 ** 31) * MOST_RECORDS + row;
  return new Int32Array(packed.sort().map((both) => both % MOST_RECORDS));
}

const reordered = computation('scala.reordered', (scope, inner: Computation, isMapSide: boolean) =>
  (inner.compute(scope) as Records).reordered(isMapSide ? writtenRows : tableRows),
);

function reorderCall(node: RddNode): void {
  const { call, role } = node.info;
  if (role === 'combine' || node.partitioner || node.dependencies.some(({ shuffle }) => shuffle !== null))
    node.computation = reordered(node.computation, role === 'combine');
  for (const { parent } of node.dependencies) if (parent.info.call === call) reorderCall(parent);
}

/** For an RDD that was just defined by key. */
export function inSparkOrder<Defined extends RDD<unknown>>(rdd: Defined): Defined {
  rdd.plan.use((node) => reorderCall(node));
  return rdd;
}

/** Counts by key, in the order in which Spark collects them. A Map of up to four keys prints in it. */
export async function countsInOrder(
  rdd: RDD<[unknown, unknown]>,
  method: 'countByKey' | 'countByValue',
): Promise<unknown[]> {
  const call = rdd.begin(method);
  const counts = [...(await rdd[method]())];
  if (counts.length > MOST_RECORDS) return counts;
  const partitioner = choosePartitioner(call, [rdd.plan.value]);
  const partitions: (typeof counts)[] = [];
  for (const pair of counts) (partitions[partitioner.getPartition(pair[0])] ??= []).push(pair);
  const inOrder = (pairs: typeof counts, rowsOf: typeof tableRows): typeof counts =>
    Array.from(rowsOf(pairs.map(([key]) => key)) ?? pairs.keys(), (row) => pairs[row]);
  return partitions.flatMap((pairs) => inOrder(inOrder(pairs, writtenRows), tableRows));
}
