// Spark promises no order for the keys of a partition, but courses print them unsorted. This gives Spark's own, which is
// that of its hash table, wherever a partition is small enough for that to cost little.
import type { Computation } from '../../engine/computation.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { finalizeHash, mix } from '../../engine/random/murmur3.ts';
import type { Partitioner, RDD } from '../../rdd/index.ts';
import { hashCode } from '../../rdd/keys/hash.ts';
import { KeyIndex } from '../../rdd/keys/key-index.ts';
import { choosePartitioner } from '../../rdd/plan/shuffles.ts';
import type { RecordColumn } from '../../rdd/records/column.ts';
import { computation } from '../../rdd/records/format.ts';
import type { Records } from '../../rdd/records/records.ts';

const MOST_RECORDS = 20_000;
const FIRST_CAPACITY = 64;
const LOAD_FACTOR = 0.7;

function place(table: (number | undefined)[], hash: number, key: number): void {
  const mask = table.length - 1;
  let at = hash & mask;
  for (let step = 1; table[at] !== undefined; step++) at = (at + step) & mask;
  table[at] = key;
}

/** The keys' numbers, in the order of their slots. */
function tableOrder(hashCodes: number[]): number[] {
  const hashes = hashCodes.map((code) => finalizeHash(mix(0, code), 4));
  let table: (number | undefined)[] = new Array(FIRST_CAPACITY);
  hashes.forEach((hash, key) => {
    place(table, hash, key);
    if (key + 1 <= table.length * LOAD_FACTOR) return;
    const old = table;
    table = new Array(old.length * 2);
    for (const each of old) if (each !== undefined) place(table, hashes[each], each);
  });
  return table.filter((key) => key !== undefined);
}

/** Before a shuffle, Spark's table has each key together with its partition. */
function sparkRows(keys: RecordColumn, partitioner: Partitioner | null): Int32Array | undefined {
  if (keys.length < 2 || keys.length > MOST_RECORDS) return undefined;
  const ids = new KeyIndex().addAll(keys);
  const rowsOf: number[][] = [];
  ids.forEach((id, row) => (rowsOf[id] ??= []).push(row));
  const hashCodes = rowsOf.map(([row]) =>
    hashCode(partitioner ? [partitioner.getPartition(keys[row]), keys[row]] : keys[row]),
  );
  return Int32Array.from(tableOrder(hashCodes).flatMap((id) => rowsOf[id]));
}

const reordered = computation('scala.reordered', (scope, inner: Computation, partitioner: Partitioner | null) =>
  (inner.compute(scope) as Records).reordered((keys) => sparkRows(keys, partitioner)),
);

function reorderCall(node: RddNode, reader?: RddNode): void {
  const { call, role } = node.info;
  if (role === 'combine' || node.partitioner || node.dependencies.some(({ shuffle }) => shuffle !== null))
    node.computation = reordered(node.computation, role === 'combine' ? (reader?.partitioner as Partitioner) : null);
  for (const { parent } of node.dependencies) if (parent.info.call === call) reorderCall(parent, node);
}

/** For an RDD that was just defined by key. */
export function inSparkOrder<Defined extends RDD<unknown>>(rdd: Defined): Defined {
  rdd.plan.use((node) => reorderCall(node));
  return rdd;
}

/** Counts by key, in the order in which Spark collects them. A Map of up to four keys prints in it. */
export async function countsInOrder(rdd: RDD<[unknown, unknown]>, method: 'countByKey' | 'countByValue'): Promise<unknown[]> {
  const call = rdd.begin(method);
  const counts = [...(await rdd[method]())];
  if (counts.length > MOST_RECORDS) return counts;
  const partitioner = choosePartitioner(call, [rdd.plan.value]);
  const partitions: (typeof counts)[] = [];
  for (const pair of counts) (partitions[partitioner.getPartition(pair[0])] ??= []).push(pair);
  return partitions.flatMap((pairs) => tableOrder(pairs.map(([key]) => hashCode(key))).map((at) => pairs[at]));
}
