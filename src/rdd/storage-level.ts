import { storageLevelName, type StorageFlags } from '../engine/storage/storage-level.ts';
import { registerNames } from '../engine/serialization/index.ts';

/** Where `persist` keeps an RDD's partitions: in memory as objects, in memory as bytes (`SER`), or on disk. */
export class StorageLevel implements StorageFlags {
  static readonly NONE = new StorageLevel(false, false, false, false);
  static readonly DISK_ONLY = new StorageLevel(true, false, false, false);
  static readonly DISK_ONLY_2 = new StorageLevel(true, false, false, false, 2);
  static readonly DISK_ONLY_3 = new StorageLevel(true, false, false, false, 3);
  static readonly MEMORY_ONLY = new StorageLevel(false, true, false, true);
  static readonly MEMORY_ONLY_2 = new StorageLevel(false, true, false, true, 2);
  static readonly MEMORY_ONLY_SER = new StorageLevel(false, true, false, false);
  static readonly MEMORY_ONLY_SER_2 = new StorageLevel(false, true, false, false, 2);
  static readonly MEMORY_AND_DISK = new StorageLevel(true, true, false, true);
  static readonly MEMORY_AND_DISK_2 = new StorageLevel(true, true, false, true, 2);
  static readonly MEMORY_AND_DISK_SER = new StorageLevel(true, true, false, false);
  static readonly MEMORY_AND_DISK_SER_2 = new StorageLevel(true, true, false, false, 2);
  static readonly OFF_HEAP = new StorageLevel(true, true, true, false);

  constructor(
    readonly useDisk: boolean,
    readonly useMemory: boolean,
    readonly useOffHeap: boolean,
    readonly deserialized: boolean,
    readonly replication = 1,
  ) {}

  /** @internal The constant with these flags, so that levels compare with `===`. */
  static of(flags: StorageFlags | null): StorageLevel {
    if (!flags) return StorageLevel.NONE;
    const { useDisk, useMemory, useOffHeap, deserialized, replication } = flags;
    const constant: StorageLevel | undefined = Reflect.get(StorageLevel, storageLevelName(flags));
    return constant ?? new StorageLevel(useDisk, useMemory, useOffHeap, deserialized, replication);
  }

  toString(): string {
    return storageLevelName(this);
  }
}

registerNames('rdd', { StorageLevel });
