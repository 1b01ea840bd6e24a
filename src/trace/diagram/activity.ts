import { parentPartitions } from '../../engine/lineage/partition-mapping.ts';
import type { TracedApplication } from '../model/application.ts';
import type { TracedTask } from '../model/jobs.ts';
import { happened, type Moment } from '../model/moment.ts';
import { appendTo } from '../tallies.ts';

const MOST_TASKS = 16;
const MOST_PARTITIONS_A_TASK = 2_000;

export interface Activity {
  task: TracedTask;
  partition: number;
  state: 'running' | 'failed';
}

/** By RDD, the partitions that a task is working on, or whose latest attempt has failed. */
export function activityAt(application: TracedApplication, now: Moment): Map<number, Activity[]> {
  const unsettled = new Map<string, TracedTask>();
  for (const job of application.jobs.values()) {
    if (job.at > now || (happened(job.end, now) && !job.end.error)) continue;
    for (const task of job.tasks) {
      if (task.at > now) break;
      const outcome = happened(task.end, now) ? task.end.outcome : 'running';
      if (outcome === 'success' && unsettled.size === 0) continue;
      const key = `${task.stage.id}:${task.partition}`;
      if (outcome === 'failed' || (outcome === 'running' && !happened(job.end, now))) unsettled.set(key, task);
      else if (outcome === 'success') unsettled.delete(key);
    }
  }
  const activity = new Map<number, Activity[]>();
  for (const task of [...unsettled.values()].slice(-MOST_TASKS)) {
    const failed = happened(task.end, now);
    const culprit = application.rdds.get(task.end?.error?.task?.rdd ?? task.stage.rdds.at(-1) ?? -1);
    for (const [rdd, partition] of pipelineOf(application, task)) {
      if (failed && application.rdds.get(rdd)?.call !== culprit?.call) continue;
      appendTo(activity, rdd, { task, partition, state: failed ? 'failed' : 'running' });
    }
  }
  return activity;
}

/** The partitions that a task pulls records through, as far as the log tells. */
function pipelineOf(application: TracedApplication, task: TracedTask): [rdd: number, partition: number][] {
  if (task.end?.outcome === 'success' && task.visits.length > 0) {
    return task.visits.map(({ rdd, partition }) => [rdd, partition]);
  }
  const found: [number, number][] = [[task.stage.rdds.at(-1) ?? -1, task.partition]];
  for (const [id, partition] of found) {
    const rdd = application.rdds.get(id);
    if (!rdd || (rdd.blocks.get(partition)?.[0].at ?? Infinity) < task.at) continue;
    for (const [index, parent] of rdd.parents.entries()) {
      const mapping = rdd.mappings[index];
      if (parent.shuffle !== null || !mapping) continue;
      for (const read of parentPartitions(mapping, partition)) {
        if (found.push([parent.rdd, read]) > MOST_PARTITIONS_A_TASK) return found;
      }
    }
  }
  return found;
}
