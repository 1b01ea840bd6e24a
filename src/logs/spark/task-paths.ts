// Which partitions a task went through, and which of them it found in the cache or left there.
import type { BlockChange, EventBody, PartitionTrace } from '../../engine/events/schema.ts';
import { parentPartitions } from '../../engine/lineage/partition-mapping.ts';
import type { Lineage, LoggedRdd } from './lineage.ts';
import type { Listened } from './listener-events.ts';

const MOST_PARTITIONS_A_TASK = 500;

export interface FinishedTask {
  id: number;
  executor: number;
  /** The last RDD of its stage. */
  rdd: number;
  partition: number;
  /** What it read from files and from the cache. */
  inputBytes: number;
  /** False where its action may have stopped early. */
  complete: boolean;
}

interface Copy {
  executor: number;
  block: BlockChange;
}

/** A step inside a call, which the picture does not draw. */
function isPlumbing({ info, name, level }: LoggedRdd): boolean {
  return info.role === 'step' && info.parents.length < 2 && name === null && level === null;
}

const keyOf = (rdd: number, partition: number): string => `${rdd}_${partition}`;

/**
 * Follows the lineage from a task's partition up to a cached copy or the start of the stage. Spark logs copies only
 * with `logBlockUpdates`; otherwise a persisted partition is taken to be stored by the task that computes it.
 */
export class TaskPaths {
  private held = new Map<string, Copy[]>();
  /** Copies that a running task has stored. They are told when it ends. */
  private readonly arriving = new Map<string, Copy>();
  private readonly lineage: Lineage;
  private readonly hasBlockUpdates: boolean;
  private readonly emit: (event: EventBody) => void;

  constructor(lineage: Lineage, hasBlockUpdates: boolean, emit: (event: EventBody) => void) {
    this.lineage = lineage;
    this.hasBlockUpdates = hasBlockUpdates;
    this.emit = emit;
  }

  follow(task: FinishedTask): PartitionTrace[] {
    const path: PartitionTrace[] = [];
    const hits: Copy[] = [];
    const wanted = new Map([[keyOf(task.rdd, task.partition), [task.rdd, task.partition]]]);
    let readsSource = false;
    for (const [key, [id, partition]] of wanted) {
      const rdd = this.lineage.rdds.get(id);
      if (!rdd || wanted.size > MOST_PARTITIONS_A_TASK) break;
      const hit = rdd.level === null ? undefined : this.findOrStore(rdd, partition, key, task);
      const source = hit ? 'cache' : rdd.isCheckpointed ? 'checkpoint' : 'computed';
      if (id === task.rdd || !isPlumbing(rdd))
        path.push({ rdd: id, partition, source, count: null, complete: task.complete, records: [], lineage: [] });
      if (hit) hits.push(hit);
      else readsSource ||= rdd.isCheckpointed || rdd.info.parents.length === 0;
      if (source !== 'computed') continue;
      rdd.mappings.forEach((mapping, ordinal) => {
        const parent = rdd.info.parents[ordinal].rdd;
        for (const read of mapping ? parentPartitions(mapping, partition) : [])
          wanted.set(keyOf(parent, read), [parent, read]);
      });
    }
    // A task that reads one copy and nothing else gives away its size.
    if (hits.length === 1 && !readsSource) hits[0].block.bytes ||= task.inputBytes;
    return path.reverse();
  }

  update({ 'Block Updated Info': info }: Listened<'BlockUpdated'>, executor: number): void {
    const [, rdd, partition] = /^rdd_(\d{1,9})_(\d{1,9})$/.exec(info['Block ID'])?.map(Number) ?? [];
    if (rdd === undefined) return;
    const key = keyOf(rdd, partition);
    const isGone = info['Storage Level'] === 'NONE';
    const medium = info['Storage Level'].startsWith('DISK') ? 'disk' : 'memory';
    const block = {
      rdd,
      partition,
      medium,
      bytes: medium === 'disk' ? info['Disk Size'] : info['Memory Size'],
    } as const;
    const arrival = this.arriving.get(`${key}@${executor}`);
    if (arrival) this.store(arrival, null);
    const before = this.held.get(key)?.find((copy) => copy.executor === executor)?.block;
    if (!before) {
      if (!isGone) this.arriving.set(`${key}@${executor}`, { executor, block: { ...block, change: 'stored' } });
    } else if (isGone) {
      this.held.set(key, this.held.get(key)?.filter((copy) => copy.executor !== executor) ?? []);
      this.emit({ type: 'blocksChanged', executor, task: null, changes: [{ ...before, change: 'evicted' }] });
    } else if (medium !== before.medium) {
      this.store({ executor, block: { ...block, change: medium === 'disk' ? 'spilled' : 'stored' } }, null);
    }
  }

  /** Tells of the copies that no task has claimed, such as replicas. */
  settle(): void {
    for (const copy of this.arriving.values()) this.store(copy, null);
  }

  forget(isGone: (executor: number, rdd: number) => boolean): void {
    const kept = [...this.held].map(
      ([key, copies]) => [key, copies.filter((own) => !isGone(own.executor, own.block.rdd))] as const,
    );
    this.held = new Map(kept.filter(([, copies]) => copies.length > 0));
  }

  /** The copy that a task read, if it did not compute the partition. */
  private findOrStore(rdd: LoggedRdd, partition: number, key: string, task: FinishedTask): Copy | undefined {
    const { executor } = task;
    const arrival = this.arriving.get(`${key}@${executor}`);
    const copy = this.held.get(key)?.[0];
    // Spark counts a cache hit as input.
    if (!arrival && copy && task.inputBytes > 0) return copy;
    const medium = rdd.level?.startsWith('DISK') ? 'disk' : 'memory';
    const assumed: BlockChange = { rdd: rdd.info.id, partition, change: 'stored', medium, bytes: 0 };
    if (arrival || !this.hasBlockUpdates) this.store(arrival ?? { executor, block: assumed }, task.id);
    return undefined;
  }

  private store(copy: Copy, task: number | null): void {
    const { executor, block } = copy;
    const key = keyOf(block.rdd, block.partition);
    this.arriving.delete(`${key}@${executor}`);
    this.held.set(key, [copy, ...(this.held.get(key)?.filter((own) => own.executor !== executor) ?? [])]);
    this.emit({ type: 'blocksChanged', executor, task, changes: [block] });
  }
}
