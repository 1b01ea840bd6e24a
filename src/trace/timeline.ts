import type { TracedJob, TracedTask } from './model/jobs.ts';
import type { Moment } from './model/moment.ts';
import { appendTo, maxOf } from './tallies.ts';

/** Unless drawn to scale, no task is shorter than this share of the longest. */
const SHORTEST_SHARE = 1 / 3;

/** Neighbours thinner than this share of the axis are drawn as one bar, which bounds the number of bars. */
const THINNEST_BAR = 1 / 150;

/** Past this many tasks, an executor's cores share one lane. */
const MOST_TASKS_IN_LANES = 2000;

/** A task, or a run of thin ones that ends with it. Positions run from 0 to 1. */
export interface Bar {
  task: TracedTask;
  tasks: number;
  /** From 0. An executor of real Spark runs several tasks at once. */
  lane: number;
  start: number;
  end: number;
}

export interface Timeline {
  /** By executor. */
  bars: Map<number, Bar[]>;
  jobs: { job: TracedJob; start: number; end: number }[];
  /** The position of every start and end, in the log's order. */
  marks: { at: Moment; position: number }[];
  durationMs: number;
}

/**
 * Places tasks on one axis, in the order of the log. Unless `toScale`, short tasks are stretched to be legible and
 * idle time is left out. A task that has not ended runs until `time`.
 */
export function layOutTimeline(jobs: readonly TracedJob[], time: number, toScale: boolean): Timeline {
  const tasks = jobs.flatMap((job) => job.tasks);
  const durationOf = (task: TracedTask) => Math.max(0.001, (task.end?.time ?? time) - task.time);
  const shortest = maxOf(tasks, durationOf) * SHORTEST_SHARE;
  const edges = tasks
    .flatMap((task) => [
      { task, at: task.at, time: task.time, isEnd: false },
      { task, at: task.end?.at ?? Number.MAX_SAFE_INTEGER, time: task.end?.time ?? time, isEnd: true },
    ])
    .sort((a, b) => a.at - b.at);

  const origin = edges.at(0)?.time ?? 0;
  const bars = new Map<TracedTask, Bar>();
  const marks: Timeline['marks'] = [];
  let position = 0;
  for (const edge of edges) {
    const bar = bars.get(edge.task) ?? { task: edge.task, tasks: 1, lane: 0, start: 0, end: 0 };
    if (toScale) position = Math.max(position, edge.time - origin);
    else if (edge.isEnd) position = Math.max(position, bar.start + Math.max(shortest, durationOf(edge.task)));
    bar[edge.isEnd ? 'end' : 'start'] = position;
    bars.set(edge.task, bar);
    marks.push({ at: edge.at, position });
  }
  const length = position || 1;
  for (const bar of bars.values()) [bar.start, bar.end] = [bar.start / length, bar.end / length];
  for (const mark of marks) mark.position /= length;
  if (bars.size <= MOST_TASKS_IN_LANES) assignLanes(bars.values());
  return {
    bars: mergeThinBars(bars.values()),
    jobs: jobs.flatMap((job) => {
      const start = bars.get(job.tasks[0])?.start;
      return start === undefined ? [] : [{ job, start, end: maxOf(job.tasks, (task) => bars.get(task)?.end ?? 0) }];
    }),
    marks,
    durationMs: maxOf(edges, (edge) => edge.time - origin),
  };
}

/** `bars` are in order of their starts. */
function assignLanes(bars: Iterable<Bar>): void {
  const laneEnds = new Map<number, number[]>();
  for (const bar of bars) {
    const ends = laneEnds.get(bar.task.executor) ?? [];
    const free = ends.findIndex((end) => end <= bar.start);
    bar.lane = free < 0 ? ends.length : free;
    ends[bar.lane] = bar.end;
    laneEnds.set(bar.task.executor, ends);
  }
}

function mergeThinBars(bars: Iterable<Bar>): Timeline['bars'] {
  const rows: Timeline['bars'] = new Map();
  for (const bar of bars) {
    const last = rows.get(bar.task.executor)?.findLast(({ lane }) => lane === bar.lane);
    if (!last || (bar.start >= last.end && bar.end - last.start > THINNEST_BAR))
      appendTo(rows, bar.task.executor, { ...bar });
    else Object.assign(last, { task: bar.task, tasks: last.tasks + 1, end: Math.max(last.end, bar.end) });
  }
  return rows;
}

export function positionAt({ marks }: Timeline, now: Moment): number {
  return marks.findLast((mark) => mark.at <= now)?.position ?? 0;
}
