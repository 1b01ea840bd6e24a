import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { nextTakeRound } from '../../engine/lineage/take.ts';
import { Batch } from '../operators/batch.ts';
import { collectRows, limited } from '../operators/narrow.ts';
import type { Stagehand } from './physical.ts';

/** Brings rows to the driver. With a limit it reads one partition first, and more only if it needs them. */
export async function collectFrom(
  { runJob }: Stagehand,
  node: RddNode,
  width: number,
  wanted = Infinity,
): Promise<Batch> {
  if (wanted === Infinity)
    return Batch.concat((await runJob(node, collectRows(width, wanted))).map(Batch.unpack), width);
  const batches: Batch[] = [];
  const total = node.numPartitions;
  for (let [scanned, found] = [0, 0]; scanned < total && found < wanted;) {
    const partitions = nextTakeRound('scala', { scanned, total, found, wanted });
    for (const packed of await runJob(node, collectRows(width, wanted - found), partitions)) {
      batches.push(Batch.unpack(packed));
      found += packed.length;
    }
    scanned += partitions.length;
  }
  return Batch.concat(limited(batches, wanted), width);
}
