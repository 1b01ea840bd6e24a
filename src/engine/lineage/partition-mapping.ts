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
