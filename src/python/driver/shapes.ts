// How a Python RDD's partitions relate to its parents'. What is done to the records is Python's business.
import type { Application } from '../../engine/driver/application.ts';
import type { PartitionerInfo } from '../../engine/events/schema.ts';
import { listInputFiles, type InputFile } from '../../engine/files/input-files.ts';
import { groupFiles, splitFiles } from '../../engine/files/splits.ts';
import { coalesceLayout } from '../../engine/lineage/coalesce.ts';
import { cartesianLayout, sourceLayout, unionLayout, zipLayout } from '../../engine/lineage/layouts.ts';
import { narrow } from '../../engine/lineage/rdd-node.ts';
import type { NodeDefinition, NodePartitioner, RddNode } from '../../engine/lineage/rdd-node.ts';
import { writeShuffle } from '../executor/computations.ts';
import type { Shipped } from '../shipped.ts';

export type Shape = Omit<NodeDefinition, 'computation'>;

/** As in PySpark, two are equal if they have as many partitions and the very same function. */
class PythonPartitioner implements NodePartitioner {
  readonly numPartitions: number;
  private readonly functionId: number;
  private readonly info: PartitionerInfo;

  constructor([functionId, info]: [number, PartitionerInfo]) {
    this.numPartitions = info.partitions;
    this.functionId = functionId;
    this.info = info;
  }

  equals(other: unknown): boolean {
    return (
      other instanceof PythonPartitioner &&
      other.functionId === this.functionId &&
      other.numPartitions === this.numPartitions
    );
  }

  describe(): PartitionerInfo {
    return this.info;
  }
}

const FILE_SPLITTERS = {
  lines: splitFiles,
  groups: groupFiles,
  single: (files: InputFile[]) => files.map((file) => [file]),
};

export const SHAPES = {
  /** Bytes are copied, or each task would be sent the whole message that they are a view of. */
  slices: (_, splits: unknown[]) => {
    const copies = splits.map((split) => (split instanceof Uint8Array ? split.slice() : split));
    return { dependencies: [], layout: () => sourceLayout(copies) };
  },

  files: ({ driver }, path: string, splitter: keyof typeof FILE_SPLITTERS, minPartitions: number) => ({
    dependencies: [],
    layout: () =>
      sourceLayout(FILE_SPLITTERS[splitter](listInputFiles(driver, path, splitter === 'groups'), minPartitions)),
    lazy: true,
  }),

  narrow: (_, parent: RddNode, keepsPartitioner: boolean) => ({
    dependencies: [narrow(parent)],
    partitioner: keepsPartitioner ? parent.partitioner : null,
  }),

  shuffle: (
    application,
    parent: RddNode,
    partitions: number,
    writer: Shipped,
    partitioner: [number, PartitionerInfo] | null,
    keepsPartitioner: boolean,
  ) => ({
    dependencies: [application.defineShuffle(parent, partitions, writeShuffle(writer))],
    partitioner: partitioner && keepsPartitioner ? new PythonPartitioner(partitioner) : null,
  }),

  union(_, parents: RddNode[], arePartitionedAlike: boolean) {
    const partitioner = arePartitionedAlike ? parents[0].partitioner : null;
    const layout = partitioner ? undefined : () => unionLayout(parents);
    return { dependencies: parents.map(narrow), partitioner, layout };
  },

  coalesce: (application, parent: RddNode, partitions: number) => ({
    dependencies: [narrow(parent)],
    layout: () => coalesceLayout(application.locatedPartitions(parent), partitions),
  }),

  cartesian: (_, left: RddNode, right: RddNode) => ({
    dependencies: [narrow(left), narrow(right)],
    layout: () => cartesianLayout(left, right),
  }),

  zip: (_, parents: RddNode[]) => ({ dependencies: parents.map(narrow), layout: () => zipLayout(parents) }),
} satisfies Record<string, (application: Application, ...args: never[]) => Shape>;
