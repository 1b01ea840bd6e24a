// Actions that decide on their next job from the results of the last.
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { nextTakeRound } from '../../engine/lineage/take.ts';
import { drawExactly } from '../../engine/random/samplers.ts';
import { recordsOf, unpackBatch } from '../records/batch.ts';
import { joinArrays } from '../records/column.ts';
import { collect, count, take } from '../tasks/actions.ts';
import { drawSample } from '../tasks/narrow.ts';
import type { Call } from './call.ts';

export async function collectRecords<T>(call: Call, node: RddNode, partitions?: number[]): Promise<T[]> {
  const batches = await call.runJob(node, collect(), partitions);
  return joinArrays(batches.map((packed) => recordsOf(unpackBatch(packed)))) as T[];
}

export async function countRecords(call: Call, node: RddNode): Promise<number> {
  return (await call.runJob(node, count())).reduce((sum, size) => sum + size, 0);
}

export async function takeRecords<T>(call: Call, node: RddNode, wanted: number): Promise<T[]> {
  const total = node.numPartitions;
  let taken: unknown[] = [];
  for (let scanned = 0; taken.length < wanted && scanned < total;) {
    const partitions = nextTakeRound('scala', { scanned, total, found: taken.length, wanted });
    taken = joinArrays([taken, ...(await call.runJob(node, take(wanted - taken.length), partitions))]);
    scanned += partitions.length;
  }
  return taken.slice(0, wanted) as T[];
}

/** Counts the records, draws somewhat more than are wanted, and keeps that many at random. */
export async function sampleRecords<T>(
  call: Call,
  node: RddNode,
  { withReplacement, wanted, seed }: { withReplacement: boolean; wanted: number; seed: number },
): Promise<T[]> {
  const total = wanted === 0 ? 0 : await countRecords(call, node);
  if (total === 0) return [];
  const draw = (fraction: number, own: number): Promise<T[]> =>
    collectRecords(call, call.defineNarrow(node, drawSample(call.caller, own, fraction, withReplacement)));
  const all = !withReplacement && wanted >= total ? await collectRecords<T>(call, node) : undefined;
  return drawExactly({ withReplacement, wanted, total, seed }, draw, all);
}
