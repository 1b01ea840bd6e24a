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
    this.blocks.set(rdd, partitions.set(partition, (partitions.get(partition) ?? new Set<number>()).add(executor)));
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
