// A card has a slot for each partition that it has room to show, and one more for all the rest.
import type { Rdd } from '../model/program.ts';

export interface Slots {
  /** Ascending. */
  shown: readonly number[];
  partitions: number;
}

/** Shows `most` partitions: those that are `wanted`, and then the first. */
export function chooseSlots(rdd: Rdd, most: number, wanted: readonly number[] = []): Slots {
  const partitions = rdd.partitions ?? 0;
  const shown = new Set([...wanted, ...Array(most).keys()].filter((partition) => partition < partitions));
  return { shown: [...shown].slice(0, most).sort((a, b) => a - b), partitions };
}

export function slotCount({ shown, partitions }: Slots): number {
  return Math.min(partitions, shown.length + 1);
}

export function slotOf({ shown }: Slots, partition: number): number {
  return shown.includes(partition) ? shown.indexOf(partition) : shown.length;
}

export function partitionsIn({ shown, partitions }: Slots, slot: number): number[] {
  return slot < shown.length ? [shown[slot]] : [...Array(partitions).keys()].filter((own) => !shown.includes(own));
}
