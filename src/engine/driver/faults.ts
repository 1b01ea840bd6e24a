import type { EventLog } from '../events/event-log.ts';
import { message, type Message } from '../events/message.ts';
import type { Fault } from '../events/schema.ts';
import { LIMITS } from '../limits.ts';
import type { Cluster } from './cluster.ts';

/** A fault and its moment: once this many tasks have succeeded, or just before this job starts. */
export interface ScriptedFault {
  when: { afterTasks: number } | { beforeJob: number };
  fault: Fault;
}

/** Breaks a cluster on purpose, on request or by a script. Every fault is real: the data or the worker is gone. */
export class FaultInjector {
  private tasksDone = 0;
  private readonly script: readonly ScriptedFault[];
  private readonly cluster: Cluster;
  private readonly log: EventLog;

  constructor(script: readonly ScriptedFault[], cluster: Cluster, log: EventLog) {
    this.script = script;
    this.cluster = cluster;
    this.log = log;
  }

  beforeJob(job: number): void {
    for (const { when, fault } of this.script) {
      if ('beforeJob' in when ? when.beforeJob === job : when.afterTasks === 0 && job === 0) this.inject(fault);
    }
  }

  afterTask(): void {
    this.tasksDone++;
    for (const { when, fault } of this.script) {
      if ('afterTasks' in when && when.afterTasks === this.tasksDone) this.inject(fault);
    }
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
