// A node has one slot for each partition, or for each run of partitions where there are too many to draw.
import type { Rdd } from '../model/program.ts';

const MOST_SINGLE_SLOTS = 16;
const GROUPED_SLOTS = 10;

export function partitionsPerSlot({ partitions }: Rdd): number {
  return partitions === null || partitions <= MOST_SINGLE_SLOTS ? 1 : Math.ceil(partitions / GROUPED_SLOTS);
}

export function slotCount(rdd: Rdd): number {
  return Math.ceil((rdd.partitions ?? 0) / partitionsPerSlot(rdd));
}

export function slotOf(rdd: Rdd, partition: number): number {
  return Math.floor(partition / partitionsPerSlot(rdd));
}

export function hasPartition(rdd: Rdd, partition: number): boolean {
  return partition < (rdd.partitions ?? 0);
}

/** A slot's first and last partition. */
export function slotRange(rdd: Rdd, slot: number): [number, number] {
  const size = partitionsPerSlot(rdd);
  return [slot * size, Math.min(rdd.partitions ?? 0, (slot + 1) * size) - 1];
}
