import { expose, transfer } from 'comlink';
import type { Buckets } from '../computation.ts';
import type { BlockChange } from '../events/schema.ts';
import type { Host } from '../host.ts';
import { describeError } from '../program-error.ts';
import { deserialize, serialize } from '../serialization/index.ts';
import type { CacheReader } from '../shuffle/block-server.ts';
import { packBlocks } from '../shuffle/map-output.ts';
import { BlockStore } from '../storage/block-store.ts';
import { BroadcastStore } from './broadcast-store.ts';
import { fetchInputs } from './fetch-inputs.ts';
import { PartitionReader } from './partition-reader.ts';
import { Peers } from './peers.ts';
import { runAsTask, type RunningTask } from './running-task.ts';
import { TaskPrinter } from './task-printer.ts';
import type { StageCode, TaskOutcome, TaskReport, TaskSpec } from './task-protocol.ts';

/** Loads the code that a library's tasks need. It is called again for every task, so it must remember. */
export type LibraryLoader = (name: string, host: Host) => Promise<unknown>;

/** The half of an executor that runs tasks and holds cached partitions. */
export class Executor {
  private id = 0;
  private readonly store = new BlockStore(0);
  private readonly broadcasts = new BroadcastStore();
  private readonly peers = new Peers();
  private readonly host: Host;
  private readonly driver: MessagePort;
  private readonly loadLibrary: LibraryLoader;

  constructor(host: Host, driver: MessagePort, loadLibrary: LibraryLoader) {
    this.host = host;
    this.driver = driver;
    this.loadLibrary = loadLibrary;
  }

  /** `blockServer` leads to the other half, which reads the cache through it for other executors. */
  join(id: number, memory: number, blockServer: MessagePort): void {
    this.id = id;
    this.store.resize(memory);
    expose({ readCached: (rdd, partition) => this.store.getBytes(rdd, partition) } satisfies CacheReader, blockServer);
  }

  connect(executor: number, port: MessagePort): void {
    this.peers.connect(executor, port);
  }

  disconnect(executor: number): void {
    this.peers.disconnect(executor);
  }

  async loadLibraries(names: string[]): Promise<void> {
    for (const name of names) await this.loadLibrary(name, this.host);
  }

  removeRdd(rdd: number): void {
    this.store.removeRdd(rdd);
  }

  dropBlock(rdd: number, partition: number): BlockChange[] {
    return this.store.remove(rdd, partition);
  }

  setMemory(bytes: number): BlockChange[] {
    return this.store.resize(bytes);
  }

  removeBroadcast(id: number): void {
    this.broadcasts.remove(id);
  }

  async runTask(spec: TaskSpec): Promise<TaskReport> {
    this.host.files.apply(spec.fileChanges);
    for (const [id, bytes] of spec.broadcasts) this.broadcasts.add(id, bytes);
    const task = this.startTask(spec);
    const fetched = await fetchInputs(spec.inputs, this.id, this.store, this.peers);
    let reader: PartitionReader | undefined;
    let accumulators: Uint8Array | undefined;

    const run = (): unknown => {
      const { computations, sink } = deserialize(spec.code) as StageCode;
      reader = new PartitionReader(spec, computations, task, fetched, this.store);
      const last = spec.nodes.length - 1;
      try {
        const records = reader.open({ rdd: spec.nodes[last].id, partition: spec.partition });
        return sink.run(records, { task, format: computations[last].format });
      } finally {
        for (const end of task.onEnd) end();
        if (task.accumulatorUpdates.size > 0) accumulators = serialize(task.accumulatorUpdates);
      }
    };

    let outcome: TaskOutcome;
    try {
      await this.loadLibraries(spec.libraries);
      if (fetched.lost.length > 0) outcome = { kind: 'fetchFailed', lost: fetched.lost };
      else if (spec.shuffle === null) outcome = { kind: 'result', bytes: runAsTask(task, () => serialize(run())) };
      else outcome = await this.publish(spec.shuffle, spec.partition, runAsTask(task, run) as Buckets);
    } catch (error) {
      const culprit = task.culprit?.error === error ? task.culprit : undefined;
      outcome = { kind: 'failed', error: describeError(error), rdd: culprit?.rdd, record: culprit?.record };
    }
    task.printer.flush();
    return {
      outcome,
      accumulators,
      partitions: reader?.traces() ?? [],
      shuffleRead: fetched.shuffleRead,
      blockChanges: reader?.blockChanges ?? [],
      fileChanges: this.host.files.takeChanges(),
    };
  }

  private startTask({ id, stage, partition, attempt }: TaskSpec): RunningTask {
    const { host, broadcasts } = this;
    const printer = new TaskPrinter(id, this.driver, host.kind === 'page');
    return {
      id,
      stage,
      partition,
      attempt,
      executor: this.id,
      host,
      printer,
      broadcasts,
      accumulatorUpdates: new Map(),
      onEnd: [],
    };
  }

  /** Hands a map output to the block server. It must be there before the driver hears of it. */
  private async publish(shuffle: number, map: number, { blocks, records, routes }: Buckets): Promise<TaskOutcome> {
    const packed = packBlocks(blocks);
    const output = transfer({ ...packed, routes: routes.partitions }, [packed.data.buffer as ArrayBuffer]);
    await this.peers.ask(this.id, (server) => server.put(shuffle, map, output));
    const bytes = packed.lengths.reduce((sum, length) => sum + length, 0);
    return { kind: 'mapOutput', write: { shuffle, records, bytes, routes }, bytes: packed.lengths };
  }
}
