// What a stage cost over the whole log.
import { skewOf } from '../advice/partitioning.ts';
import { succeeded, type TracedStage, type TracedTask } from '../model/jobs.ts';
import { happened, LATEST, type Moment } from '../model/moment.ts';
import { groupBy, maxOf, sumOf } from '../tallies.ts';

/** A smaller task is never called skewed. */
const LEAST_SKEWED = { records: 20, ms: 500 };

export interface StageMeasures {
  ms: number;
  /** When its last task ended. */
  endsAt: Moment;
  /** Records sent to its shuffle. */
  written: number;
  /** False in a log from real Spark, which counts no partition's records. */
  isCounted: boolean;
  /** For each task that succeeded, by partition: the records that it took in or, where the log has none, its time. */
  loads: { partition: number; size: number }[];
  /** The task that is far larger than the others, and how many times their mean it is. */
  skew: { partition: number; times: number } | null;
}

function recordsTakenIn({ visits, end }: TracedTask): number {
  return end?.shuffleRead.records || maxOf(visits, ({ count }) => count ?? 0);
}

function spanOf(tasks: readonly TracedTask[]): number {
  return maxOf(tasks, ({ end }) => (end ? end.time - tasks[0].time : 0));
}

/** From its first task's start to its last task's end, for each attempt. */
export function stageTime({ tasks }: TracedStage, now: Moment): number {
  const ended = tasks.filter(({ end }) => happened(end, now));
  return sumOf(groupBy(ended, (task) => task.stageAttempt).values(), spanOf);
}

export function measureStage(stage: TracedStage): StageMeasures {
  const { tasks } = stage;
  const done = [...new Map(tasks.filter((task) => succeeded(task)).map((task) => [task.partition, task])).values()];
  const isCounted = done.some(({ visits }) => visits.some(({ count }) => count !== null));
  const loads = done
    .map((task) => ({ partition: task.partition, size: isCounted ? recordsTakenIn(task) : spanOf([task]) }))
    .sort((a, b) => a.partition - b.partition);
  const sizes = loads.map(({ size }) => size);
  const others = sizes.filter((size) => size > 0).length - 1;
  const largest = others > 0 ? skewOf(sizes, isCounted ? LEAST_SKEWED.records : LEAST_SKEWED.ms) : null;
  return {
    ms: stageTime(stage, LATEST),
    endsAt: maxOf(tasks, ({ end }) => end?.at ?? LATEST),
    written: sumOf(done, ({ end }) => end?.recordsWritten ?? 0),
    isCounted,
    loads,
    skew:
      largest === null
        ? null
        : {
            partition: loads[sizes.indexOf(largest)].partition,
            times: (largest * others) / (sumOf(sizes, (size) => size) - largest),
          },
  };
}

/** The times of some partitions' tasks, and of the stage's longest, in a log that counts no records. */
export function timesIn({ loads }: StageMeasures, partitions: readonly number[]): { sizes: number[]; largest: number } {
  const wanted = new Set(partitions);
  const sizes = loads.flatMap(({ partition, size }) => (wanted.has(partition) ? size : []));
  return { sizes, largest: maxOf(loads, ({ size }) => size) };
}
