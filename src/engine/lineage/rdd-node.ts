import { errors } from '../../messages/en/errors/engine.ts';
import type { Computation, ShuffleWriter } from '../computation.ts';
import type { EventBody, PartitionerInfo, PartitionMapping, RddInfo } from '../events/schema.ts';
import { LIMITS } from '../limits.ts';
import { SparkError } from '../spark-error.ts';
import type { StorageFlags } from '../storage/storage-level.ts';
import { SAME_PARTITION } from './partition-mapping.ts';
import { parentsFirst } from './walk.ts';

/** All that the engine knows of a partitioner. Placing a key is the language's business. */
export interface NodePartitioner {
  readonly numPartitions: number;
  equals(other: unknown): boolean;
  describe(): PartitionerInfo;
}

export interface NarrowDependency {
  parent: RddNode;
  shuffle: null;
}

export interface ShuffleDependency {
  parent: RddNode;
  shuffle: number;
  partitions: number;
  writer: ShuffleWriter;
}

export type Dependency = NarrowDependency | ShuffleDependency;

export interface Layout {
  partitions: number;
  /**
   * One for each dependency; by default a partition reads the one with its own number. A shuffle has one
   * only to read several reduce partitions as one.
   */
  mappings?: PartitionMapping[];
  /** What a task needs to read a source's partition. It must be structured-cloneable. */
  splitOf?(partition: number): unknown;
}

export interface NodeDefinition {
  dependencies: Dependency[];
  computation: Computation;
  partitioner?: NodePartitioner | null;
  /** By default, the partitions of the first dependency. The parents are laid out before it is called. */
  layout?(): Layout;
  /** Puts off `layout` until something needs it, as Spark lists files only then. */
  lazy?: boolean;
}

export const narrow = (parent: RddNode): NarrowDependency => ({ parent, shuffle: null });

export function checkPartitionCount(count: number): number {
  if (!Number.isInteger(count) || count < 0) {
    throw new SparkError(errors.partitionsNotWhole(count));
  }
  if (count > LIMITS.partitions) {
    throw new SparkError(errors.tooManyPartitions(count, LIMITS.partitions));
  }
  return count;
}

export function checkShuffleSize({ parent: { numPartitions }, partitions }: ShuffleDependency): void {
  if (numPartitions * partitions <= LIMITS.shuffleBlocks) return;
  throw new SparkError(errors.tooManyBlocks(numPartitions, partitions, LIMITS.shuffleBlocks));
}

/** An RDD as the driver knows it, in any language: its parents, partitions, partitioner and how to compute it. */
export class RddNode {
  readonly info: RddInfo;
  readonly partitioner: NodePartitioner | null;
  dependencies: Dependency[];
  computation: Computation;
  storage: StorageFlags | null = null;
  private readonly emit: (event: EventBody) => void;
  private layOut: (() => Layout) | undefined;
  private knownLayout: Layout | undefined;

  constructor(info: RddInfo, definition: NodeDefinition, emit: (event: EventBody) => void) {
    this.info = info;
    this.emit = emit;
    this.dependencies = definition.dependencies;
    this.computation = definition.computation;
    this.partitioner = definition.partitioner ?? null;
    this.layOut = definition.layout;
    emit({ type: 'rddDefined', rdd: info });
    if (!definition.lazy && this.dependencies.every(({ parent }) => parent.knownLayout)) this.resolveLayout();
  }

  get id(): number {
    return this.info.id;
  }

  get numPartitions(): number {
    return this.layout.partitions;
  }

  get isLaidOut(): boolean {
    return this.knownLayout !== undefined;
  }

  get layout(): Layout {
    if (this.knownLayout) return this.knownLayout;
    const unresolved = (node: RddNode): RddNode[] =>
      node.dependencies.map(({ parent }) => parent).filter((parent) => !parent.knownLayout);
    for (const node of parentsFirst<RddNode>(this, unresolved)) node.resolveLayout();
    return this.layout;
  }

  mapping(dependency: number): PartitionMapping {
    return this.layout.mappings?.[dependency] ?? SAME_PARTITION;
  }

  /** Forgets the parents: from now on `computation` makes the same partitions from nothing. */
  cutLineage(computation: Computation): void {
    this.knownLayout = { partitions: this.numPartitions };
    this.dependencies = [];
    this.computation = computation;
  }

  private resolveLayout(): void {
    const [first] = this.dependencies;
    const layout = this.layOut?.() ?? {
      partitions: first.shuffle === null ? first.parent.numPartitions : first.partitions,
    };
    checkPartitionCount(layout.partitions);
    this.knownLayout = layout;
    this.layOut = undefined;
    const mappings = this.dependencies.map(
      ({ shuffle }, index) => layout.mappings?.[index] ?? (shuffle === null ? SAME_PARTITION : null),
    );
    this.emit({ type: 'rddLaidOut', rdd: this.id, partitions: layout.partitions, mappings });
  }
}
