import type { EngineEvent } from '../engine/events/schema.ts';
import type { FoldContext } from './trace.ts';

/** Takes in what happens to executors and to what they hold. */
export function foldCluster(context: FoldContext, event: EngineEvent): void {
  const { application, at, retention, addStep } = context;
  switch (event.type) {
    case 'executorAdded': {
      const executor = { at, id: event.executor, memory: event.memory, removed: null };
      return retention.keep(application.executors, executor.id, executor, retention.limits.executors);
    }
    case 'executorRemoved': {
      const executor = application.executors.get(event.executor);
      if (!executor || executor.removed || application.ended) return;
      executor.removed = { at, reason: event.reason, keepsOutputs: event.keepsOutputs };
      application.totals.executorsLost++;
      return addStep({ kind: 'executorLost', executor });
    }
    case 'faultInjected': {
      const { fault } = event;
      retention.extend(application.faults, { at, fault, tasksBefore: application.totals.tasks });
      if (fault.kind === 'dropMapOutput') loseOutputs(context, fault.shuffle, [fault.partition]);
      // A kill is told by the executor's removal.
      if (fault.kind !== 'killExecutor') addStep({ kind: 'fault', fault });
      return;
    }
    case 'mapOutputsLost':
      loseOutputs(context, event.shuffle, event.partitions);
      return addStep({ kind: 'outputsLost', shuffle: event.shuffle, partitions: event.partitions });
    case 'blocksChanged': {
      const task = event.task === null ? undefined : application.tasks.get(event.task);
      for (const change of event.changes) {
        const rdd = application.rdds.get(change.rdd);
        if (!rdd || change.partition >= (rdd.partitions ?? 0)) continue;
        if (change.change === 'evicted') application.totals.evictions++;
        const block = { ...change, at, executor: event.executor };
        rdd.blocks.set(change.partition, retention.extend(rdd.blocks.get(change.partition) ?? [], block));
        if (task) retention.extend(task.blocks, block);
      }
    }
  }
}

function loseOutputs({ application, at, retention }: FoldContext, shuffle: number, partitions: number[]): void {
  for (const partition of partitions) {
    const history = application.shuffles.get(shuffle)?.outputs.get(partition);
    const last = history?.at(-1);
    if (history && last?.write) retention.extend(history, { at, task: last.task, write: null });
  }
}
