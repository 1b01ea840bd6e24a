import type { EventLog } from '../events/event-log.ts';
import { Landmarks } from '../events/landmarks.ts';
import { message, type Message } from '../events/message.ts';
import type { Fault } from '../events/schema.ts';
import { LIMITS } from '../limits.ts';
import type { JobLabel } from '../scheduler/messages.ts';
import type { Cluster } from './cluster.ts';

/** A fault and its moment: once this many tasks have succeeded, or just before this job starts. */
export interface ScriptedFault {
  when: { afterTasks: number } | { beforeJob: number };
  fault: Fault;
  /** Landmarks, which outrank the numbers above, so that it outlives an edit of the program. */
  anchor?: {
    /** The job that it strikes in, once `tasks` more tasks have succeeded. */
    job?: string;
    tasks: number;
    target?: string;
  };
}

/** Breaks a cluster on purpose, on request or by a script. Every fault is real: the data or the worker is gone. */
export class FaultInjector {
  private tasksDone = 0;
  private hasRunJobs = false;
  private readonly cluster: Cluster;
  private readonly log: EventLog;
  private readonly landmarks: Landmarks;
  /** The faults that have yet to strike, each with the count of tasks at which it will, once that is known. */
  private readonly pending = new Map<ScriptedFault, number | null>();

  constructor(script: readonly ScriptedFault[], program: string, cluster: Cluster, log: EventLog) {
    this.cluster = cluster;
    this.log = log;
    this.landmarks = new Landmarks(script.length > 0 ? program : '');
    for (const scripted of script) this.pending.set({ ...scripted }, null);
    if (script.some(({ anchor }) => anchor)) this.watchProgram();
  }

  beforeJob(job: number, label: JobLabel): void {
    if (this.pending.size === 0) return;
    this.hasRunJobs = true;
    this.landmarks.addJob(job, label);
    for (const scripted of this.pending.keys()) {
      const { when, anchor } = scripted;
      if (anchor?.job !== undefined) {
        if (this.landmarks.idOf(anchor.job) === job) this.pending.set(scripted, this.tasksDone + anchor.tasks);
      } else if ('afterTasks' in when) this.pending.set(scripted, when.afterTasks);
      else if (when.beforeJob === job) this.pending.set(scripted, this.tasksDone);
    }
    this.strikeDue();
  }

  afterTask(): void {
    this.tasksDone++;
    this.strikeDue();
  }

  private strikeDue(): void {
    for (const [scripted, due] of this.pending) {
      if (due !== this.tasksDone) continue;
      this.pending.delete(scripted);
      const fault = this.landmarks.aim(scripted.fault, scripted.anchor?.target);
      if (fault) this.inject(fault);
      else this.log.notice(message('faults.targetGone'));
    }
  }

  private watchProgram(): void {
    const stop = this.log.subscribe((event) => {
      if (event.type === 'rddDefined' && this.pending.size > 0) this.landmarks.addRdd(event.rdd);
      if (event.type !== 'applicationEnded' && event.type !== 'sourceEnded') return;
      stop();
      // A ready-made context that is stopped unused was never the one that the faults were for.
      const wasInUse = this.hasRunJobs || event.type === 'sourceEnded';
      const hasFailed = event.type === 'sourceEnded' && event.error !== null;
      const isMissed = [...this.pending.keys()].some(({ anchor }) => anchor);
      if (wasInUse && isMissed && !hasFailed) this.log.notice(message('faults.momentGone'));
    });
  }

  inject(fault: Fault): void {
    const obstacle = this.obstacleTo(fault);
    if (obstacle) return this.log.notice(obstacle);
    this.log.emit({ type: 'faultInjected', fault });
    this.perform(fault);
  }

  private obstacleTo(fault: Fault): Message | false {
    const { executors, locations } = this.cluster;
    switch (fault.kind) {
      case 'killExecutor':
      case 'slowExecutor':
        return !executors.has(fault.executor) && message('faults.noExecutor', { executor: fault.executor });
      case 'addExecutor':
        return executors.size >= LIMITS.executors && message('faults.executorLimit', { limit: LIMITS.executors });
      case 'dropBlock':
        return (
          !locations.holders(fault.rdd, fault.partition) &&
          message('faults.notCached', { rdd: fault.rdd, partition: fault.partition })
        );
      case 'dropMapOutput':
        return (
          !locations.mapOutput(fault.shuffle, fault.partition) &&
          message('faults.noMapOutput', { shuffle: fault.shuffle, partition: fault.partition })
        );
      case 'setMemory':
        return false;
    }
  }

  private perform(fault: Fault): void {
    const { cluster } = this;
    if (fault.kind === 'killExecutor') return cluster.remove(fault.executor, message('faults.killed'));
    if (fault.kind === 'addExecutor') return cluster.add(1);
    if (fault.kind === 'setMemory') cluster.memory = fault.bytes;
    for (const [id, executor] of cluster.executors) {
      const record = cluster.recordBlockChanges.bind(cluster, id, null);
      if (fault.kind === 'slowExecutor' && fault.executor === id) executor.delayMs = fault.delayMs;
      if (fault.kind === 'setMemory') void executor.runner.setMemory(fault.bytes).then(record);
      if (fault.kind === 'dropMapOutput') void executor.blockServer.removeMapOutput(fault.shuffle, fault.partition);
      if (fault.kind === 'dropBlock') {
        cluster.locations.removeBlock(fault.rdd, fault.partition, id);
        void executor.runner.dropBlock(fault.rdd, fault.partition).then(record);
      }
    }
  }
}
