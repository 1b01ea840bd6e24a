// The partitions of sources and of RDDs with several parents, which every language lays out alike.
import { SparkError } from '../spark-error.ts';
import type { Layout, NodePartitioner, RddNode } from './rdd-node.ts';

/** A partition for each split. */
export const sourceLayout = (splits: readonly unknown[]): Layout => ({
  partitions: splits.length,
  splitOf: (partition) => splits[partition],
});

/** The partitioner that all have, if there is one. A union keeps it, and joins partitions of the same number. */
export function commonPartitioner(nodes: readonly RddNode[]): NodePartitioner | null {
  const first = nodes[0]?.partitioner;
  return first && nodes.every(({ partitioner }) => first.equals(partitioner)) ? first : null;
}

/** The parents' partitions, one after another. */
export function unionLayout(parents: readonly RddNode[]): Layout {
  let partitions = 0;
  const mappings = parents.map(({ numPartitions: length }) => {
    partitions += length;
    return { kind: 'offset' as const, start: partitions - length, length };
  });
  return { partitions, mappings };
}

export function cartesianLayout(left: RddNode, right: RddNode): Layout {
  return {
    partitions: left.numPartitions * right.numPartitions,
    mappings: [
      { kind: 'cycle', stride: right.numPartitions, length: left.numPartitions },
      { kind: 'cycle', stride: 1, length: right.numPartitions },
    ],
  };
}

export function zipLayout(parents: readonly RddNode[]): Layout {
  const counts = parents.map((parent) => parent.numPartitions);
  if (new Set(counts).size > 1) {
    throw new SparkError(`Can't zip RDDs with unequal numbers of partitions: ${counts.join(' and ')}.`);
  }
  return { partitions: counts[0] };
}

/** Where slice `index` of `slices` starts, when `length` items are cut evenly. */
export const sliceStart = (index: number, length: number, slices: number): number =>
  Math.floor((index * length) / slices);
