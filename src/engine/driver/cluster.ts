import type { EventLog } from '../events/event-log.ts';
import { verbatim, type Message } from '../events/message.ts';
import type { BlockChange, ProgramError } from '../events/schema.ts';
import { Locations } from '../scheduler/locations.ts';
import type { SchedulerInput } from '../scheduler/messages.ts';
import type { ExecutorPool } from './executor-pool.ts';
import type { ExecutorProcess } from './executor-process.ts';

/** An application's live executors, and where they hold its data. */
export class Cluster {
  readonly executors = new Map<number, ExecutorProcess>();
  readonly locations = new Locations();
  /** Each executor's cache budget. */
  memory: number;
  /** Hears when executors become usable or are lost. */
  onChange: (input: SchedulerInput) => void = () => {};
  /** Hears that an executor died while starting, so that starting another would be no use. */
  onBroken: (error: ProgramError) => void = () => {};
  private nextId = 0;
  private readonly pool: ExecutorPool;
  private readonly log: EventLog;

  constructor(pool: ExecutorPool, log: EventLog, memory: number) {
    this.pool = pool;
    this.log = log;
    this.memory = memory;
  }

  /** They become usable together, so that which starts first does not decide where tasks go. */
  add(count: number): void {
    const added = Array.from({ length: count }, () => this.start());
    void Promise.all(added.map(({ ready }) => ready)).then(() => {
      const executors = added.map(({ id }) => id).filter((id) => this.executors.has(id));
      this.onChange({ type: 'executorsAdded', executors });
    });
  }

  /** Ends both of an executor's workers. The last one, or one that crashed, is replaced, as a cluster manager would. */
  remove(id: number, reason: Message, crashReport?: string): void {
    const executor = this.executors.get(id);
    if (!executor) return;
    this.executors.delete(id);
    executor.terminate();
    this.log.emit({ type: 'executorRemoved', executor: id, reason });
    for (const { runner } of this.executors.values()) void runner.disconnect(id);
    const crashed = crashReport !== undefined;
    const crash = { name: 'ExecutorLostFailure', message: `Executor ${id} died: ${crashReport}`, site: null };
    this.onChange({ type: 'executorLost', executor: id, crash: crashed ? crash : undefined });
    if (crashed && !executor.hasJoined) this.onBroken(crash);
    else if (crashed || this.executors.size === 0) this.add(1);
  }

  replace(id: number, reason: Message): void {
    const count = this.executors.size;
    this.remove(id, reason);
    if (this.executors.size < count) this.add(1);
  }

  recordBlockChanges(executor: number, task: number | null, changes: BlockChange[]): void {
    if (changes.length === 0 || !this.executors.has(executor)) return;
    for (const { rdd, partition, change } of changes) {
      if (change === 'stored' || change === 'spilled') this.locations.addBlock(rdd, partition, executor);
      else this.locations.removeBlock(rdd, partition, executor);
    }
    this.log.emit({ type: 'blocksChanged', executor, task, changes });
  }

  removeRdd(rdd: number): void {
    this.locations.removeRdd(rdd);
    for (const { runner } of this.executors.values()) void runner.removeRdd(rdd);
  }

  removeShuffle(shuffle: number): void {
    this.locations.removeShuffle(shuffle);
    for (const { blockServer } of this.executors.values()) void blockServer.removeShuffle(shuffle);
  }

  stop(): void {
    for (const executor of this.executors.values()) executor.terminate();
    this.executors.clear();
  }

  private start(): { id: number; ready: Promise<unknown> } {
    const id = this.nextId++;
    const executor = this.pool.take();
    this.executors.set(id, executor);
    this.log.emit({ type: 'executorAdded', executor: id, memory: this.memory });
    executor.onCrash((report) => this.remove(id, verbatim(report), report));
    executor.onTaskMessages(({ task, messages }) => {
      for (const sent of messages) {
        if ('notice' in sent) this.log.notice(sent.notice);
        else this.log.emit({ type: 'output', ...sent, executor: id, task });
      }
    });
    for (const [otherId, other] of this.executors) {
      executor.connectTo(otherId, other);
      if (otherId !== id) other.connectTo(id, executor);
    }
    return { id, ready: executor.join(id, this.memory, this.pool.libraries) };
  }
}
