import type { RddNode, ShuffleDependency } from '../lineage/rdd-node.ts';

export interface MapStatus {
  executor: number;
  /** For each reduce partition. */
  records: number[];
  bytes: number[];
}

/** The driver's knowledge of which executor holds each map output and cached partition. */
export class Locations {
  private readonly mapOutputs = new Map<number, Map<number, MapStatus>>();
  private readonly blocks = new Map<number, Map<number, Set<number>>>();
  /** The holders of each block that was first stored since the latest job started. */
  private newBlocks = new WeakSet<ReadonlySet<number>>();

  mapOutput(shuffle: number, map: number): MapStatus | undefined {
    return this.mapOutputs.get(shuffle)?.get(map);
  }

  isWritten({ shuffle, parent }: ShuffleDependency): boolean {
    return (this.mapOutputs.get(shuffle)?.size ?? 0) === parent.numPartitions;
  }

  /** Whether the shuffle is written, and holds anything for this reduce partition. */
  hasRecordsFor(dependency: ShuffleDependency, reduce: number): boolean {
    const outputs = this.mapOutputs.get(dependency.shuffle)?.values() ?? [];
    return this.isWritten(dependency) && [...outputs].some(({ records }) => records[reduce] > 0);
  }

  addMapOutput(shuffle: number, map: number, status: MapStatus): void {
    const outputs = this.mapOutputs.get(shuffle) ?? new Map<number, MapStatus>();
    this.mapOutputs.set(shuffle, outputs.set(map, status));
  }

  removeMapOutput(shuffle: number, map: number): void {
    this.mapOutputs.get(shuffle)?.delete(map);
  }

  removeShuffle(shuffle: number): void {
    this.mapOutputs.delete(shuffle);
  }

  holders(rdd: number, partition: number): ReadonlySet<number> | undefined {
    return this.blocks.get(rdd)?.get(partition);
  }

  hasCached(rdd: number): boolean {
    return Boolean(this.blocks.get(rdd)?.size);
  }

  isFullyCached(node: RddNode): boolean {
    return this.blocks.get(node.id)?.size === node.numPartitions;
  }

  addBlock(rdd: number, partition: number, executor: number): void {
    const partitions = this.blocks.get(rdd) ?? new Map<number, Set<number>>();
    const holders = partitions.get(partition) ?? new Set<number>();
    if (holders.size === 0) this.newBlocks.add(holders);
    this.blocks.set(rdd, partitions.set(partition, holders.add(executor)));
  }

  noteJobStart(): void {
    this.newBlocks = new WeakSet();
  }

  /** Spark's scheduler looks at the cache only as a job starts, and `coalesce` goes by what it saw. */
  wasCachedAtJobStart(rdd: number, partition: number): boolean {
    const holders = this.holders(rdd, partition);
    return holders !== undefined && !this.newBlocks.has(holders);
  }

  removeBlock(rdd: number, partition: number, executor: number): void {
    const holders = this.blocks.get(rdd)?.get(partition);
    holders?.delete(executor);
    if (holders?.size === 0) this.blocks.get(rdd)?.delete(partition);
  }

  removeRdd(rdd: number): void {
    this.blocks.delete(rdd);
  }

  removeExecutor(executor: number): void {
    for (const outputs of this.mapOutputs.values()) {
      for (const [map, status] of outputs) if (status.executor === executor) outputs.delete(map);
    }
    for (const [rdd, partitions] of this.blocks) {
      for (const partition of partitions.keys()) this.removeBlock(rdd, partition, executor);
    }
  }
}
