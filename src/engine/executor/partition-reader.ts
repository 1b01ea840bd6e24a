import type { Computation, ParentPartition, PartitionScope } from '../computation.ts';
import type { BlockChange, PartitionTrace } from '../events/schema.ts';
import { parentPartitions, readsMap } from '../lineage/partition-mapping.ts';
import { blockId, type BlockContent, type BlockStore } from '../storage/block-store.ts';
import { reduceId, type FetchedInputs } from './fetch-inputs.ts';
import { PartitionTap } from './partition-tap.ts';
import type { RunningTask } from './running-task.ts';
import type { PlanNode, TaskSpec } from './task-protocol.ts';

/** `cartesian` opens a partition again for every record; only this many repeats are listed in a task's trace. */
const REPEATS_TRACED = 200;

interface Address {
  rdd: number;
  partition: number;
}

/** Opens the partitions of one task's RDDs. This is the one place where the cache is consulted. */
export class PartitionReader {
  readonly blockChanges: BlockChange[] = [];
  private readonly nodes: Map<number, PlanNode & { computation: Computation }>;
  private readonly splits: Map<string, unknown>;
  private readonly taps = new Map<string, PartitionTap>();
  private readonly repeats: PartitionTap[] = [];
  private readonly task: RunningTask;
  private readonly fetched: FetchedInputs;
  private readonly store: BlockStore;

  constructor(
    spec: TaskSpec,
    computations: Computation[],
    task: RunningTask,
    fetched: FetchedInputs,
    store: BlockStore,
  ) {
    this.nodes = new Map(spec.nodes.map((node, index) => [node.id, { ...node, computation: computations[index] }]));
    this.splits = new Map(spec.inputs.splits.map(({ rdd, partition, split }) => [blockId(rdd, partition), split]));
    this.task = task;
    this.fetched = fetched;
    this.store = store;
  }

  /** Follows a run of single parents in a loop rather than by recursion, since it can be thousands long. */
  open(last: Address): unknown {
    const chain = [last];
    let content = this.cached(last);
    for (let parents = this.parentsOf(last); !content && parents.length === 1; parents = this.parentsOf(parents[0])) {
      chain.push(parents[0]);
      content = this.cached(parents[0]);
    }
    const [first, ...rest] = chain.reverse();
    let records = content ? this.readCached(first, content) : this.compute(first, []);
    for (const address of rest) records = this.compute(address, [records]);
    return records;
  }

  traces(): PartitionTrace[] {
    const repeats = this.repeats.map((tap) => {
      const first = this.taps.get(blockId(tap.rdd, tap.partition)) ?? tap;
      return { ...first.toTrace(), source: tap.source };
    });
    return [...[...this.taps.values()].map((tap) => tap.toTrace()), ...repeats];
  }

  private node(rdd: number): PlanNode & { computation: Computation } {
    const node = this.nodes.get(rdd);
    if (!node) throw new Error(`RDD ${rdd} is not in this stage.`);
    return node;
  }

  private parentsOf({ rdd, partition }: Address, only?: number): Address[] {
    return this.node(rdd).dependencies.flatMap(({ rdd: parent, shuffle, mapping }, index) =>
      shuffle === null && (only ?? index) === index
        ? parentPartitions(mapping, partition).map((each) => ({ rdd: parent, partition: each }))
        : [],
    );
  }

  private cached({ rdd, partition }: Address): BlockContent | undefined {
    if (!this.node(rdd).storage) return undefined;
    return this.store.get(rdd, partition) ?? this.fetched.cached.get(blockId(rdd, partition));
  }

  private readCached(address: Address, content: BlockContent): unknown {
    const { format } = this.node(address.rdd).computation;
    const tap = this.newTap(address);
    tap.source = 'cache';
    return format.read('held' in content ? content.held : format.decode(content.bytes), tap);
  }

  /** `opened` holds the records of the only parent, where that is already open. */
  private compute(address: Address, opened: unknown[]): unknown {
    const { rdd, partition } = address;
    const { computation, storage } = this.node(rdd);
    const records = computation.compute(this.scopeOf(address, opened));
    if (!storage) return records;
    const held = computation.format.hold(records);
    this.blockChanges.push(...this.store.put(rdd, partition, held, computation.format, storage));
    return computation.format.read(held, new PartitionTap(rdd, partition, 0));
  }

  private scopeOf(address: Address, opened: unknown[]): PartitionScope {
    const { rdd, partition } = address;
    const toParent = (parent: Address): ParentPartition => ({
      ...parent,
      open: () => (opened.length > 0 ? opened.pop() : this.open(parent)),
    });
    return {
      task: this.task,
      partition,
      split: this.splits.get(blockId(rdd, partition)),
      tap: this.newTap(address),
      parents: (dependency) => this.parentsOf(address, dependency).map(toParent),
      shuffled: (dependency) => {
        const { rdd: parent, shuffle, mapping } = this.node(rdd).dependencies[dependency];
        if (shuffle === null) return null;
        return parentPartitions(mapping, partition)
          .flatMap((reduce) => this.fetched.shuffled.get(reduceId(shuffle, reduce)) ?? [])
          .filter((block) => readsMap(mapping, partition, block.partition))
          .map((block) => ({ ...block, rdd: parent }));
      },
    };
  }

  private newTap({ rdd, partition }: Address): PartitionTap {
    const id = blockId(rdd, partition);
    const isRepeat = this.taps.has(id);
    const tap = new PartitionTap(rdd, partition, isRepeat ? 0 : undefined);
    if (!isRepeat) this.taps.set(id, tap);
    else if (this.repeats.length < REPEATS_TRACED) this.repeats.push(tap);
    return tap;
  }
}
