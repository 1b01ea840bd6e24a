import type { PartitionerInfo } from '../../engine/events/schema.ts';
import { checkPartitionCount } from '../../engine/lineage/rdd-node.ts';
import { registerNames } from '../../engine/serialization/index.ts';
import { errors } from '../../messages/en/errors/rdd.ts';
import { hashCode } from './hash.ts';

/** Decides which partition each key belongs in. Extend it to place keys your own way. */
export abstract class Partitioner<K = unknown> {
  abstract readonly numPartitions: number;

  /** From 0 to `numPartitions - 1`. */
  abstract getPartition(key: K): number;

  /** RDDs with equal partitioners are joined without a shuffle. By default a partitioner equals only itself. */
  equals(other: unknown): boolean {
    return this === other;
  }

  /** @internal */
  describe(): PartitionerInfo {
    const partitions = this.numPartitions;
    return { kind: 'custom', partitions, label: `${this.constructor.name || 'custom'}(${partitions})` };
  }
}

/** Places a key by its hash, modulo the number of partitions. */
export class HashPartitioner extends Partitioner {
  readonly numPartitions: number;

  constructor(partitions: number) {
    super();
    this.numPartitions = checkPartitionCount(partitions);
  }

  getPartition(key: unknown): number {
    const remainder = (hashCode(key) % this.numPartitions) | 0;
    return remainder < 0 ? remainder + this.numPartitions : remainder;
  }

  override equals(other: unknown): boolean {
    return other instanceof HashPartitioner && other.numPartitions === this.numPartitions;
  }

  /** @internal */
  override describe(): PartitionerInfo {
    return { kind: 'hash', partitions: this.numPartitions, label: `hash % ${this.numPartitions}` };
  }
}

/** A partitioner written as a plain object. */
export interface PartitionerLike<K = unknown> {
  readonly numPartitions: number;
  getPartition(key: K): number;
}

/** How a shuffle should place keys: a partitioner, or a number of partitions to hash into. */
export type Partitioning<K = unknown> = number | PartitionerLike<K>;

class CustomPartitioner extends Partitioner {
  readonly numPartitions: number;
  private readonly given: PartitionerLike;

  constructor(given: PartitionerLike) {
    super();
    this.numPartitions = given.numPartitions;
    this.given = given;
  }

  getPartition(key: unknown): number {
    return this.given.getPartition(key);
  }

  override equals(other: unknown): boolean {
    return other instanceof CustomPartitioner && other.given === this.given;
  }
}

export function toPartitioner(partitioning: Partitioning): Partitioner {
  if (partitioning instanceof Partitioner) return partitioning;
  if (typeof partitioning === 'number') return new HashPartitioner(partitioning);
  if (typeof partitioning?.getPartition === 'function') return new CustomPartitioner(partitioning);
  throw new TypeError(errors.needsPartitioner());
}

/** Places a pair, used whole as a key, where `inner` places its first half. */
export class FirstFieldPartitioner extends CustomPartitioner {
  override getPartition(key: unknown): number {
    return super.getPartition((key as unknown[])[0]);
  }
}

registerNames('rdd', { Partitioner, HashPartitioner, CustomPartitioner, FirstFieldPartitioner });
