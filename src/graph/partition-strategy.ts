import { registerNames } from '../engine/serialization/index.ts';
import { hashCode } from '../rdd/keys/hash.ts';
import type { VertexId } from './edge.ts';

/** Decides which partition holds an edge. */
export interface PartitionStrategy {
  getPartition(srcId: VertexId, dstId: VertexId, numPartitions: number): number;
}

const MIXING_PRIME = 1125899906842597n;

/** Spreads consecutive ids, with the overflow of a Scala `Long`. */
function scatter(id: VertexId, buckets: number): number {
  const product = BigInt.asIntN(64, BigInt(id) * MIXING_PRIME);
  return Number((product < 0n ? -product : product) % BigInt(buckets));
}

const byPair = (first: VertexId, second: VertexId, parts: number): number =>
  Math.abs(hashCode([first, second])) % parts;

export const PartitionStrategy = {
  /** Keeps together the edges with one source. */
  EdgePartition1D: { getPartition: (srcId, _dstId, parts) => scatter(srcId, parts) } as PartitionStrategy,
  /** Cuts the adjacency matrix into a grid, so that a vertex is copied to at most 2√n partitions. */
  EdgePartition2D: {
    getPartition(srcId, dstId, parts) {
      const columns = Math.ceil(Math.sqrt(parts));
      if (columns * columns === parts) return scatter(srcId, columns) * columns + scatter(dstId, columns);
      const rows = Math.ceil(parts / columns);
      const column = Math.floor(scatter(srcId, parts) / rows);
      return column * rows + scatter(dstId, column < columns - 1 ? rows : parts - rows * (columns - 1));
    },
  } as PartitionStrategy,
  /** Keeps together the edges from one vertex to another. */
  RandomVertexCut: { getPartition: byPair } as PartitionStrategy,
  /** Keeps together the edges between two vertices, in either direction. */
  CanonicalRandomVertexCut: {
    getPartition: (srcId, dstId, parts) => byPair(Math.min(srcId, dstId), Math.max(srcId, dstId), parts),
  } as PartitionStrategy,
};

registerNames('graph.strategy', PartitionStrategy);
