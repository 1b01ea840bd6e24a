/** Where a persisted RDD's partitions are kept. As on local Spark, replication is accepted and has no effect. */
export interface StorageFlags {
  readonly useDisk: boolean;
  readonly useMemory: boolean;
  readonly useOffHeap: boolean;
  readonly deserialized: boolean;
  readonly replication: number;
}

/** The inverse of `storageLevelName`. */
export function storageFlags(name: string): StorageFlags {
  const useOffHeap = name === 'OFF_HEAP';
  return {
    useDisk: useOffHeap || name.includes('DISK'),
    useMemory: useOffHeap || name.includes('MEMORY'),
    useOffHeap,
    deserialized: name.includes('MEMORY') && !name.includes('_SER'),
    replication: Number(/\d+$/.exec(name) ?? 1),
  };
}

/** The name of the constant for these flags, such as `MEMORY_AND_DISK_SER_2`. */
export function storageLevelName({ useDisk, useMemory, useOffHeap, deserialized, replication }: StorageFlags): string {
  if (useOffHeap) return 'OFF_HEAP';
  if (!useDisk && !useMemory) return 'NONE';
  const place = useDisk && useMemory ? 'MEMORY_AND_DISK' : useDisk ? 'DISK_ONLY' : 'MEMORY_ONLY';
  return `${place}${useMemory && !deserialized ? '_SER' : ''}${replication > 1 ? `_${replication}` : ''}`;
}
