import type { Computation } from '../computation.ts';
import type { PlanNode, TaskInputs } from '../executor/task-protocol.ts';
import { parentPartitions, readsMap } from '../lineage/partition-mapping.ts';
import type { RddNode, ShuffleDependency } from '../lineage/rdd-node.ts';
import { parentsFirst } from '../lineage/walk.ts';
import { blockId } from '../storage/block-store.ts';
import type { Locations } from './locations.ts';

/** The RDDs pipelined into `last`, parents first. The walk does not go behind an RDD that `stopsAt` accepts. */
export function pipelinedRdds(last: RddNode, stopsAt?: (node: RddNode) => boolean): RddNode[] {
  return parentsFirst(last, (node) =>
    stopsAt?.(node) ? [] : node.dependencies.filter(({ shuffle }) => shuffle === null).map(({ parent }) => parent),
  );
}

export function shufflesReadBy(nodes: readonly RddNode[]): ShuffleDependency[] {
  return nodes.flatMap((node) => node.dependencies.filter((dependency) => dependency.shuffle !== null));
}

/** A stage's RDDs as they were when an attempt began: a checkpoint or `unpersist` may change them while it runs. */
export class Pipeline {
  readonly nodes: PlanNode[];
  readonly computations: Computation[];
  private readonly rdds: Map<number, { plan: PlanNode; splitOf?: (partition: number) => unknown }>;
  private readonly mapCounts: Map<number, number>;
  private readonly persisted: RddNode[];
  private readonly last: number;

  constructor(last: RddNode) {
    const rdds = pipelinedRdds(last);
    this.last = last.id;
    this.persisted = rdds.filter(({ storage }) => storage);
    this.computations = rdds.map((node) => node.computation);
    this.nodes = rdds.map((node) => ({
      id: node.id,
      storage: node.storage && { ...node.storage },
      dependencies: node.dependencies.map(({ parent, shuffle }, index) => ({
        rdd: parent.id,
        shuffle,
        mapping: node.mapping(index),
      })),
    }));
    this.rdds = new Map(
      rdds.map((node, index) => [node.id, { plan: this.nodes[index], splitOf: node.layout.splitOf }]),
    );
    this.mapCounts = new Map(shufflesReadBy(rdds).map(({ shuffle, parent }) => [shuffle, parent.numPartitions]));
  }

  /** Those that its tasks still store, though they are no longer to be kept. */
  unpersistedRdds(): number[] {
    return this.persisted.filter(({ storage }) => !storage).map(({ id }) => id);
  }

  /** The executor with the nearest cached input of a task, if any has one. */
  cacheHolder(partition: number, locations: Locations): number | undefined {
    if (!this.nodes.some(({ id, storage }) => storage && locations.hasCached(id))) return undefined;
    return this.walk(partition, locations, () => true)?.cached[0]?.holders[0];
  }

  /** All that a task must be given or must fetch. Null if a map output that it needs is gone. */
  inputsOf(partition: number, locations: Locations): TaskInputs | null {
    // Two RDDs of a task may read one shuffle, as the sides of a self-join do, and each block is fetched once.
    const fetched = new Set<string>();
    return this.walk(partition, locations, (inputs, shuffle, reduce, wants) => {
      for (let map = 0; map < (this.mapCounts.get(shuffle) ?? 0); map++) {
        const status = locations.mapOutput(shuffle, map);
        if (!status) return false;
        const records = status.records[reduce];
        if (records === 0 || !wants(map) || fetched.has(`${shuffle} ${map} ${reduce}`)) continue;
        fetched.add(`${shuffle} ${map} ${reduce}`);
        inputs.blocks.push({ shuffle, map, reduce, records, executor: status.executor });
      }
      return true;
    });
  }

  /** Visits the partitions that a task reads, stopping at cached ones. `readShuffle` can end it by returning false. */
  private walk(
    partition: number,
    locations: Locations,
    readShuffle: (inputs: TaskInputs, shuffle: number, reduce: number, wants: (map: number) => boolean) => boolean,
  ): TaskInputs | null {
    const inputs: TaskInputs = { splits: [], cached: [], blocks: [] };
    const seen = new Set<string>();
    const queue = [[this.last, partition]];
    for (const [rdd, index] of queue) {
      const node = this.rdds.get(rdd);
      if (!node || seen.has(blockId(rdd, index))) continue;
      seen.add(blockId(rdd, index));
      const holders = node.plan.storage && locations.holders(rdd, index);
      if (holders) {
        inputs.cached.push({ rdd, partition: index, holders: [...holders] });
        continue;
      }
      if (node.splitOf) inputs.splits.push({ rdd, partition: index, split: node.splitOf(index) });
      for (const { rdd: parent, shuffle, mapping } of node.plan.dependencies) {
        for (const parentIndex of parentPartitions(mapping, index)) {
          if (shuffle === null) queue.push([parent, parentIndex]);
          else if (!readShuffle(inputs, shuffle, parentIndex, (map) => readsMap(mapping, index, map))) return null;
        }
      }
    }
    return inputs;
  }
}
