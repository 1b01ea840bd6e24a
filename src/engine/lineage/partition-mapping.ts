import type { PartitionMapping } from '../events/schema.ts';

export const SAME_PARTITION: PartitionMapping = { kind: 'same' };

/** The partitions of a narrow parent that a child partition reads, in order. */
export function parentPartitions(mapping: PartitionMapping, partition: number): readonly number[] {
  switch (mapping.kind) {
    case 'same':
      return [partition];
    case 'offset': {
      const index = partition - mapping.start;
      return index >= 0 && index < mapping.length ? [index] : [];
    }
    case 'groups':
      return mapping.groups[partition] ?? [];
    case 'cycle':
      return [Math.floor(partition / mapping.stride) % mapping.length];
  }
}

/** Whether a partition that reads a shuffle takes what this map task wrote. */
export function readsMap(mapping: PartitionMapping, partition: number, map: number): boolean {
  const [start = 0, end = Infinity] = (mapping.kind === 'groups' && mapping.maps?.[partition]) || [];
  return map >= start && map < end;
}
